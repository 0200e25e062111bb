"""Edits, as questions, procedures and the plain graph obey them."""

import pytest
from graphs import FRUIT, load_everything, names, remains

import suchlike

PLAIN_GRAPH = """
MATCH (a:SuchlikeEntity {graph: $graph})
RETURN a.name, labels(a), COLLECT {
  MATCH (a)-[r]->(b) RETURN [type(r), b.name, properties(r)] ORDER BY type(r), b.name, r.load }
ORDER BY a.id
"""


@pytest.fixture(scope="module")
def everything(new_graph, tmp_path_factory):
    return load_everything(new_graph(), tmp_path_factory.mktemp("files"))


@pytest.fixture
def graph(everything, cypher):
    """One source of each kind. Afterwards, undoing the edits has to leave it exactly as it was."""

    def state():
        answers = everything.suggest(["apple", "pear"]), everything.related("Ada Lovelace")
        return answers, cypher(PLAIN_GRAPH, graph=everything.graph)

    before = state()
    yield everything
    assert everything.check().agrees
    everything.edit.undo("all")
    assert state() == before
    assert remains(cypher, everything.graph) == {}


def called(kb, procedure, **arguments):
    return [row["name"] for row in kb.call(procedure, **arguments)]


def counts(kb, name):
    return {it.name: it.count for it in kb.entity(name).concepts}


def test_an_added_edge_with_new_names_is_in_the_next_answer(graph):
    graph.edit.add("Kiwi", "fruits")
    graph.edit.add("Kiwi", "bird")
    assert "Kiwi" in names(graph.suggest("pear"))
    assert "Kiwi" in called(graph, "candidates", names=["pear"])
    assert counts(graph, "kiwi") == {"bird": 1, "fruit": 1}
    assert names(graph.search("kiw")) == ["Kiwi"]
    assert graph.why("kiwi", "plum").paths[0].names == ["Kiwi", "fruit", "plum"]


def test_an_edge_added_to_a_concept_of_only_the_examples_makes_it_count(graph):
    graph.edit.add("plum", "company")
    assert "plum" in names(graph.suggest(["apple", "intel"], model="lca"))


def test_a_published_model_counts_the_edges_as_edited(graph):
    graph.edit.hide("apple")
    (plum,) = graph.suggest("pear", model="prm+fg+no")
    assert (plum.name, plum.score) == ("plum", pytest.approx(4 / 9))


def test_a_removed_edge_is_in_no_answer(graph):
    graph.edit.remove("fruit", "apple")
    assert names(graph.suggest("pear")) == called(graph, "candidates", names=["pear"]) == ["plum"]
    assert counts(graph, "apple") == {"company": 90}
    assert called(graph, "concepts", names=["apple"]) == ["company"]


def test_a_name_that_loses_its_last_concept_is_no_example(graph):
    graph.edit.remove("intel", "company")
    with pytest.raises(suchlike.UnknownNameError, match="belongs to no concept"):
        graph.suggest("intel")


def test_the_later_of_adding_and_removing_holds(graph):
    graph.edit.add("intel", "fruit")
    graph.edit.remove("intel", "fruit")
    assert counts(graph, "intel") == {"company": 80}
    graph.edit.add("intel", "fruit")
    assert counts(graph, "intel") == {"company": 80, "fruit": 1}
    assert called(graph, "concepts", names=["intel"]) == ["company", "fruit"]


def test_removing_takes_the_mention_the_fact_and_the_relatedness(graph):
    graph.edit.remove("Ada Byron", "Charles Babbage")
    graph.edit.remove("plum", "apple")
    assert "Charles Babbage" not in names(graph.related("Ada Lovelace"))
    assert "Ada Lovelace" not in called(graph, "related", entity="Charles Babbage")
    assert graph.entity("Ada Lovelace").facts == []
    answer = graph.why("Ada Lovelace", "Charles Babbage")
    assert answer.score == 0
    assert all(len(path.steps) > 1 for path in answer.paths)
    assert "She knew" not in graph.why("Analytical Engine", "Charles Babbage").text()
    assert names(graph.related("apple")) == called(graph, "related", entity="apple") == ["pear"]


def test_a_hidden_name_is_no_answer_no_reason_and_no_step(graph):
    for name in "plum", "Analytical Engine", "company":
        graph.edit.hide(name)
    answers = [
        graph.suggest("apple"),
        graph.concepts("apple"),
        graph.search("plu"),
        graph.entity("fruit"),
        graph.related("Ada Lovelace"),
    ]
    why = graph.why("Ada Lovelace", "Charles Babbage")
    shown = [str(it.to_dict()) for it in answers] + names(why.evidence) + list(map(str, why.paths))
    shown += called(graph, "related", entity="Ada Lovelace")
    shown += called(graph, "candidates", names=["apple"])
    assert not [it for it in shown if "plum" in it or "Analytical" in it or "company" in it]
    assert graph.call("paths", **{"from": "plum", "to": "pear"}) == []
    with pytest.raises(suchlike.UnknownNameError, match="hidden"):
        graph.entity("plum")


def test_related_and_why_agree_after_edits(graph):
    graph.edit.hide("Analytical Engine")
    graph.edit.merge("Krill", "London")
    for entity in graph.related("Charles Babbage"):
        answer = graph.why("Charles Babbage", entity.name, paths=0)
        assert answer.score == pytest.approx(entity.score, rel=1e-5)
        assert sum(piece.score for piece in answer.evidence) == pytest.approx(answer.score)


def test_a_merged_name_is_an_alias_and_its_counts_add_up(graph):
    graph.edit.merge("plum", "pear")
    graph.edit.merge("pear", "intel")
    assert graph.entity("plum").name == "intel"
    assert counts(graph, "intel") == {"company": 80, "fruit": 9}
    assert (
        names(graph.suggest("apple")) == called(graph, "candidates", names=["apple"]) == ["intel"]
    )
    rows = graph.call("concepts", names=["PLUM"])
    assert {row["name"]: row["count"] for row in rows} == {"company": 80, "fruit": 9}
    assert [(it.name, it.score) for it in graph.related("apple")] == [("intel", 0.5)]
    assert called(graph, "related", entity="plum") == ["apple"]


def test_a_merged_page_brings_its_mentions_facts_and_types(graph):
    graph.edit.merge("Charles Babbage", "Whale")
    whale = graph.entity("Whale")
    assert "Inventor" in whale.types
    assert "Whale –birthPlace→ London" in map(str, whale.facts)
    assert graph.why("Krill", "London").paths[0].names == ["Krill", "Whale", "London"]
    assert "Whale" in names(graph.related("Ada Lovelace", type="Person"))


def test_a_removal_before_a_merge_spares_the_other_name_s_own_edge(graph):
    graph.edit.remove("pear", "fruit")
    graph.edit.merge("plum", "pear")
    assert counts(graph, "pear") == {"fruit": 4}
    assert graph.check().agrees
    graph.edit.remove("pear", "fruit")
    assert counts(graph, "pear") == {}


def test_bad_edits_are_refused_and_change_nothing(graph):
    first = graph.edit.merge("plum", "pear")
    graph.edit.merge("pear", "intel")
    for attempt, error, message in [
        (lambda: graph.edit.merge("intel", "plum"), suchlike.InvalidRequestError, "circle"),
        (lambda: graph.edit.merge("plum", "apple"), suchlike.InvalidRequestError, "already merged"),
        (lambda: graph.edit.merge("apple", "Apple"), suchlike.InvalidRequestError, "same entity"),
        (lambda: graph.edit.add("fig", "FIG"), suchlike.InvalidRequestError, "same entity"),
        (lambda: graph.edit.hide("aple"), suchlike.UnknownNameError, "Did you mean apple"),
        (lambda: graph.edit.hide("apples"), suchlike.UnknownNameError, "Did you mean apple"),
        (lambda: graph.edit.remove("apple", "frut"), suchlike.UnknownNameError, "mean fruit"),
        (lambda: graph.edit.undo(first.id + 9), suchlike.UnknownEditError, "no edit"),
    ]:
        with pytest.raises(error, match=message):
            attempt()
    assert len(graph.edit.list()) == 2


def test_making_an_edit_twice_makes_one(graph):
    assert graph.edit.add("fig", "fruit") == graph.edit.add("Fig", "fruit")
    assert graph.edit.remove("plum", "fruit") == graph.edit.remove("fruit", "plum")


def test_an_export_has_the_edges_as_edited(graph, kb, tmp_path):
    graph.edit.add("fig", "fruit")
    graph.edit.remove("apple", "fruit")
    graph.edit.merge("plum", "pear")
    graph.edit.hide("London")
    for file in graph.export(tmp_path / "out"):
        getattr(kb, f"load_{file.suffixes[-2][1:]}")(file)
    assert {it.name: it.count for it in kb.entity("fruit").members} == {"pear": 9, "fig": 1}
    assert kb.entity("plum").name == "pear"
    with pytest.raises(suchlike.UnknownNameError):
        kb.entity("London")


def test_edits_outlast_a_reload_and_wait_idle_for_their_names(kb, cypher):
    kb.load_isa(FRUIT, source="food")
    kb.edit.hide("plum")
    kb.edit.merge("intel", "apple")
    kb.edit.add("fig", "fruit")
    kb.load_isa([("apple", "fruit"), ("pear", "fruit")], source="food")
    assert [edit.idle for edit in kb.edit.list()] == [True, True, False]
    assert "keeps its edits" in kb.drop("food")[0]
    assert names(kb.entity("fruit").members) == ["fig"]

    kb.load_isa([("Plum", "fruit"), *FRUIT], source="food")
    assert not any(edit.idle for edit in kb.edit.list())
    assert sorted(called(kb, "candidates", names=["pear"])) == ["apple", "fig"]
    assert counts(kb, "intel") == {"company": 170, "fruit": 10}
    assert kb.check().agrees
    assert remains(cypher, kb.graph) == {}

    kb.drop("food")
    kb.edit.undo("all")
    assert cypher("MATCH (n) WHERE $graph IN [n.graph, n.name] RETURN n", graph=kb.graph) == []


def test_an_edit_never_passes_to_a_namesake(kb):
    kb.load_isa([("CO", "gas"), ("argon", "gas")], source="gases")
    kb.load_isa([("Co", "metal"), ("iron", "metal")], source="metals")
    kb.edit.hide("CO")
    kb.drop("gases")
    assert names(kb.suggest("iron")) == ["Co"]


def test_the_command_line_edits_and_a_connection_sees_it_at_once(graph, run):
    assert "plum" in names(graph.suggest("pear"))
    assert "plum is hidden" in run("edit", "hide", "plum", "--graph", graph.graph).stdout
    assert "plum" not in names(graph.suggest("pear"))
    (edit,) = graph.edit.list()
    assert run("edit", "undo", edit.id, "--graph", graph.graph).returncode == 0
    assert "plum" in names(graph.suggest("pear"))
