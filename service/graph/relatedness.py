"""Relatedness under a measure, as the edits leave it."""

from typing import NamedTuple

import numpy as np

from suchlike.core.errors import InvalidRequestError
from suchlike.evidence.interface import Evidence, Parts
from suchlike.evidence.published import published_evidence
from suchlike.evidence.table import evidence_of
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import APART, DOCUMENT, LINKED, Kind
from suchlike.ranking.join import aspect_weight, chosen_evidence, explained, runs_of
from suchlike.ranking.related import by_precedence, most_related, relatedness
from suchlike.scoring.incidence import looked_up
from suchlike.scoring.ordering import best
from suchlike.scoring.taxonomy import RELATED, Ids, Lists, Query, Vector, all_of
from suchlike.scoring.taxonomy import Wanted as Wanted


class Nearest(NamedTuple):
    """In rank order."""

    ids: list[int]
    scores: list[float]
    sources: list[str]


class Pair(NamedTuple):
    """Some of two entities' relatedness in one source, by feature."""

    source: SourceFeatures
    kinds: list[Kind]
    features: Ids
    parts: Vector

    @property
    def score(self) -> float:
        return float(self.parts.sum())


class Relation(NamedTuple):
    """How related one entity is to another."""

    score: float
    parts: list[Parts]  # they add up to the score


def nearest(graph: Snapshot, query: Query, measure: str) -> Nearest:
    """Return the entities with the highest mean relatedness to the query's examples."""
    if apart := kept_apart(graph, query.examples.tolist()):
        query = query._replace(wanted=all_of(query.wanted, lambda ids: ~np.isin(ids, apart)))
    if measure == "default":
        evidence = by_precedence(chosen_evidence(graph, query), query)[0]
        ids, scores, sources = most_related(graph, evidence, query)
        return Nearest(ids.tolist(), scores.tolist(), sources)

    # A published measure knows one corpus, so an entity takes its highest score in any.
    highest: dict[int, tuple[float, str]] = {}
    for it in _published(graph, query, measure):
        for entity, score, source in zip(*most_related(graph, [it], query), strict=True):
            highest[int(entity)] = max(highest.get(entity, (0, "")), (float(score), source))
    ids, scores = as_ids(highest), np.array([score for score, _ in highest.values()])
    order = ids[best(graph, ids, scores, query.limit)].tolist()
    return Nearest(order, [highest[it][0] for it in order], [highest[it][1] for it in order])


def reasons_for(graph: Snapshot, query: Query, ids: Ids) -> list[Parts]:
    """Return the parts of the default scores of `ids`, which `nearest` gave for the query."""
    query = query._replace(among=np.sort(ids))
    evidence = by_precedence(chosen_evidence(graph, query), query)[0]
    return relatedness(runs_of(evidence, query), query).explain(ids) if len(ids) else []


def nearest_in(graph: Snapshot, source: SourceFeatures, query: Query) -> tuple[Ids, Vector]:
    """Return the entities that are most related to the query's examples in one source alone."""
    evidence = [it for it in evidence_of(graph, source) if RELATED in it.questions]
    evidence = [it for it in evidence if aspect_weight(it, query)]
    return most_related(graph, by_precedence(evidence, query)[0], query)[:2]


def closest_pair(
    graph: Snapshot, one: int, other: int, measure: str, settings: Query | None = None
) -> Relation | None:
    """Return the score of `other` in the list of `one`, or None if no evidence knows both.

    `settings` gives the weights of the aspects.
    """
    pair = as_ids([one, other])
    query = (settings or Query(pair))._replace(
        examples=pair[:1], question=RELATED, among=np.sort(pair)
    )
    if measure == "default":
        choices = by_precedence(chosen_evidence(graph, query), query)
    else:
        choices = [[it] for it in _published(graph, query, measure)]
    choices = [own for own in choices if any(it.knows(pair).all() for it in own)]
    if not choices:
        return None
    relations = []
    if other not in kept_apart(graph, [one]):
        for evidence in choices:
            relation = _relation(evidence, query, other)
            if not relation.score and all(it.is_fallback for it in evidence):
                # A term's list of peers is cut, so the pair may be only in the other's.
                relation = _relation(evidence, query._replace(examples=pair[1:]), one)
            relations.append(relation)
            if relation.score and measure == "default":
                break
    return max(relations, key=lambda it: it.score, default=Relation(0.0, []))


def _relation(evidence: list[Evidence], query: Query, other: int) -> Relation:
    scores, candidate = relatedness(runs_of(evidence, query), query), as_ids([other])
    (score,) = looked_up(scores.ids, scores.values, candidate).tolist()
    return Relation(score, explained(scores, candidate)) if score > 0 else Relation(0.0, [])


def _published(graph: Snapshot, query: Query, measure: str) -> list[Evidence]:
    if not any(DOCUMENT in source.kinds for source in graph.sources):
        raise InvalidRequestError(
            f'The measure "{measure}" needs a corpus, and the graph "{graph.name}" has none.',
            parameter="measure",
        )
    if query.aspect_weights or query.text:
        raise InvalidRequestError(
            f'The measure "{measure}" reads only links, and takes no aspects and no text.',
            parameter="measure",
        )
    return published_evidence(graph, query, measure)


def kept_apart(graph: Snapshot, entities: list[int]) -> list[int]:
    """Return what an edit has parted from `entities`, in this graph or before an export."""
    apart = [other for entity in entities for other in graph.rules.kept_apart.get(entity, ())]
    for source in graph.sources:
        if APART in source.kinds:
            apart += source.features(APART, as_ids(entities)).records["id"].tolist()
    return apart


def linked_with(graph: Snapshot, entities: list[int]) -> Ids:
    """Return the pages that link to `entities`, and those that their own pages link to."""
    ids = [
        lists.records["id"]
        for source, held in graph.sources_of(entities)
        if LINKED in source.kinds
        for lists in linked_in(source, held)
    ]
    return np.concatenate([as_ids([]), *ids]).astype(np.intp)


def linked_in(source: SourceFeatures, entities: Ids) -> tuple[Lists, Lists]:
    return source.features(LINKED, entities), source.holders(LINKED, entities)
