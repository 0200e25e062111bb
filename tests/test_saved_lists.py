"""Saved lists: they hold entities and a sense, and change no answer until they are applied."""

import pytest
from graphs import FRUIT, names, remains

import suchlike

SYMBOLS = [("CO", "gas", 1), ("argon", "gas", 1), ("Co", "metal", 1), ("iron", "metal", 1)]


@pytest.fixture(scope="module")
def loaded(new_graph):
    kb = new_graph()
    kb.load_isa([*FRUIT, *SYMBOLS, ("NO", "gas", 1)], source="things")
    return kb


@pytest.fixture
def graph(loaded):
    yield loaded
    loaded.edit.undo("all")
    for saved in loaded.lists():
        loaded.delete_list(saved.name)


def test_a_list_keeps_names_as_typed_and_steers_suggest(graph):
    graph.save_list("Orchard", accept=["PEARS", "quince"], reject=["apple"])
    saved = graph.save_list("orchard", accept=["Apple"], reject=["plum"])
    assert (saved.accepted, saved.rejected) == (["PEARS", "quince", "Apple"], ["plum"])
    assert {text: it.name for text, it in saved.understood.items()} == {
        "PEARS": "pear",
        "Apple": "apple",
        "plum": "plum",
    }
    assert list(graph.lists()) == [saved]
    answer = graph.suggest(list="Orchard")
    assert (names(answer), answer.unknown) == (["intel"], ["quince"])
    assert graph.suggest("plums", list="Orchard").names == ["pear", "apple", "plum"]

    assert graph.save_list("Orchard", forget=["pear", "Quince"]).accepted == ["Apple"]
    assert graph.rename_list("Orchard", "Trees").rejected == ["plum"]
    with pytest.raises(suchlike.UnknownListError, match="Its lists are: Trees"):
        graph.lists("Orchard")
    graph.delete_list("trees")
    assert list(graph.lists()) == []


def test_a_list_named_after_a_concept_changes_no_answer_and_is_no_edit(graph):
    def answers():
        return (
            graph.suggest("pear"),
            graph.entity("fruit"),
            graph.call("candidates", names=["pear"]),
        )

    before = answers()
    graph.save_list("Fruit", accept=["intel"], reject=["plum"])
    assert answers() == before
    assert list(graph.edit.list()) == []
    graph.edit.hide("argon")
    graph.edit.undo("all")
    assert graph.lists("fruit")[0].accepted == ["intel"]


def test_applying_a_list_corrects_a_concept_with_edits_that_can_be_undone(graph):
    graph.save_list("Mine", accept=["intel", "quince"], reject=["plum"])
    assert len(graph.apply_list("Mine", "fruit", dry_run=True)) == 2
    assert list(graph.edit.list()) == []
    made = graph.apply_list("Mine", "fruit")
    assert [(it.action, it.names, it.saved_list) for it in made] == [
        ("add", ["intel", "fruit"], "Mine"),
        ("remove", ["plum", "fruit"], "Mine"),
    ]
    assert names(graph.entity("fruit").members) == ["apple", "pear", "intel"]
    assert list(graph.apply_list("Mine", "fruit")) == []
    graph.apply_list("Mine")
    assert names(graph.entity("Mine").members) == ["intel"]


def test_a_list_keeps_its_sense_until_it_is_given_another(graph):
    graph.save_list("Firms", accept="apple", concept="company")
    assert graph.save_list("Firms", reject="argon").concept == "company"
    assert names(graph.suggest(list="Firms")) == ["intel"]
    assert sorted(names(graph.suggest(list="Firms", concept="fruit"))) == ["pear", "plum"]
    assert graph.save_list("Firms", any_sense=True).concept is None


def test_an_entity_has_one_verdict_and_a_symbol_its_own(graph):
    graph.save_list("Mixed", reject=["CO", "NO", "apple"])
    saved = graph.save_list("Mixed", accept=["Co", "No", "Apple"])
    assert (saved.accepted, saved.rejected) == (["Co", "No", "Apple"], ["CO", "NO"])
    assert graph.suggest(list="Mixed").names == ["Co", "apple"]
    with pytest.raises(suchlike.InvalidRequestError, match="both accepted and rejected"):
        graph.save_list("Mixed", accept="pear", reject="Pears")


def test_a_hidden_name_leaves_a_list_until_it_is_shown_again(graph):
    graph.save_list("Orchard", accept=["pear", "plum"])
    hiding = graph.edit.hide("plum")
    assert graph.save_list("Orchard", accept="apple").accepted == ["pear", "apple"]
    assert graph.suggest(list="Orchard").unknown == []
    graph.edit.undo(hiding.id)
    assert graph.lists("Orchard")[0].accepted == ["pear", "plum", "apple"]


def test_the_later_verdict_holds_for_two_names_that_are_merged(graph):
    graph.save_list("Orchard", accept=["apple", "pear"], reject="plum")
    graph.edit.merge("plum", "pear")
    assert graph.suggest(list="Orchard").names == ["apple"]


def test_lists_outlast_the_last_source_and_then_the_graph_goes_with_them(kb, cypher):
    kb.load_isa(FRUIT, source="food")
    kb.save_list("Orchard", accept=["pear"])
    assert "saved lists" in kb.drop("food")[0]
    kb.load_isa(FRUIT, source="food")
    assert kb.suggest(list="Orchard").names == ["pear"]
    kb.drop("food")
    kb.delete_list("Orchard")
    assert cypher("MATCH (n) WHERE $graph IN [n.graph, n.name] RETURN n", graph=kb.graph) == []
    assert remains(cypher, kb.graph) == {}
