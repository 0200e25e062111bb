"""How good one ranked list is, and whether one model's lists are better than another's.

A name that is ranked twice counts once, at its first place.
"""

from collections.abc import Collection, Hashable, Sequence
from math import log2

import numpy as np

Ranked = Sequence[Hashable]
Expected = Collection[Hashable]


def _hits(ranked: Ranked, expected: Expected) -> list[int]:
    """The ranks, from 1, at which the expected names first appear."""
    missing = set(expected)
    ranks = []
    for rank, name in enumerate(ranked, 1):
        if name in missing:
            missing.remove(name)
            ranks.append(rank)
    return ranks


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def precision(ranked: Ranked, expected: Expected) -> float:
    return precision_at(ranked, expected, len(ranked))


def precision_at(ranked: Ranked, expected: Expected, k: int) -> float:
    """The part of the first k places that is right. An empty place is wrong."""
    return _ratio(len(_hits(ranked[:k], expected)), k)


def recall(ranked: Ranked, expected: Expected) -> float:
    return _ratio(len(_hits(ranked, expected)), len(set(expected)))


def f_score(ranked: Ranked, expected: Expected) -> float:
    """The harmonic mean of precision and recall."""
    return _ratio(2 * len(_hits(ranked, expected)), len(ranked) + len(set(expected)))


def average_precision(ranked: Ranked, expected: Expected, k: int) -> float:
    """The precisions at the right answers among the first k, over the most there could be.

    >>> average_precision(["a", "x", "y", "b"], {"a", "b", "c"}, 50)
    0.5
    """
    precisions = (hit / rank for hit, rank in enumerate(_hits(ranked[:k], expected), 1))
    return _ratio(sum(precisions), min(k, len(set(expected))))


def ndcg(ranked: Ranked, expected: Expected, k: int) -> float:
    """Σ 1/log2(1 + rank) over the right answers among the first k, over that of a perfect list."""
    perfect = range(1, min(k, len(set(expected))) + 1)
    gain, most = (
        sum(1 / log2(1 + rank) for rank in ranks)
        for ranks in (_hits(ranked[:k], expected), perfect)
    )
    return _ratio(gain, most)


def paired_p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p of a paired t-test. It is 1 if there is no difference or only one pair."""
    from scipy.special import stdtr

    differences = np.subtract(first, second)
    if len(differences) < 2 or not differences.any():
        return 1.0
    # scipy.stats.ttest_rel warns, or gives NaN, when the differences are all alike.
    error = differences.std(ddof=1) / np.sqrt(len(differences))
    if error == 0:
        return 0.0
    return float(2 * stdtr(len(differences) - 1, -abs(differences.mean()) / error))
