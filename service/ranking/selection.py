"""Pick the answers from scored candidates."""

import numpy as np

from suchlike.scoring.candidates import allowed_places
from suchlike.scoring.ordering import ROUNDING, best, highest
from suchlike.scoring.taxonomy import Ids, Query, Taxonomy, Vector

FEW = 20_000  # up to so many candidates, all are tested at once for whether they are wanted


def top_places(graph: Taxonomy, query: Query, ids: Ids, scores: Vector) -> Ids:
    """Return the places of the best candidates that the query allows, in rank order."""
    if len(ids) > FEW:
        depth = 4 * (query.limit + len(query.given))
        least = float(scores[highest(scores, depth)[-1]])
        top = _best_from(graph, query, ids, scores, max(least, 0) * (1 - 2 * ROUNDING))
        if len(top) == query.limit and scores[top[-1]] >= least:
            return top
    return _best_from(graph, query, ids, scores, 0)


def leaders(ids: Ids, scores: Vector, given: Ids, limit: int) -> Ids:
    """Return the places of the highest scores above 0, best first, skipping the `given` ids."""
    skipped = set(given.tolist())
    places = highest(scores, limit + len(given))
    places = places[[it not in skipped for it in ids[places].tolist()]][:limit]
    return places[scores[places] > 0]


def _best_from(graph: Taxonomy, query: Query, ids: Ids, scores: Vector, floor: float) -> Ids:
    """Rank the allowed candidates whose scores are above `floor`."""
    (places,) = (scores > np.float64(floor)).nonzero()
    places = places[allowed_places(graph, query, ids[places])]
    top: Ids = places[best(graph, ids[places], scores[places], query.limit)]
    return top
