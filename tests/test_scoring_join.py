"""The join and the choice of answers, on dense and sparse scores, against plain dictionaries."""

from collections import Counter
from math import exp, log1p
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest

from suchlike.evidence.interface import Parts, Query, Scores
from suchlike.index.kinds import WORD
from suchlike.ranking.join import Run, explained, joined
from suchlike.ranking.selection import top_places
from suchlike.scoring.incidence import Incidence

BY_NUMBER = SimpleNamespace(alphabetical=lambda ids, limit: ids.argsort()[:limit])
SHAPES = {
    "a range": lambda random: np.arange(5, 300),
    "within it": lambda random: np.sort(random.choice(np.arange(5, 300), 40, replace=False)),
    "beyond it": lambda random: np.sort(random.choice(900, 60, replace=False)),
    "empty": lambda random: np.zeros(0, np.intp),
}


def random_scores(random):
    ids = SHAPES[random.choice(list(SHAPES))](random)

    def explain(candidates):
        assert set(candidates) <= set(ids)
        owners = np.arange(len(candidates)).repeat(2)
        return [Parts(WORD, owners, owners, random.random(len(owners)))]

    return Scores(ids, random.random(len(ids)) + 0.01, explain)


def expected_join(runs, given):
    sums = [
        sum((Counter(dict(zip(*it[:2], strict=True))) for it in run.scores), Counter())
        for run in runs
    ]
    if len(runs) == 1:
        return sums[0]
    gains = Counter()
    for run, scores in zip(runs, sums, strict=True):
        best = sorted(score for entity, score in scores.items() if entity not in given)[-10:]
        for entity, score in scores.items():
            gains[entity] += run.weight * log1p(score / fmean(best) / 0.05)
    return {it: 0.05 * (exp(gain / sum(r.weight for r in runs)) - 1) for it, gain in gains.items()}


def test_runs_are_joined_as_described_and_their_parts_add_up():
    random, given = np.random.default_rng(0), np.array([7, 100])
    for _ in range(100):
        runs = [
            Run([SimpleNamespace(source=None)] * size, [], several, random.random() + 0.1)
            for size in random.integers(1, 4, random.integers(1, 4))
            for several in [[random_scores(random) for _ in range(size)]]
        ]
        scores = joined(runs, given)
        assert dict(zip(*scores[:2], strict=True)) == pytest.approx(expected_join(runs, given))
        some = random.permutation(len(scores.ids))[:10]
        sums = np.zeros(len(some))
        for parts in explained(scores, scores.ids[some]):
            np.add.at(sums, parts.owners, parts.values)
        assert sums == pytest.approx(scores.values[some])


@pytest.mark.parametrize("levels", [3, 1_000, 10**7])
@pytest.mark.parametrize("every", [1, 7, 5_000])
def test_the_answers_among_very_many_are_those_of_a_plain_sort(levels, every):
    ids = np.arange(40_000)
    scores = np.random.default_rng(levels).integers(-1, levels, len(ids)).astype(np.float32)
    order = np.lexsort((ids, -scores))
    query = Query(order[:2], limit=10, wanted=lambda it: it % every == 0)
    expected = [it for it in order[2:] if it % every == 0 and scores[it] > 0][:10]
    assert top_places(BY_NUMBER, query, ids, scores).tolist() == expected


@pytest.mark.parametrize("height", [0, 1, 3, 9])
def test_cosines_of_few_and_of_many_rows_are_those_of_dense_vectors(height):
    random = np.random.default_rng(height)
    one, other = (random.random((it, 12)) * (random.random((it, 12)) < 0.2) for it in (height, 8))

    def sparse(matrix):
        rows, features = matrix.nonzero()
        ids, columns = np.unique(features, return_inverse=True)
        return Incidence(len(matrix), ids, None, rows, columns, matrix[rows, features])

    lengths = np.outer(*(np.linalg.norm(it, axis=1) for it in (one, other)))
    expected = one @ other.T / np.where(lengths, lengths, 1)
    assert sparse(one).cosines(sparse(other)) == pytest.approx(expected)
