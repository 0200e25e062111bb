"""How likely it is that a suggestion belongs to the set: a logistic regression.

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

    intercept: float = 1.42
    log_score: float = 0.88  # the log of the score over the best candidate's
    crowding: float = -0.45  # the log of how many candidates score about as well as the best
    # Coverage is the mean, over the examples, of the log of their support for the candidate. Where
    # that support is a cosine, as for rows and texts, it has a weight and an intercept of its own.
    coverage: float = 0.49
    cosine_coverage: float = 1.7
    cosine_intercept: float = 1.47


def confidences(query: Query, runs: list[Run], ids: Ids, scores: Vector, ranked: Ids) -> Vector:
    """Return the confidence in each of `ranked`, given the `scores` of all candidates `ids`."""
    rivals = leading_scores(ids, scores, query.given, RIVALS)
    if not (len(rivals) and len(ranked)):
        return np.zeros(len(ranked))
    p, top = tuned(Parameters), float(rivals[0])
    by_cosine = [run for run in runs if not run.scores[0].support]
    others = [run for run in runs if run.scores[0].support]
    share = sum(run.weight for run in by_cosine) / (sum(run.weight for run in runs) or 1)
    log_odds = (
        p.intercept
        + p.crowding * math.log(rivals @ rivals / top**2)
        + (1 - share) * p.coverage * _coverage(query, others, ranked)
        + share * (p.cosine_intercept + p.cosine_coverage * _coverage(query, by_cosine, ranked))
    )
    relative = np.minimum(looked_up(ids, scores, ranked) / top, 1)
    odds: Vector = np.exp(log_odds) * relative**p.log_score
    return odds / (1 + odds)


def _coverage(query: Query, runs: list[Run], ranked: Ids) -> Vector | float:
    """Return the mean log support of the examples, in the evidence that is best for each candidate.

    So a candidate that fits one example of three has little, however well it fits that one.
    """
    best: Vector | float = 0.0
    for run in runs:
        for evidence, own, scores in zip(run.evidence, run.queries, run.scores, strict=True):
            support = _support(evidence, own, scores, ranked)
            gains = np.log1p(np.minimum(support, 1) / NO_SUPPORT).sum(axis=0)
            best = np.maximum(best, gains * (own.size / query.size / len(support)))
    return best + math.log(NO_SUPPORT)


def _support(evidence: Evidence, query: Query, scores: Scores, ranked: Ids) -> Matrix:
    if scores.support:
        return scores.support(ranked)
    if not len(query.examples):  # there is only a text, and its scores are cosines
        return np.maximum(looked_up(scores.ids, scores.values, ranked), 0)[None]
    sample, starts = query.examples[:PANELS], range(0, len(ranked), COMPARED)
    return np.hstack(
        [evidence.similarity(sample, ranked[at : at + COMPARED], query) for at in starts]
    )
