"""Pseudo-relevance feedback: the first answers count as further examples."""

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import Evidence, Query, Scores
from suchlike.ranking.join import Run, joined, known_part
from suchlike.scoring.candidates import places_of
from suchlike.scoring.ordering import highest
from suchlike.scoring.taxonomy import Ids, Vector

RESCORED = 2_000  # the first answers that dense evidence scores again


@tunable("feedback")
class Parameters:
    answers: int = 10
    weight: float = step(2.0, off=0.0)  # of those answers together, relative to the examples


def with_feedback(runs: list[Run], query: Query) -> list[Run]:
    """Score again, with the best candidates of the joined runs as examples of less weight."""
    p = tuned(Parameters)
    if not (p.weight and any(it.feedback(query) for run in runs for it in run.evidence)):
        return runs
    first = joined(runs, query.given)
    leading = highest(first.values, p.answers + len(query.given))
    leading = np.setdiff1d(leading, places_of(query.given, first.ids), True)[: p.answers]
    leading = leading[first.values[leading] > 0]
    if not len(leading):
        return runs
    answers, shares = first.ids[leading], first.values[leading] / first.values[leading].sum()
    among = None
    if len(first.ids) > 10 * max(RESCORED, query.limit) and query.wanted is None:
        among = np.union1d(first.ids[highest(first.values, RESCORED + query.limit)], query.given)

    def rescored(evidence: Evidence, own: Query, scores: Scores) -> Scores:
        weight = p.weight * evidence.feedback(own) * (own.weights.sum() + bool(own.text))
        return _rescored(evidence, own._replace(among=among), scores, answers, weight * shares)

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
