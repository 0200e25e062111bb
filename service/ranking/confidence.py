"""How sure it is that a suggestion belongs to the set. `docs/set-models.md` measures it."""

import math

import numpy as np

from suchlike.scoring.candidates import places_of
from suchlike.scoring.taxonomy import Ids, Query, Vector

BEST_ODDS = 2.0  # of a candidate that scores as well as the examples, if those score alike
SHORTFALL = 1.5  # the odds fall with this power of the best candidate's score over the examples'
LEAST_LOG_SCORE = -4.0  # an example is taken to score at least so much, below the best example


def confidences(query: Query, ids: Ids, scores: Vector, ranked: Vector) -> Vector:
    """The confidence for some `ranked` scores, given those of all candidates and the examples.

    The odds are in proportion to the score. They are lower for all where even the best candidate
    is no match for the examples, and where the examples do not score alike, as in no real set.
    """
    own = [math.log(it) for it in scores[places_of(query.examples, ids)].tolist() if it > 0]
    if not own or not ranked.any():
        return np.zeros(len(ranked))
    least = max(own) + LEAST_LOG_SCORE
    own = [max(it, least) for it in own] + [least] * (len(query.examples) - len(own))
    usual = sum(own) / len(own)
    unevenness = math.sqrt(sum((it - usual) ** 2 for it in own) / len(own))

    others = scores.copy()
    others[places_of(query.given, ids)] = 0
    top = float(others.max())
    shortfall = max(usual - math.log(top), 0)
    odds = ranked * (BEST_ODDS / top * math.exp(-SHORTFALL * shortfall - unevenness))
    return odds / (1 + odds)
