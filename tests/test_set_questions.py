"""The questions about a set, on a graph whose evidence is facts as well as concepts."""

import pytest
from graphs import names

import suchlike

FILMS = {
    "Memento": "Nolan Pearce",
    "Inception": "Nolan DiCaprio",
    "Tenet": "Nolan Washington",
    "Dunkirk": "Nolan Hardy",
    "Titanic": "Cameron DiCaprio",
    "Avatar": "Cameron Weaver",
    "Aliens": "Cameron Weaver",
}


@pytest.fixture(scope="module")
def kb(new_graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("films") / "films.ttl"
    facts = (
        ":{} :director :{}; :cast :{} .".format(film, *people.split())
        for film, people in FILMS.items()
    )
    path.write_text("\n".join(["@prefix : <http://example.org/> .", *facts]))
    kb = new_graph()
    kb.load_rdf(path)
    kinds = {"fruit": "apple orange pear plum", "company": "apple orange intel sony", "tool": "saw"}
    kb.load_isa([(name, kind) for kind, members in kinds.items() for name in members.split()])
    return kb


def test_an_attribute_is_a_reason_in_its_own_words(kb):
    answer = kb.suggest(["Memento", "Inception"])
    assert names(answer) == ["Dunkirk", "Tenet", "Titanic"]
    (reason,) = answer[0].evidence
    assert (reason.kind, reason.wording, reason.subject) == (
        "attribute",
        "director: Nolan",
        "Nolan",
    )
    assert (reason.share, answer[0].rest, answer[0].concepts) == (1, 0, [])
    assert "director: Nolan 100%" in repr(answer)
    assert "is a" not in repr(answer)


def test_attributes_name_a_set_and_can_be_held(kb):
    assert kb.concepts(["Memento", "Inception"])[0].wording == "director: Nolan"
    held = kb.suggest(["Memento", "Inception"], concept="cast: dicaprio")
    assert (names(held), held.concept, held.outside) == (["Titanic"], "cast: DiCaprio", ["Memento"])


def test_the_odd_one_lacks_an_attribute(kb):
    answer = kb.odd(["Memento", "Avatar", "Tenet", "Dunkirk"])
    assert (
        answer.heading() == "Avatar does not belong. Only the others share this: director: Nolan."
    )


def test_two_outliers_are_both_named(kb):
    answer = kb.odd(["pear", "saw", "plum", "intel"])
    assert answer.outliers == ["intel", "saw"]
    assert (
        answer.heading()
        == "intel and saw do not belong: unlike the others, they are not known as fruit."
    )


def test_a_published_model_needs_concepts_and_has_a_confidence(kb):
    with pytest.raises(suchlike.UnknownNameError, match="belongs to no concept"):
        kb.suggest("Memento", model="knn")
    assert kb.suggest("pear", model="knn", within="plum")[0].confidence == pytest.approx(
        kb.suggest("pear", within="plum")[0].confidence
    )


def test_a_name_that_is_left_out_is_told_apart_from_one_that_is_missing(kb):
    lacking, missing = kb.suggest(["pear", "fruit", "zzz"]).remarks()
    assert lacking.startswith(f'"fruit" is in the graph "{kb.graph}", but')
    assert missing == f'"zzz" is not in the graph "{kb.graph}". It was left out.'


def test_the_other_senses_are_still_offered_when_one_is_held(kb):
    free, held = (kb.suggest(["apple", "orange"], concept=it) for it in (None, "companies"))
    assert names(held.senses) == names(free.senses) == ["company", "fruit"]
    assert (names(held), held.concept, held.remarks()) == (["intel", "sony"], "company", [])


def test_a_held_sense_that_fits_no_example_is_given_as_the_cause(kb):
    answer = kb.suggest(["pear", "plum"], concept="tool")
    assert (names(answer), answer.outside) == ([], ["pear", "plum"])
    assert 'Only "tool" was asked for, which does not fit pear, plum.' in answer.remarks()
