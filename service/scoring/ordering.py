"""Rank order: higher scores first, and equal scores by name.

An entity's number says nothing of its name, and names cost a look-up, so they are asked for only
where there is a tie.
"""

import numpy as np
from numpy.typing import NDArray

from suchlike.scoring.taxonomy import Ids, Lists, Named, Vector

# Scores this close, as a part of their size, differ only by the order in which they were added up.
ROUNDING = 1e-12
SAMPLED = 16  # among very many scores, every so many set the bar for the rest


def best(names: Named, ids: Ids, scores: Vector, limit: int) -> Ids:
    """The places of the `limit` highest scores, in rank order."""
    if limit < 1:
        return np.zeros(0, np.intp)
    places = _contenders(scores, limit)
    tied = ties(scores[places])
    if not np.count_nonzero(tied):
        return places

    # The last tie can hold a whole concept, of which only the first few names are wanted.
    last = len(tied) - int(tied[::-1].argmin())
    if len(places) > limit:
        last_tie = places[last - 1 :]
        first_names = names.alphabetical(ids[last_tie], limit - last + 1)
        earlier = places[: last - 1]
        earlier = _ties_by_name(names, ids, earlier, tied[: last - 1])
        return np.concatenate([earlier, last_tie[first_names]])
    return _ties_by_name(names, ids, places, tied)


def highest(scores: Vector, limit: int) -> Ids:
    """Return the places of the `limit` highest scores, highest first, and ties by place.

    >>> highest(np.array([1.0, 3.0, 2.0, 3.0]), 3)
    array([1, 3, 2])
    """
    (places,) = (scores >= nth_highest(scores, limit)).nonzero()
    top: Ids = places[(-scores[places]).argsort(kind="stable")[:limit]]
    return top


def nth_highest(scores: Vector, n: int) -> float:
    """Return the `n`th highest score, or minus infinity if there are fewer.

    >>> nth_highest(np.array([1.0, 3.0, 2.0]), 2), nth_highest(np.array([1.0]), 2)
    (2.0, -inf)
    """
    if not 0 < n <= len(scores):
        return -np.inf if n else np.inf
    if len(scores) > SAMPLED * SAMPLED * n:
        scores = scores[scores >= np.partition(scores[::SAMPLED], -n)[-n]]
    return float(np.partition(scores, -n)[-n])


def best_of_each(names: Named, groups: Ids, ids: Ids, scores: Vector, limit: int) -> Ids:
    """The places of each group's `limit` highest scores, by group and then in rank order."""
    # Two sorts are quicker than one `lexsort`, as NumPy sorts small integers by counting.
    places = (-scores).argsort()
    small_groups = groups.astype(np.min_scalar_type(groups.max(initial=0)))
    places = places[small_groups[places].argsort(kind="stable")]
    groups = groups[places]
    tied = ties(scores[places])
    tied[1:] &= groups[1:] == groups[:-1]
    ranks = np.arange(len(places)) - groups.searchsorted(groups)
    if np.count_nonzero(tied):
        # A tie that begins past the limit decides nothing.
        contending = np.maximum.accumulate(np.where(tied, 0, np.arange(len(tied))))
        contending = ranks[contending] < limit
        places = _ties_by_name(names, ids, places[contending], tied[contending])
        ranks = ranks[contending]
    kept: Ids = places[ranks < limit]
    return kept


def most_frequent(names: Named, lists: Lists, limit: int) -> Ids:
    """The places of the `limit` records of each list that have the highest counts."""
    counts, ids = lists.records["count"], lists.records["id"]
    places = [np.zeros(0, np.intp)]
    start = 0
    for end in lists.lengths.cumsum().tolist():
        if end - start > limit and counts[start + limit] == counts[start + limit - 1]:
            tie = start + np.flatnonzero(counts[start:end] == counts[start + limit])
            first_names = names.alphabetical(ids[tie].astype(np.intp), start + limit - tie[0])
            places += [np.arange(start, tie[0]), tie[first_names]]
        else:
            places.append(np.arange(start, min(end, start + limit)))
        start = end
    return np.concatenate(places)


def never_rising(scores: Vector) -> Vector:
    """Scores in rank order, without the rounding errors among those that tie."""
    return np.minimum.accumulate(scores)


def _contenders(scores: Vector, limit: int) -> Ids:
    """The places of the `limit` highest scores and all that tie with the last, highest first."""
    if limit >= len(scores):
        return (-scores).argsort()
    least = nth_highest(scores, limit)
    places: Ids = (scores >= least - ROUNDING * abs(least)).nonzero()[0]
    return places.take((-scores[places]).argsort())


def ties(falling: Vector) -> NDArray[np.bool_]:
    """Whether each score ties with the one before it.

    >>> ties(np.array([3.0, 0.1 + 0.2, 0.3, 0.0]))
    array([False, False,  True, False])
    """
    tied = np.zeros(len(falling), bool)
    np.less_equal(falling[:-1] - falling[1:], ROUNDING * np.abs(falling[:-1]), out=tied[1:])
    return tied


def _ties_by_name(names: Named, ids: Ids, places: Ids, tied: NDArray[np.bool_]) -> Ids:
    """The places, with each run of ties in order of name."""
    if not np.count_nonzero(tied):
        return places
    in_a_tie = tied.copy()
    in_a_tie[:-1] |= tied[1:]
    contested = places[in_a_tie]
    distinct = sorted(set(ids[contested].tolist()))
    wanted = np.array(distinct, np.intp)
    name_ranks = names.alphabetical(wanted, len(wanted)).argsort()
    runs = (~tied[in_a_tie]).cumsum()
    places = places.copy()
    places[in_a_tie] = contested[
        np.lexsort((name_ranks[wanted.searchsorted(ids[contested])], runs))
    ]
    return places
