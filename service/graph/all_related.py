"""The list of every page, row or node of a source, made in bulk."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import InvalidRequestError
from suchlike.evidence.interface import RELATED, Evidence, Query
from suchlike.evidence.table import evidence_of
from suchlike.graph.kinds import instance_test, named_kinds
from suchlike.graph.relatedness import kept_apart, linked_in, nearest_in
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import APART, LINKED, MEANING, MENTION, NEIGHBOUR
from suchlike.index.lists import IdSet, Lists, pair_keys
from suchlike.scoring.taxonomy import Ids, Vector

PAGES_PER_READ = 2_000
SCORE_DIGITS = 6  # about as many as are stored

Ranked = tuple[Ids, Vector]  # one entity's list, best first


@runtime_checkable
class BulkEvidence(Protocol):
    """Evidence that scores many entities at once, just as it does each alone."""

    def nearest_lists(self, query: Query) -> Iterable[Ranked]:
        """Return each example's list of the other examples. Of equal ones, the earlier wins."""

    def first_reasons(self, query: Query, entities: Ids, others: Ids) -> list[str]:
        """Return the wording of the largest part of each pair's score."""


def rounded(scores: Vector) -> list[float]:
    return list(scores.astype(float).round(SCORE_DIGITS).tolist())


def relating_evidence(graph: Snapshot, source: SourceFeatures) -> list[Evidence]:
    return [
        it for it in evidence_of(graph, source) if RELATED in it.questions and not it.is_fallback
    ]


def bulk_evidence(graph: Snapshot, source: SourceFeatures) -> BulkEvidence | None:
    """Return the source's evidence, if that is of one kind and can score in bulk."""
    first, *others = relating_evidence(graph, source)
    return first if isinstance(first, BulkEvidence) and not others else None


def relating_sources(graph: Snapshot, name: str | None, type: str | None) -> list[SourceFeatures]:
    """Return the named source, else the corpora, else all that relate. A type may be in any."""
    able = [source for source in graph.sources if relating_evidence(graph, source)]
    corpora = [source for source in able if MENTION in source.kinds and type is None]
    chosen = (corpora or able) if name is None else [it for it in able if it.name == name]
    if not chosen:
        others = ", ".join(source.name for source in able)
        raise InvalidRequestError(
            f'The graph "{graph.name}" has no source "{name}" that relates. These do: {others}.'
            if able
            else f'The graph "{graph.name}" has no pages, attributes or related pairs.',
            parameter="source",
        )
    return chosen


def listed_entities(
    graph: Snapshot, sources: list[SourceFeatures], type: str | None
) -> list[tuple[SourceFeatures, Ids]]:
    """Return each source that has entities to list, with those entities in alphabetical order."""
    is_instance = None if type is None else instance_test(graph, named_kinds(graph, type))
    found = []
    for source in sources:
        if MENTION in source.kinds:  # only what has a page: each mentions itself
            ids = source.having(MENTION)
        else:
            kinds = {NEIGHBOUR, *(kind for kind in source.kinds if kind.relates)}
            ids = np.unique(np.concatenate([source.having(kind) for kind in kinds]))
        if len(ids := ids[is_instance(ids)] if is_instance else ids):
            found.append((source, ids[graph.alphabetical(ids, len(ids))]))
    if type is not None and not found:
        names = " or ".join(f'"{source.name}"' for source in sources)
        raise InvalidRequestError(
            f'Nothing of the type "{type}" is related to anything in {names}.', parameter="type"
        )
    return found


class Lister:
    """Lists a query's examples among each other. Their order, which is by name, breaks ties."""

    def __init__(
        self,
        graph: Snapshot,
        source: SourceFeatures,
        query: Query,
        unlinked: bool = False,
    ) -> None:
        self._graph, self._source, self._query = graph, source, query
        self._entities = entities = query.examples
        self._limit = query.limit
        self._unlinked = unlinked and LINKED in source.kinds
        self._is_listed = IdSet(entities)
        self._name_ranks = np.zeros(entities.max(initial=0) + 1, np.intp)
        self._name_ranks[entities] = np.arange(len(entities))

    def lists(self) -> Iterator[Ranked]:
        if evidence := bulk_evidence(self._graph, self._source):
            return self._in_bulk(evidence)
        # The stored lists lack meaning, and have the default weights.
        if MEANING in self._source.kinds or self._query.aspect_weights:
            return map(self._computed, self._entities.tolist())
        starts = range(0, len(self._entities), PAGES_PER_READ)
        return chain.from_iterable(
            self._from_stored(self._entities[start : start + PAGES_PER_READ]) for start in starts
        )

    def _in_bulk(self, evidence: BulkEvidence) -> Iterator[Ranked]:
        parted = set(self._graph.rules.kept_apart)
        if APART in self._source.kinds:
            parted.update(self._source.having(APART).tolist())
        lists = evidence.nearest_lists(self._query)
        for entity, ranked in zip(self._entities.tolist(), lists, strict=True):
            yield self._computed(entity) if entity in parted else ranked

    def _from_stored(self, pages: Ids) -> Iterator[Ranked]:
        source = self._source
        kinds = [NEIGHBOUR, *(k for it in relating_evidence(self._graph, source) for k in it.kinds)]
        any_edited = source.is_edited(kinds, pages)
        for page, stored in zip(pages.tolist(), self._stored(pages), strict=True):
            is_stale = any_edited and source.is_edited(kinds, as_ids([page]))
            # A stored list that runs short may have been cut, or there may be none.
            yield self._computed(page) if is_stale or len(stored[0]) < self._limit else stored

    def _stored(self, pages: Ids) -> Iterator[Ranked]:
        lists = self._source.features(NEIGHBOUR, pages)
        owners, others, scores = lists.owners, lists.records["id"], lists.records["weight"]
        kept = self._is_listed.has(others)
        if self._unlinked:
            linked = np.concatenate([_pairs(it) for it in linked_in(self._source, pages)])
            kept &= ~np.isin(_pairs(lists), linked)
        owners, others, scores = owners[kept], others[kept], scores[kept]
        bounds = owners.searchsorted(np.arange(len(pages) + 1)).tolist()
        for start, stop in pairwise(bounds):
            ids, own = others[start:stop], scores[start:stop].astype(float)
            best = np.lexsort((self._name_ranks[ids], -own))[: self._limit]
            yield ids[best], own[best]

    def _computed(self, entity: int) -> Ranked:
        left_out = [entity, *kept_apart(self._graph, [entity])]
        for lists in linked_in(self._source, as_ids([entity])) if self._unlinked else ():
            left_out += lists.records["id"].tolist()

        def wanted(ids: Ids) -> NDArray[np.bool_]:
            return self._is_listed.has(ids) & ~np.isin(ids, left_out)

        query = self._query._replace(examples=as_ids([entity]), wanted=wanted)
        return nearest_in(self._graph, self._source, query)


def _pairs(lists: Lists) -> NDArray[np.int64]:
    return pair_keys(lists.owners, lists.records["id"])
