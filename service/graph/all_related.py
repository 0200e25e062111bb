"""Every page's most related pages, read in bulk from the lists that were stored at its load."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import InvalidRequestError
from suchlike.core.progress import Progress
from suchlike.graph.relatedness import SourceSpace, best_in, kept_apart, linked_in
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import LINKED, MENTION, NEIGHBOUR
from suchlike.index.lists import IdSet, Lists, pair_keys
from suchlike.results import AllRelated, PageList, RelatedPage
from suchlike.scoring.measures import MEASURES
from suchlike.scoring.relatedness import Scores
from suchlike.scoring.taxonomy import Ids

PAGES_PER_READ = 2_000
SCORE_DIGITS = 6  # about as many as are stored


def all_related(
    graph: Snapshot, source: str | None, limit: int, unlinked: bool, progress: Progress
) -> AllRelated:
    results = []
    for space in _spaces(graph, source):
        ids = _pages(space)
        ids = ids[graph.alphabetical(ids, len(ids))]
        numbers = ids.tolist()
        names = graph.names_by_id(numbers)
        paths, keys = (_details(space.source, name, numbers) for name in ("path", "id"))
        with progress.stage("Listing related pages", len(ids)) as advance:
            lists = _Lister(graph, space, ids, limit, unlinked).lists()
            for page, (others, scores) in zip(numbers, lists, strict=True):
                pairs = zip(others.tolist(), scores.round(SCORE_DIGITS).tolist(), strict=True)
                related = [
                    RelatedPage(names[it], paths[it], score, keys[it]) for it, score in pairs
                ]
                results.append(PageList(names[page], paths[page], related, keys[page]))
                advance(1)
    return AllRelated(results)


def _details(source: SourceFeatures, name: str, ids: list[int]) -> dict[int, str | None]:
    return {it: text or None for it, text in zip(ids, source.details(name, ids), strict=True)}


def _spaces(graph: Snapshot, name: str | None) -> list[SourceSpace]:
    """The source that is named, else every corpus, else every source that relates anything."""
    every = (SourceSpace(source, MEASURES["default"]) for source in graph.sources)
    able = [space for space in every if space.kinds or space.has_stored_lists]
    corpora = [space for space in able if MENTION in space.kinds]
    chosen = (corpora or able) if name is None else [it for it in able if it.source.name == name]
    if not chosen:
        others = ", ".join(space.source.name for space in able)
        raise InvalidRequestError(
            f'The graph "{graph.name}" has no source "{name}" that relates. These do: {others}.'
            if able
            else f'The graph "{graph.name}" has no pages, attributes or related pairs.',
            parameter="source",
        )
    return chosen


def _pages(space: SourceSpace) -> Ids:
    """Of a corpus, only what has a page: each mentions itself, and nothing else mentions."""
    kinds = [MENTION] if MENTION in space.kinds else [*space.kinds, NEIGHBOUR]
    return np.unique(np.concatenate([space.source.having(kind) for kind in kinds]))


class _Lister:
    def __init__(
        self, graph: Snapshot, space: SourceSpace, pages: Ids, limit: int, unlinked: bool
    ) -> None:
        """`pages` are in the order of their names, which breaks ties."""
        self._graph, self._space, self._pages, self._limit = graph, space, pages, limit
        self._source: SourceFeatures = space.source
        self._unlinked = unlinked and LINKED in space.source.kinds
        self._is_page = IdSet(pages)
        self._name_ranks = np.zeros(pages.max(initial=0) + 1, np.intp)
        self._name_ranks[pages] = np.arange(len(pages))

    def lists(self) -> Iterator[Scores]:
        kinds = [NEIGHBOUR, *self._space.kinds]
        for first in range(0, len(self._pages), PAGES_PER_READ):
            some = self._pages[first : first + PAGES_PER_READ]
            any_edited = self._source.is_edited(kinds, some)
            for page, stored in zip(some.tolist(), self._stored(some), strict=True):
                is_stale = any_edited and self._source.is_edited(kinds, as_ids([page]))
                # A stored list that runs short may have been cut, or there may be none.
                yield self._computed(page) if is_stale or len(stored[0]) < self._limit else stored

    def _stored(self, pages: Ids) -> Iterator[Scores]:
        lists = self._source.features(NEIGHBOUR, pages)
        owners, others, scores = lists.owners, lists.records["id"], lists.records["weight"]
        kept = self._is_page.has(others)
        if self._unlinked:
            linked = np.concatenate([_pairs(it) for it in linked_in(self._source, pages)])
            kept &= ~np.isin(_pairs(lists), linked)
        owners, others, scores = owners[kept], others[kept], scores[kept]
        bounds = owners.searchsorted(np.arange(len(pages) + 1)).tolist()
        for start, stop in pairwise(bounds):
            ids, own = others[start:stop], scores[start:stop].astype(float)
            best = np.lexsort((self._name_ranks[ids], -own))[: self._limit]
            yield ids[best], own[best]

    def _computed(self, page: int) -> Scores:
        held = as_ids([page])
        left_out = [page, *kept_apart(self._graph, [page])]
        for lists in linked_in(self._source, held) if self._unlinked else ():
            left_out += lists.records["id"].tolist()

        def wanted(ids: Ids) -> NDArray[np.bool_]:
            return self._is_page.has(ids) & ~np.isin(ids, left_out)

        return best_in(self._graph, self._space, held, self._limit, wanted)


def _pairs(lists: Lists) -> NDArray[np.int64]:
    return pair_keys(lists.owners, lists.records["id"])
