"""`related --all`: the list of every page, row or node."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suchlike.core.progress import Progress
from suchlike.graph.all_related import Lister, listed_entities, relating_sources, rounded
from suchlike.graph.snapshot import Snapshot
from suchlike.index.features import SourceFeatures
from suchlike.index.identifiers import ID, PATH, TABLE
from suchlike.questions.aspects import with_aspects
from suchlike.results import AllRelated, PageList, RelatedPage
from suchlike.scoring.taxonomy import RELATED, Ids, Query


class ListsRequest(NamedTuple):
    source: str | None
    type: str | None
    limit: int
    by: Sequence[str]
    ignore: Sequence[str]
    unlinked: bool

    def query(self, graph: Snapshot, entities: Ids) -> Query:
        """Return the query of `entities`, after checking that its aspects can compare them."""
        query = Query(entities, limit=self.limit, question=RELATED)
        return with_aspects(graph, query, self.by, self.ignore)


def all_related(graph: Snapshot, request: ListsRequest, progress: Progress) -> AllRelated:
    sources = relating_sources(graph, request.source, request.type)
    listed, results = listed_entities(graph, sources, request.type), []
    query = request.query(graph, np.concatenate([np.zeros(0, np.intp), *(it for _, it in listed)]))
    for source, ids in listed:
        numbers = ids.tolist()
        names = graph.names_by_id(numbers)
        paths, keys, tables = (_details(source, name, numbers) for name in (PATH, ID, TABLE))
        with progress.stage("Making lists", len(ids)) as advance:
            lists = Lister(graph, source, query._replace(examples=ids), request.unlinked).lists()
            for page, (others, scores) in zip(numbers, lists, strict=True):
                pairs = zip(others.tolist(), rounded(scores), strict=True)
                related = [
                    RelatedPage(names[it], paths[it], score, keys[it], tables[it])
                    for it, score in pairs
                ]
                results.append(
                    PageList(names[page], paths[page], related, keys[page], tables[page])
                )
                advance(1)
    return AllRelated(results)


def _details(source: SourceFeatures, name: str, ids: list[int]) -> dict[int, str | None]:
    return {it: text or None for it, text in zip(ids, source.details(name, ids), strict=True)}
