"""The links that pages should have."""

import json
from typing import Annotated

import numpy as np
from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.core.names import name_key
from suchlike.graph.lookup import RELATEDNESS, find_some
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import MENTION, MISSING_LINK
from suchlike.questions.parameters import Limit, Name
from suchlike.results import MissingLink, MissingLinks
from suchlike.scoring.taxonomy import Ids


def links(
    graph: Snapshot,
    page: Annotated[
        Name | None, Field(description="One page, by its name or its path. Without it, all.")
    ] = None,
    *,
    limit: Limit = 50,
) -> MissingLinks:
    """List links that pages should have, each with its place and its target, the best first."""
    corpora = [source for source in graph.sources if MENTION in source.kinds]
    if not corpora:
        raise InvalidRequestError(
            f'Links are between pages, and the graph "{graph.name}" has no corpus.',
            parameter="graph",
        )
    wanted = None if page is None else _page(graph, corpora, page)
    found = [
        link
        for source in corpora
        if MISSING_LINK in source.kinds
        for link in _best(
            graph, source, source.having(MISSING_LINK) if wanted is None else wanted, limit
        )
    ]
    found.sort(key=lambda link: (-link.score, link.page, link.target))
    return MissingLinks(found[:limit])


def _page(graph: Snapshot, corpora: list[SourceFeatures], page: str) -> Ids:
    for source in corpora if "." in page else ():
        if "path" in source.detail_names:
            pages = source.having(MENTION)
            paths = source.details("path", pages.tolist())
            if page in paths:
                return as_ids([pages[paths.index(page)]])
    return as_ids(find_some(graph, [page], RELATEDNESS).ids)


def _best(graph: Snapshot, source: SourceFeatures, pages: Ids, limit: int) -> list[MissingLink]:
    lists = source.features(MISSING_LINK, pages)
    scores = lists.records["weight"]
    # Those that tie with the last are kept too, for their names to decide.
    least = np.sort(scores)[-limit:][:1]
    best = np.argsort(-scores, kind="stable")[: limits.RESULTS]
    best = best[scores[best] >= least]
    owners, targets = pages[lists.owners[best]].tolist(), lists.records["id"][best].tolist()
    names = graph.names_by_id([*owners, *targets])
    paths = dict(zip(names, source.details("path", list(names)), strict=True))
    stored = source.details(MISSING_LINK.name, owners)
    found = []
    for page, target, places, score in zip(owners, targets, stored, scores[best], strict=True):
        # A target that an edit has merged into another name has no place under that one.
        if place := json.loads(places).get(name_key(names[target])):
            line, text, sentence = place
            found.append(
                MissingLink(
                    names[page],
                    paths[page] or None,
                    line,
                    text,
                    sentence,
                    names[target],
                    paths[target] or None,
                    float(score),
                )
            )
    return found
