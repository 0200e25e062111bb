"""The default model of `suggest`. `docs/set-models.md` gives the method."""

import numpy as np

from suchlike.evidence.interface import PANELS, Evidence, Query, Scores
from suchlike.evidence.table import concepts_of
from suchlike.index.reading import Index
from suchlike.ranking.confidence import confidences
from suchlike.ranking.feedback import takes_feedback, with_feedback
from suchlike.ranking.join import Run, chosen_evidence, joined, runs_of
from suchlike.ranking.negatives import negative_factors
from suchlike.ranking.selection import top_places
from suchlike.ranking.senses import sense_factors
from suchlike.scoring.ranking import Ranking, ranking_of
from suchlike.scoring.taxonomy import Ids, Vector


def default(graph: Index, query: Query) -> Ranking:
    """Rank the entities that are like the examples, in all the evidence that knows them."""
    voters = query.examples
    if query.guide is not None and query.guide not in query.given:
        voters = np.append(voters, query.guide)
    if len(voters) > PANELS:  # so that their order does not decide who votes with whom
        voters = voters[graph.alphabetical(voters, len(voters))]
    asked = query._replace(examples=voters)
    evidence = chosen_evidence(graph, asked)
    runs = runs_of(evidence, asked)
    scores = _steered(graph, evidence, query, joined(runs, query.given))
    if takes_feedback(runs):
        values = scores.values
        if query.concept is not None:  # only its purest members can tell what a sense is
            values = values * sense_factors(graph, query.concept, scores.ids) ** 2
        runs = with_feedback(graph, runs, asked, scores.ids, values)
        scores = _steered(graph, evidence, query, joined(runs, query.given))
    ids, values = scores.ids, scores.values

    ranking = _best_of(graph, query, scores)
    ranking = ranking._replace(confidences=confidences(asked, runs, ids, values, ranking.ids))
    if len(ranking.ids) < query.limit and any(it.further for run in runs for it in run.scores):
        rest = query._replace(limit=query.limit - len(ranking.ids))
        lowest = float(values.min(where=values > 0, initial=values.max(initial=0) or 1))
        return ranking.followed_by(_further(graph, rest, runs, ids, lowest))
    return ranking


def confidences_in(graph: Index, query: Query, suggested: Ids) -> Vector:
    """Return the default's confidence in what another model suggests, from the taxonomy alone."""
    runs = runs_of(concepts_of(graph), query)
    return confidences(query, runs, *joined(runs, query.given)[:2], suggested)


def _steered(graph: Index, evidence: list[Evidence], query: Query, scores: Scores) -> Scores:
    """Return the scores as a chosen sense and the negatives change them."""
    ids, values = scores.ids, scores.values
    if query.concept is not None:
        values = values * sense_factors(graph, query.concept, ids)
    if len(query.negatives):
        values = values * negative_factors(graph, evidence, query, ids, values)
    return scores._replace(values=values)


def _best_of(graph: Index, query: Query, scores: Scores) -> Ranking:
    top = top_places(graph, query, scores.ids, scores.values)
    ids = scores.ids[top]
    reasons = scores.explain(ids) if query.explained and len(ids) else []
    return ranking_of(ids, scores.values[top].astype(float), reasons)


def _further(graph: Index, query: Query, runs: list[Run], seen: Ids, ceiling: float) -> Ranking:
    """Rank the candidates that only weaker features reach, scaled to come below all others."""
    weaker = [
        Run([evidence], [], [scores.further()], run.weight)
        for run in runs
        for evidence, scores in zip(run.evidence, run.scores, strict=True)
        if scores.further
    ]
    ids, values, explain, *_ = joined(weaker, query.given)
    unseen = np.isin(ids, seen, assume_unique=True, invert=True)
    values = values * (ceiling / values.max() / 2)
    return _best_of(graph, query, Scores(ids[unseen], values[unseen], explain))
