"""Pseudo-relevance feedback: the first answers count as further examples, of less weight."""

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import Query, Scores
from suchlike.ranking.join import Run
from suchlike.ranking.selection import leaders
from suchlike.scoring.taxonomy import Ids, Named, Vector


@tunable("feedback")
class Parameters:
    answers: int = step(20, off=0)  # how many of the first answers give feedback
    # The best answer weighs as much as an example, and any other (its score / the best)^falloff.
    # If a set has only five members, the scores drop after them, so wrong answers weigh little.
    falloff: float = step(3.0, off=0.0)


def takes_feedback(runs: list[Run]) -> bool:
    return any(scores.with_feedback for run in runs for scores in run.scores)


def with_feedback(
    names: Named, runs: list[Run], query: Query, ids: Ids, scores: Vector
) -> list[Run]:
    """Score again, with feedback from the candidates `ids` that have the best `scores`.

    `names` breaks ties between them alphabetically.
    """
    p = tuned(Parameters)
    leading = leaders(names, ids, scores, query.given, p.answers)
    if not len(leading):
        return runs
    answers, relative = ids[leading], scores[leading].astype(float) / float(scores[leading[0]])
    weights = relative**p.falloff
    if query.concept is not None:
        # The user chose a concept because the examples are ambiguous. The answers are all members
        # of it, so they are trusted more: on average, each weighs as much as an example.
        weights = relative * (len(relative) / relative.sum())

    def rescored(first: Scores) -> Scores:
        return first.with_feedback(answers, weights) if first.with_feedback else first

    return [run._replace(scores=list(map(rescored, run.scores))) for run in runs]
