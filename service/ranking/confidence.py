"""How likely it is that a suggestion belongs to the set: a logistic regression on four signals.

`benchmarks/confidence_fit.py` fits it, and `docs/quality.md` shows how reliable it is.
"""

import math

import numpy as np

from suchlike.core.tuning import tunable, tuned
from suchlike.evidence.interface import PANELS, Evidence, Query, Scores
from suchlike.ranking.join import Run
from suchlike.ranking.selection import leading_scores
from suchlike.scoring.incidence import looked_up
from suchlike.scoring.taxonomy import Ids, Matrix, Vector

RIVALS = 50  # the best candidates, whose scores show how sharply the set ends
NO_SUPPORT = 0.01  # added to each example's support, so that it has a logarithm
COMPARED = 300  # suggestions at a time, where support comes from similarity


@tunable("confidence")
class Parameters:
    """What one unit of each signal adds to the log odds."""

    intercept: float = 0.5
    score: float = 0.8  # the score over the best candidate's
    log_score: float = 0.78
    crowding: float = -0.4  # the log of how many candidates score about as well as the best
    coverage: float = 0.45  # the mean, over the examples, of the log of their support


def confidences(query: Query, runs: list[Run], ids: Ids, scores: Vector, ranked: Ids) -> Vector:
    """Return the confidence in each of `ranked`, given the `scores` of all candidates `ids`."""
    rivals = leading_scores(ids, scores, query.given, RIVALS)
    if not (len(rivals) and len(ranked)):
        return np.zeros(len(ranked))
    p, top = tuned(Parameters), float(rivals[0])
    relative = np.minimum(looked_up(ids, scores, ranked) / top, 1)
    shared = p.intercept + p.crowding * math.log(rivals @ rivals / top**2)
    odds = np.exp(shared + p.score * relative + p.coverage * _coverage(query, runs, ranked))
    odds *= relative**p.log_score
    return odds / (1 + odds)


def _coverage(query: Query, runs: list[Run], ranked: Ids) -> Vector:
    """Return the mean log support of the examples, in the evidence that is best for each candidate.

    So a candidate that fits one example of three has little, however well it fits that one.
    """
    best = np.zeros(len(ranked))
    for run in runs:
        for evidence, own, scores in zip(run.evidence, run.queries, run.scores, strict=True):
            support = _support(evidence, own, scores, ranked)
            gains = np.log1p(np.minimum(support, 1) / NO_SUPPORT).sum(axis=0)
            np.maximum(best, gains * (own.size / query.size / len(support)), out=best)
    return best + math.log(NO_SUPPORT)


def _support(evidence: Evidence, query: Query, scores: Scores, ranked: Ids) -> Matrix:
    if scores.support:
        return scores.support(ranked)
    if not len(query.examples):  # there is only a text
        return np.maximum(looked_up(scores.ids, scores.values, ranked), 0)[None]
    sample, starts = query.examples[:PANELS], range(0, len(ranked), COMPARED)
    return np.hstack(
        [evidence.similarity(sample, ranked[at : at + COMPARED], query) for at in starts]
    )
