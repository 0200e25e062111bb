"""Pseudo-relevance feedback: the first answers count as further examples."""

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import Evidence, Query, Scores
from suchlike.ranking.join import Run, known_part
from suchlike.ranking.selection import leaders
from suchlike.scoring.ordering import highest
from suchlike.scoring.taxonomy import Ids, Vector

RESCORED = 2_000  # the first answers that dense evidence scores again


@tunable("feedback")
class Parameters:
    answers: int = 20
    weight: float = step(1.0, off=0.0)  # of the best answer, where an example weighs 1
    # Another answer weighs less by this power of its score, so that a small set takes little
    # feedback from the names past its end.
    falloff: float = step(3.0, off=0.0)


def takes_feedback(runs: list[Run], query: Query) -> bool:
    return any(it.feedback(query) for run in runs for it in run.evidence)


def with_feedback(runs: list[Run], query: Query, ids: Ids, scores: Vector) -> list[Run]:
    """Score again, with the best of the candidates `ids` as further examples of less weight."""
    p = tuned(Parameters)
    leading = leaders(ids, scores, query.given, p.answers)
    if not (p.weight and len(leading)):
        return runs
    # The members of a chosen sense are safe to learn from, so their weights fall more slowly.
    falloff = p.falloff if query.concept is None else 1
    answers, weights = ids[leading], (scores[leading] / scores[leading[0]]) ** falloff
    among = None
    if len(ids) > 10 * max(RESCORED, query.limit) and query.wanted is None:
        among = np.union1d(ids[highest(scores, RESCORED + query.limit)], query.given)

    def rescored(evidence: Evidence, own: Query, first: Scores) -> Scores:
        weight = p.weight * evidence.feedback(own)
        return _rescored(evidence, own._replace(among=among), first, answers, weight * weights)

    return [
        run._replace(scores=list(map(rescored, run.evidence, run.queries, run.scores)))
        for run in runs
    ]


def _rescored(
    evidence: Evidence, query: Query, first: Scores, answers: Ids, weights: Vector
) -> Scores:
    if not weights.any():
        return first
    if first.with_feedback:
        return first.with_feedback(answers, weights)
    query = query._replace(
        examples=np.append(query.examples, answers),
        example_weights=np.append(query.weights, weights),
    )
    return evidence.scores(known_part(evidence, query) or query)
