"""What holds for every model."""

import numpy as np
import pytest
from memory_taxonomy import MemoryTaxonomy, random_case, taxonomy_of

from suchlike.ranking.models import MODELS

pytestmark = [pytest.mark.parametrize("model", MODELS), pytest.mark.filterwarnings("error")]

COUNTS = {"usual": (1, 2, 50), "none": (1,), "fractions": (0.001, 0.5), "wild": (1e-300, 1, 1e300)}


def assert_sound(taxonomy, ranking, given):
    names = taxonomy.named(ranking.ids)
    assert len(set(names)) == len(names)
    assert not set(names) & set(given)
    assert np.isfinite(ranking.scores).all()
    pairs = list(zip(-ranking.scores, names, strict=True))
    assert pairs == sorted(pairs)
    sums = dict.fromkeys(names, 0)
    for (name, _, concept), share in taxonomy.reasons(ranking).items():
        assert share > 0
        assert (name, concept) in taxonomy.counts
        sums[name] += share
    assert sums == pytest.approx(dict.fromkeys(names, 1))
    if ranking.confidences is not None:
        assert ((ranking.confidences >= 0) & (ranking.confidences < 1)).all()


@pytest.mark.parametrize("counts", COUNTS)
def test_rankings_are_ordered_finite_and_explained(model, counts):
    for seed in range(20):
        taxonomy, given = random_case(seed, COUNTS[counts])
        negatives = given[2:]
        assert_sound(taxonomy, taxonomy.rank(given[:2], model, negatives, limit=100), given)
        concept = int(taxonomy.concepts(taxonomy.ids(given[-1:])).records["id"][0])
        held = taxonomy.rank(given[:2], model, negatives, concept=concept)
        assert_sound(taxonomy, held, given)
        assert set(held.ids) <= set(taxonomy.members(np.array([concept])).records["id"])


def test_limit_within_and_the_order_of_examples_do_not_reorder(model):
    for seed in range(15):
        taxonomy, examples = random_case(seed)
        everything = taxonomy.suggest(examples, model, limit=1000)
        assert taxonomy.suggest(examples, model, limit=2) == everything[:2]
        assert taxonomy.suggest(examples[::-1], model, limit=1000) == everything
        some = taxonomy.spellings[::2]
        kept = [name for name in everything if name in some]
        assert taxonomy.suggest(examples, model, within=some, limit=1000) == kept


@pytest.mark.parametrize("counts", ["usual", "none"])
def test_the_numbers_of_entities_decide_nothing(model, counts):
    for seed in range(12):
        first, given = random_case(seed, COUNTS[counts])
        answers = []
        for taxonomy in first, first.renumbered(1), first.renumbered(2):
            ranking = taxonomy.rank(given[:4], model, given[4:], limit=1 + seed % 6, k=2)
            answers.append(dict(zip(taxonomy.named(ranking.ids), ranking.scores, strict=True)))
        for other in answers[1:]:
            assert list(other) == list(answers[0]), seed
            assert other == pytest.approx(answers[0]), seed


def test_examples_without_concepts_give_an_empty_list(model):
    taxonomy = taxonomy_of(fruit="apple pear")
    assert taxonomy.suggest(["fruit"], model) == []
    assert taxonomy.suggest(["fruit"], model, negatives=["pear"]) == []
    assert taxonomy.suggest(["fruit", "apple"], model, negatives=[]) == ["pear"]
    assert taxonomy.suggest(["apple"], model, concept=taxonomy.numbers["pear"]) == []


def test_equal_candidates_come_in_order_of_name(model):
    taxonomy = taxonomy_of(letter="e d c b a")
    assert taxonomy.suggest(["c"], model, limit=3) == ["a", "b", "d"]


def test_no_candidates_is_an_empty_list(model):
    assert taxonomy_of(fruit="apple pear").suggest(["apple", "pear"], model) == []
    assert taxonomy_of(thing="thing").suggest(["thing"], model) == []
    assert taxonomy_of(fruit="apple pear").suggest(["apple"], model, within=[]) == []
    assert taxonomy_of(fruit="apple pear").suggest(["apple"], model, negatives=["pear"]) == []


def test_a_thousand_examples_are_answered(model):
    names = [f"n{i:04}" for i in range(1005)]
    rows = [(name, concept, 2) for name in names for concept in ("all", f"kind{name[-1]}")]
    taxonomy = MemoryTaxonomy(rows)
    ranking = taxonomy.rank(names[:1000], model)
    assert_sound(taxonomy, ranking, names[:1000])
    assert sorted(taxonomy.named(ranking.ids)) == names[1000:]


AMBIGUOUS = {
    "fruit": "apple:5 orange:5 pear:5 plum:5",
    "company": "apple:5 orange:5 intel:5 sony:5",
    "other": "stone:100",
}


@pytest.mark.parametrize(("negative", "first"), [("sony", "pear"), ("plum", "intel")])
def test_a_negative_steers_away_from_its_concepts(model, negative, first):
    taxonomy = taxonomy_of(**AMBIGUOUS)
    assert taxonomy.suggest(["apple", "orange"], model, negatives=[negative])[0] == first


def test_a_chosen_sense_gives_its_members(model):
    taxonomy = taxonomy_of(**AMBIGUOUS)
    fruit = taxonomy.numbers["fruit"]
    assert taxonomy.suggest(["apple", "orange"], model, concept=fruit) == ["pear", "plum"]
