"""The default model, and the other questions about a set."""

import pytest
from memory_taxonomy import MemoryTaxonomy, random_case, taxonomy_of

from suchlike.ranking.naming import name_set
from suchlike.ranking.odd import odd_one_out

pytestmark = pytest.mark.filterwarnings("error")

EDGES = 4_000  # more members than the first step reads


def names_for(taxonomy, examples):
    found = name_set(taxonomy, taxonomy.query(examples), 100)
    assert sum(it.score for it in found) == pytest.approx(1)
    return taxonomy.labels(it.feature for it in found)


def test_a_concept_shared_by_all_examples_outranks_a_commoner_one():
    taxonomy = taxonomy_of(company="apple:90 intel:80", fruit="apple:10 pear:5 plum:4")
    assert taxonomy.suggest(["apple", "pear"]) == ["plum", "intel"]


def test_a_narrow_concept_outranks_a_broad_one_without_counts():
    taxonomy = taxonomy_of(
        country="austria belgium chile denmark norway peru sweden", nordic="denmark norway sweden"
    )
    assert taxonomy.suggest(["denmark", "norway"])[0] == "sweden"


def test_an_instance_outranks_a_more_frequent_subclass():
    taxonomy = taxonomy_of(metal="iron:9 lead:9 zinc:5 toxic_metal:30", toxic_metal="lead:3")
    assert taxonomy.suggest(["iron", "lead"]) == ["zinc", "toxic metal"]


def test_a_name_like_both_examples_outranks_one_very_like_only_one():
    taxonomy = taxonomy_of(
        language="java:9 perl:40", island="java:2 bali:2", place="sumba:2 bali:2"
    )
    assert taxonomy.suggest(["java", "sumba"])[0] == "bali"


def test_a_chosen_sense_discounts_a_stray_member():
    taxonomy = taxonomy_of(
        fruit="apple:50 orange:50 mango:50 pear:50",
        crop="apple:20 orange:20 mango:20 rice:20",
        company="apple:20 orange:5 intel:50 sony:40 dell:30 ford:20 mango:1",
    )
    held = taxonomy.suggest(["apple", "orange"], concept=taxonomy.numbers["company"])
    assert held[0] == "intel"
    assert held[-1] == "mango"


def test_concepts_past_the_budget_still_lengthen_the_list():
    rows = [(f"near{i}", "shared", 1) for i in range(EDGES)]
    rows += [("a", "shared", 9), ("b", "shared", 9), ("a", "own", 1), ("far", "own", 9)]
    rows += [("near0", "own", 1)] + [(f"other{i}", "own", 1) for i in range(EDGES)]
    taxonomy = MemoryTaxonomy(rows)
    ranking = taxonomy.rank(["a", "b"], limit=EDGES + 1)
    names = taxonomy.named(ranking.ids)
    assert names[:10] == taxonomy.suggest(["a", "b"])
    assert names[-1] == "far"
    assert ranking.scores[-1] < ranking.scores[-2]
    assert taxonomy.reasons(ranking)["far", "concept", "own"] == 1
    assert ranking.confidences[-1] == 0
    assert taxonomy.suggest(["a", "b"], within=["far", "near0"]) == ["near0", "far"]


def test_a_set_is_named_by_the_narrow_concept_that_all_share():
    taxonomy = taxonomy_of(
        animal="lion tiger lynx dog cow hen ant", cat="lion tiger lynx", mascot="lion"
    )
    assert names_for(taxonomy, ["lion", "tiger"]) == ["cat", "animal", "mascot"]


def test_an_obscure_concept_does_not_name_a_set():
    taxonomy = taxonomy_of(fruit="fig:90 pear:90 plum:90 lime:90", thing_i_ate="fig pear")
    assert names_for(taxonomy, ["fig", "pear"])[0] == "fruit"


def test_the_odd_one_lacks_what_the_others_share():
    taxonomy = taxonomy_of(fruit="apple pear", tool="hammer", company="apple")
    scores, lacking, _ = odd_one_out(taxonomy, taxonomy.query(["apple", "pear", "hammer"]))
    assert scores == pytest.approx([1 - 0.5**0.5 / 2, 1 - 0.5**0.5 / 2, 1])
    assert [taxonomy.labels(ids) for ids in lacking] == [[], [], ["fruit"]]


def test_the_odd_one_is_found_through_the_concepts_of_concepts():
    taxonomy = taxonomy_of(mammal="dog", fish="trout", tool="hammer", animal="mammal fish")
    scores, lacking, _ = odd_one_out(taxonomy, taxonomy.query(["dog", "hammer", "trout"]))
    assert scores[1] > max(scores[0], scores[2])
    assert taxonomy.labels(lacking[1]) == ["animal"]


def test_examples_with_two_readings_have_two_senses():
    taxonomy = taxonomy_of(
        fruit="apple:4 orange:4 pear plum fig",
        crop="apple:2 orange:2 pear plum rice",
        company="apple:2 orange:2 intel sony",
    )
    assert taxonomy.senses(["apple", "orange"]) == [("fruit", 0.75), ("company", 0.25)]
    assert taxonomy.senses(["apple", "pear"]) == []
    assert taxonomy.senses(["intel", "pear"]) == []


@pytest.mark.parametrize("counts", [(1,), (1, 3, 100), (1e-300, 1e300)])
def test_the_questions_about_a_set_answer_on_any_graph(counts):
    for seed in range(40):
        taxonomy, names = random_case(seed, counts)
        assert names_for(taxonomy, names)
        scores, lacking, _ = odd_one_out(taxonomy, taxonomy.query(names))
        assert ((scores >= 0) & (scores <= 1)).all()
        for name, ids in zip(names, lacking, strict=True):
            assert not any((name, concept) in taxonomy.counts for concept in taxonomy.labels(ids))
        if found := taxonomy.senses(names):
            assert len(found) > 1
            assert sum(share for _, share in found) == pytest.approx(1)


def test_rejecting_a_near_miss_keeps_the_concept_that_makes_the_set():
    taxonomy = taxonomy_of(fruit="fig:5 pear:5 plum lime", logo="pear:9 swoosh:5")
    assert taxonomy.suggest(["fig", "pear"]) == ["lime", "plum", "swoosh"]
    assert taxonomy.suggest(["fig", "pear"], negatives=["lime"]) == ["plum", "swoosh"]


def test_a_negative_demotes_its_own_corner_of_the_set():
    taxonomy = taxonomy_of(fruit="lemon pear lime orange apple plum", citrus="lemon lime orange")
    before, after = (
        dict(zip(taxonomy.named(ranking.ids), ranking.scores, strict=True))
        for ranking in (taxonomy.rank(["lemon", "pear"], negatives=n) for n in ([], ["lime"]))
    )
    assert after["orange"] / after["plum"] < 0.95 * before["orange"] / before["plum"]


def test_holding_examples_to_their_main_concept_keeps_their_finer_ones():
    big = [(f"big {n}", "country", 50) for n in range(60)]
    baltic = [
        (name, c, 5) for name in ("latvia", "estonia", "lithuania") for c in ("country", "baltic")
    ]
    taxonomy = MemoryTaxonomy(big + baltic)
    held = taxonomy.suggest(["latvia", "estonia"], concept=taxonomy.numbers["country"])
    assert held[0] == "lithuania"
