"""Negatives: learn what tells the examples from the rejected names, and rescore by it."""

from collections.abc import Sequence

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import Evidence, Query
from suchlike.ranking.join import similarity
from suchlike.ranking.selection import leaders
from suchlike.scoring.candidates import places_of
from suchlike.scoring.taxonomy import Ids, Named, Vector

RECONSIDERED = 200  # the best candidates, which the regression is asked about


@tunable("negatives")
class Parameters:
    strength: float = step(2.0, off=0.0)  # what a prediction of 1 adds to the log of a score
    ridge: float = 0.5
    # A constant in the kernel, which gives the regression an intercept. That absorbs any imbalance
    # between the numbers of examples and negatives.
    intercept: float = step(0.3, off=0.0)


def negative_factors(
    names: Named, evidence: Sequence[Evidence], query: Query, ids: Ids, scores: Vector
) -> Vector:
    """Return what each of `scores` is multiplied by.

    Only the best candidates are judged, with ties broken by `names`. All the rest get the lowest
    factor of those, so that none of them overtakes a judged one.
    """
    leading = leaders(names, ids, scores, query.given, RECONSIDERED)
    if not len(leading):
        return np.ones(len(ids))
    predictions = _predicted_verdicts(evidence, query, ids[leading])
    verdicts = np.full(len(ids), predictions.min())
    verdicts[leading] = predictions
    verdicts[places_of(query.examples, ids)] = predictions.max()
    factors: Vector = np.exp(tuned(Parameters).strength * verdicts)
    return factors


def _predicted_verdicts(evidence: Sequence[Evidence], query: Query, candidates: Ids) -> Vector:
    """Fit a kernel ridge regression to 1 for each example and -1 for each negative."""
    p, judged = tuned(Parameters), query.given  # the examples, and then the negatives
    kernel = similarity(evidence, np.concatenate([judged, candidates]), judged, query)
    kernel = kernel / (kernel.diagonal().mean() or 1) + p.intercept
    among_judged, with_candidates = np.split(kernel, [len(judged)])
    verdicts = np.repeat([1.0, -1.0], [len(query.examples), len(query.negatives)])
    coefficients = np.linalg.solve(among_judged + p.ridge * np.eye(len(judged)), verdicts)
    predictions: Vector = with_candidates @ coefficients
    return predictions
