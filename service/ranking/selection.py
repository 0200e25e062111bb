"""Pick the best of some scored candidates."""

import numpy as np

from suchlike.scoring.candidates import allowed_places, places_of
from suchlike.scoring.ordering import ROUNDING, best, nth_highest
from suchlike.scoring.taxonomy import Ids, Named, Query, Taxonomy, Vector


def top_places(graph: Taxonomy, query: Query, ids: Ids, scores: Vector) -> Ids:
    """Return the places of the best candidates that the query allows, in rank order.

    Only the first few are tested for whether they are wanted, unless too few of those are.
    """
    depth = query.limit + len(query.given)
    least = nth_highest(scores, depth if query.wanted is None else 4 * depth)
    top = _best_from(graph, query, ids, scores, least)
    if least > 0 and (len(top) < query.limit or scores[top[-1]] < least):
        return _best_from(graph, query, ids, scores, 0)
    return top


def leaders(names: Named, ids: Ids, scores: Vector, given: Ids, limit: int) -> Ids:
    """Return the places of the best candidates that are not `given`, in rank order."""
    places = _contenders(ids, scores, given, limit)
    top: Ids = places[best(names, ids[places], scores[places], limit)]
    return top


def leading_scores(ids: Ids, scores: Vector, given: Ids, limit: int) -> Vector:
    """Return the scores of the `leaders`, for which no tie has to be broken."""
    return np.sort(scores[_contenders(ids, scores, given, limit)])[::-1][:limit].astype(float)


def _contenders(ids: Ids, scores: Vector, given: Ids, limit: int) -> Ids:
    places = _reaching(scores, nth_highest(scores, limit + len(given)))
    keep = np.ones(len(places), bool)
    keep[places_of(given, ids[places])] = False
    return places[keep]


def _best_from(graph: Taxonomy, query: Query, ids: Ids, scores: Vector, least: float) -> Ids:
    places = _reaching(scores, least)
    places = places[allowed_places(graph, query, ids[places])]
    top: Ids = places[best(graph, ids[places], scores[places], query.limit)]
    return top


def _reaching(scores: Vector, least: float) -> Ids:
    """Return the places of the scores above 0 that are at least `least`, or tie with it."""
    return (scores >= least * (1 - 2 * ROUNDING) if least > 0 else scores > 0).nonzero()[0]
