"""Fuse the scores of several kinds of evidence into one, for every question.

Evidence of one source whose scores are on one scale, such as the cosines of words and of links, has
the same `unit`. Those scores are simply added, and their sum is a *run*, as rank fusion calls it.
Runs are then normalised, weighed and fused.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import tunable, tuned
from suchlike.evidence.interface import RELATED, Description, Evidence, Parts, Query, Scores
from suchlike.evidence.table import evidence_for
from suchlike.index.reading import Index
from suchlike.ranking.selection import leading_scores
from suchlike.scoring.incidence import looked_up, sum_by_id, totals
from suchlike.scoring.taxonomy import Ids, Matrix, Vector

LEADERS = 10  # a run's scores are measured against the mean of its best


@tunable("join")
class Parameters:
    floor: float = 0.05  # what a run grants, on that scale, to a candidate that it does not know


class Run(NamedTuple):
    """The scores of one source's evidence of one unit."""

    evidence: list[Evidence]
    queries: list[Query]  # for each, with only the examples that it knows
    scores: list[Scores]
    weight: float


def chosen_evidence(graph: Index, query: Query) -> list[Evidence]:
    """Return the evidence for a query, without any whose aspects are all ignored."""
    return [it for it in evidence_for(graph, query) if aspect_weight(it, query)]


def aspect_weight(evidence: Evidence, query: Query) -> float:
    """Return the weight that the user gave to the heaviest of the evidence's aspects."""
    if not query.aspect_weights:
        return query.other_aspects
    return max(map(query.weight_of, evidence.aspects), default=0.0)


def runs_of(evidence: Sequence[Evidence], query: Query) -> list[Run]:
    """Score a query. A run weighs more, the more of the examples it knows."""
    groups: dict[tuple[object, str], list[tuple[Evidence, Query]]] = {}
    for it in evidence:
        if own := known_part(it, query):
            groups.setdefault((it.source, it.unit), []).append((it, own))
    runs = []
    for group in groups.values():
        members = [it for it, _ in group]
        # `among` lets evidence score only a few entities, but a run that will be normalised by its
        # best scores has to score them all.
        queries = [own._replace(among=None) if len(groups) > 1 else own for _, own in group]
        weight = max(it.weight(own) * aspect_weight(it, own) * own.size for it, own in group)
        scores = [it.scores(own) for it, own in zip(members, queries, strict=True)]
        if query.question == RELATED:
            scores = [_over_all(it, own, query) for it, own in zip(scores, queries, strict=True)]
        runs.append(Run(members, queries, scores, weight))
    return runs


def known_part(evidence: Evidence, query: Query) -> Query | None:
    """Return the query with only the examples that the evidence knows, or None if it knows none."""
    if query.text and not evidence.reads_text:
        query = query._replace(text=None)
    known = evidence.knows(query.examples)
    if np.count_nonzero(known) < len(known):
        query = query._replace(examples=query.examples[known])
    return query if len(query.examples) or query.text else None


def joined(runs: Sequence[Run], given: Ids) -> Scores:
    """Fuse runs by the weighted geometric mean of their scores, each scaled to its best ten.

    `given` are the examples and negatives, which do not count among those ten. A single run is left
    on its own scale. The parts that explain a candidate add up to its score.
    """
    sums = [_added(list(map(_with_source, run.evidence, run.scores))) for run in runs]
    if len(sums) < 2:
        return _added(sums)
    floor, whole = tuned(Parameters).floor, sum(run.weight for run in runs)
    gains = _added(
        [
            _rescaled(scores, run.weight / whole * np.log1p(_normalised(scores, given) / floor))
            for run, scores in zip(runs, sums, strict=True)
        ]
    )
    return _rescaled(gains, floor * np.expm1(gains.values))


def descriptions(evidence: Sequence[Evidence], query: Query) -> list[Description]:
    """Describe the examples, with each feature's salience weighed by its aspect."""
    found = [description for it in evidence for description in it.describe(query.examples)]
    if not query.aspect_weights:
        return found
    return [
        it._replace(salience=it.salience * weights[it.rows.columns])
        for it in found
        for weights in [
            it.aspect_weights(query) if it.aspect_weights else np.ones(len(it.features))
        ]
    ]


def similarity(evidence: Sequence[Evidence], rows: Ids, columns: Ids, query: Query) -> Matrix:
    """Return the weighted sum of each pair's similarity in all the evidence."""
    total = np.zeros((len(rows), len(columns)))
    for it in evidence:
        total += it.weight(query) * aspect_weight(it, query) * it.similarity(rows, columns, query)
    return total


def explained(scores: Scores, candidates: Ids, targets: Vector | None = None) -> list[Parts]:
    """Return the candidates' parts, scaled to add up to `targets`, or else to their scores."""
    if targets is None:
        targets = looked_up(scores.ids, scores.values, candidates)
    parts = scores.explain(candidates)
    sums = sum((totals(it.owners, it.values, len(candidates)) for it in parts), 0 * targets)
    factors = np.divide(targets, sums, out=np.ones(len(sums)), where=sums != 0)
    return [it._replace(values=it.values * factors[it.owners]) for it in parts]


def _over_all(means: Scores, own: Query, query: Query) -> Scores:
    """Turn a mean over the examples of `own` into one over all, to which the others add 0."""
    return (
        means if own.size == query.size else _rescaled(means, means.values * own.size / query.size)
    )


def _with_source(evidence: Evidence, scores: Scores) -> Scores:
    if evidence.source is None:
        return scores
    return scores._replace(
        explain=lambda ids: [it._replace(source=evidence.source) for it in scores.explain(ids)]
    )


def _normalised(scores: Scores, given: Ids) -> Vector:
    """Return the positive scores over the mean of the best candidates'."""
    values = np.maximum(scores.values, 0)
    best = leading_scores(scores.ids, values, given, LEADERS)
    normalised: Vector = values / (best.mean() if len(best) else values.max(initial=0) or 1)
    return normalised


def _rescaled(scores: Scores, values: Vector) -> Scores:
    """Give the candidates other values, which their parts then add up to."""
    return Scores(
        scores.ids, values, lambda ids: explained(scores, ids, looked_up(scores.ids, values, ids))
    )


def _added(several: list[Scores]) -> Scores:
    if len(several) == 1:
        return several[0]
    return Scores(*_sums(several), _explainer(several))


def _sums(several: list[Scores]) -> tuple[Ids, Vector]:
    """Add scores by id. Where one list has every id in its range, nothing is sorted."""
    several = sorted((it for it in several if len(it.ids)), key=lambda it: -len(it.ids))
    if not several:
        return np.zeros(0, np.intp), np.zeros(0)
    ids, values = several[0].ids, several[0].values
    is_range = ids[-1] - ids[0] == len(ids) - 1
    if all(
        it.ids is ids or (is_range and ids[0] <= it.ids[0] and it.ids[-1] <= ids[-1])
        for it in several[1:]
    ):
        values = values.copy()
        for it in several[1:]:
            values[slice(None) if it.ids is ids else it.ids - ids[0]] += it.values
        return ids, values
    return sum_by_id(
        np.concatenate([it.ids for it in several]), np.concatenate([it.values for it in several])
    )


def _explainer(several: list[Scores]) -> Callable[[Ids], list[Parts]]:
    def explain(candidates: Ids) -> list[Parts]:
        parts = []
        for scores in several:
            (scored,) = looked_up(scores.ids, scores.values, candidates).nonzero()
            if len(scored):
                own = explained(scores, candidates[scored])
                parts += [it._replace(owners=scored[it.owners]) for it in own]
        return parts

    return explain
