"""Rank order against a plain sort by score and name."""

from random import Random

import numpy as np
import pytest
from memory_taxonomy import random_case, taxonomy_of

from suchlike.ranking.naming import name_set
from suchlike.ranking.odd import odd_one_out
from suchlike.scoring.incidence import grouped
from suchlike.scoring.ordering import best, best_of_each, most_frequent

LETTERS = taxonomy_of(z=" ".join("abcdefghijklmnop"))


def test_the_best_are_those_of_a_plain_sort():
    random = Random(0)
    for _ in range(500):
        names = random.sample(LETTERS.spellings, random.randint(0, 12))
        scores = [random.choice([-1.0, 0.0, 0.3, 0.1 + 0.2, random.random()]) for _ in names]
        groups = [random.randrange(3) for _ in names]
        limit = random.randint(0, 8)
        plain = sorted(range(len(names)), key=lambda at: (-round(scores[at], 12), names[at]))
        given = LETTERS.ids(names), np.array(scores), limit
        assert best(LETTERS, *given).tolist() == plain[:limit]
        of_each = [[at for at in plain if groups[at] == group][:limit] for group in range(3)]
        found = best_of_each(LETTERS, np.array(groups, np.intp), *given)
        assert found.tolist() == [at for places in of_each for at in places]


@pytest.mark.parametrize(("size", "span"), [(0, 1), (50, 20), (30_000, 40_000), (30_000, 2**31)])
def test_grouping_is_that_of_numpy(size, span):
    ids = np.random.default_rng(0).integers(span, size=size).astype(np.uint32)
    uses, groups = grouped(ids)
    distinct, inverse = np.unique(ids, return_inverse=True)
    assert (ids[uses].tolist(), groups.tolist()) == (distinct.tolist(), inverse.tolist())


def test_no_name_is_asked_for_without_a_tie():
    ids, scores = np.arange(4), np.array([1.0, 3, 2, 1])
    assert best(None, ids, scores, 2).tolist() == [1, 2]
    assert best_of_each(None, np.zeros(4, np.intp), ids, scores, 2).tolist() == [1, 2]


def test_equally_frequent_members_are_cut_by_name():
    taxonomy = taxonomy_of(x="e d:2 c b a", y="g f")
    lists = taxonomy.members(taxonomy.ids(["x", "y"]))
    kept = lists.records["id"][most_frequent(taxonomy, lists, 3)]
    assert sorted(taxonomy.named(kept)) == ["a", "b", "d", "f", "g"]


def test_the_numbers_of_entities_decide_no_question_about_a_set():
    def answers(taxonomy, names):
        query = taxonomy.query(names)
        scores, lacking, _ = odd_one_out(taxonomy, query, reasons=2)
        return (
            taxonomy.labels(it.feature for it in name_set(taxonomy, query, 3)),
            (scores.round(9).tolist(), [taxonomy.labels(ids) for ids in lacking]),
            [name for name, _ in taxonomy.senses(names[:1])],
        )

    for seed in range(40):
        taxonomy, names = random_case(seed, (1,))
        assert answers(taxonomy, names) == answers(taxonomy.renumbered(1), names), seed
