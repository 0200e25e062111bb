"""The questions about a set, on evidence of several kinds."""

import pytest
from memory_taxonomy import taxonomy_of

from suchlike.core.tuning import overridden
from suchlike.ranking.naming import name_set
from suchlike.ranking.odd import odd_one_out
from suchlike.results.sets import DOUBTFUL, LIKELY

pytestmark = pytest.mark.filterwarnings("error")


def peers_in(*groups):
    return [(a, b, 0.5) for it in groups for a in it.split() for b in it.split() if a != b]


def test_a_name_that_two_sources_speak_for_comes_first():
    graph = taxonomy_of("elm", tree="oak ash birch yew").with_source(
        peer=peers_in("oak ash yew elm")
    )
    suggested = graph.suggest(["oak", "ash"])
    assert (suggested[0], set(suggested[1:])) == ("yew", {"birch", "elm"})


def test_the_published_models_read_only_concepts():
    graph = taxonomy_of("elm", tree="oak ash yew").with_source(peer=peers_in("oak elm"))
    assert graph.suggest(["oak"], "prm+fg+no") == ["ash", "yew"]
    assert "elm" in graph.suggest(["oak"])


def test_a_slot_of_grammar_is_a_poor_name_for_a_set():
    weights = {"_ is": 0.9, "patients with _": 0.3}
    slots = [(term, slot, weight) for term in ("gout", "flu") for slot, weight in weights.items()]
    graph = taxonomy_of("gout flu", tree="oak").with_source(peer=peers_in("gout flu"), slot=slots)
    found = name_set(graph, graph.query(["gout", "flu"]), 5)
    assert graph.labels(it.feature for it in found) == ["patients with _", "_ is"]


def test_a_rejection_teaches_what_the_examples_have_nothing_to_do_with():
    graph = taxonomy_of(element="iron zinc argon helium neon tin", gas="argon helium neon")
    assert graph.suggest(["iron", "zinc"], negatives=["argon"]) == ["tin", "helium", "neon"]


def test_a_chosen_sense_gives_names_and_reasons_of_that_sense():
    graph = taxonomy_of(
        big_cat="puma:30 jaguar:30 lynx:30 lion:30",
        brand="puma:3 jaguar:5 lynx:2 nike:9 adidas:9 sony:9",
        shoemaker="puma:2 nike:3",
    )
    ranking = graph.rank(["puma"], concept=graph.numbers["brand"])
    assert graph.named(ranking.ids) == ["nike", "adidas", "sony", "jaguar", "lynx"]
    shares = graph.reasons(ranking)
    assert shares["jaguar", "concept", "brand"] > shares["jaguar", "concept", "big cat"]


def test_a_text_that_knows_only_the_other_sense_has_no_say():
    graph = taxonomy_of(brand="puma:3 jaguar nike:9 sony:9", cat="puma:9 jaguar:40 lion lynx tiger")
    graph.with_source(peer=peers_in("puma jaguar lion lynx tiger"))
    assert graph.suggest(["puma"], concept=graph.numbers["brand"]) == ["nike", "sony", "jaguar"]


def test_confidence_falls_where_the_set_ends():
    words = " ".join(f"word{number}" for number in range(40))
    graph = taxonomy_of(season="spring summer autumn winter", noun=f"spring summer {words}")
    ranking = graph.rank(["spring", "summer"])
    assert (ranking.confidences > DOUBTFUL).tolist() == [True] * 2 + [False] * 8
    within = graph.rank(["spring", "summer"], within=["word7"])
    assert within.confidences.tolist() == pytest.approx([ranking.confidences[-1]])


@pytest.mark.parametrize(
    ("examples", "outliers"),
    [
        ("apple pear plum", ""),
        ("apple pear hammer", "hammer"),
        ("apple hammer pear paris plum", "hammer paris"),
        ("apple hammer pear paris", "hammer paris"),
        ("apple hammer paris", ""),
    ],
)
def test_as_many_stand_out_as_do_not_belong(examples, outliers):
    graph = taxonomy_of(fruit="apple pear plum", tool="hammer saw", city="paris", firm="apple")
    ids = graph.ids(examples.split())
    assert (
        sorted(graph.named(ids[odd_one_out(graph, graph.query(examples.split())).outliers]))
        == outliers.split()
    )


def test_a_term_whose_peers_fall_into_two_groups_has_two_senses():
    fruit, firms = "apple pear plum fig lime date", "apple dell ibm intel sony"
    graph = taxonomy_of(f"{fruit} {firms}", tree="oak").with_source(peer=peers_in(fruit, firms))
    assert graph.senses(["apple"]) == [("date", 5 / 9), ("dell", 4 / 9)]
    assert graph.senses(["apple", "pear"]) == []
    guided = graph.suggest(["apple"], guide=graph.numbers["dell"], limit=4)
    assert sorted(guided) == ["dell", "ibm", "intel", "sony"]


def test_a_name_that_fits_one_example_of_three_is_no_member():
    graph = taxonomy_of(
        gem="ruby:3 sapphire:3 diamond",
        snake="python:3 boa",
        island="java:3 bali",
        tree="oak ash elm yew",
    )
    assert graph.rank(["python", "java", "ruby"]).confidences.max() < LIKELY
    assert graph.rank(["oak", "ash", "elm"]).confidences[0] > LIKELY


def test_a_small_set_takes_little_feedback_from_the_names_past_its_end():
    seasons, months = "spring summer autumn winter", " ".join(f"month{it}" for it in range(12))
    peers = [(a, b, 1.0) for a, b, _ in peers_in(seasons, months)]
    peers += [(season, month, 0.2) for season in seasons.split() for month in months.split()]
    graph = taxonomy_of(f"{seasons} {months}", tree="oak").with_source(peer=peers)
    assert graph.suggest(["spring", "summer"], limit=2) == ["autumn", "winter"]
    with overridden({"feedback.falloff": 0}):
        assert graph.suggest(["spring", "summer"], limit=1) == ["month0"]


def test_a_slot_of_grammar_is_the_last_reason():
    weights = {"_ is": 0.9, "patients with _": 0.3}
    slots = [(term, slot, weight) for term in ("gout", "flu") for slot, weight in weights.items()]
    graph = taxonomy_of("gout flu", tree="oak").with_source(peer=peers_in("gout flu"), slot=slots)
    shares = graph.reasons(graph.rank(["gout"]))
    assert shares["flu", "slot", "patients with _"] > 0.8 > shares["flu", "slot", "_ is"] > 0
