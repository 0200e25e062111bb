"""The links that pages should have."""

import json
from collections import defaultdict
from typing import Annotated

import numpy as np
from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.graph.lookup import RELATEDNESS, find_some
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.graph.staleness import changed_files
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import MENTION, MISSING_LINK
from suchlike.index.version import StoredSource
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
    report = Report()
    found = links_by_source(graph, page, limit, report)
    best = sorted((link for own in found.values() for link in own), key=_rank)
    return MissingLinks(best, report.lines(), stale=graph.staleness.now())


def links_by_source(
    graph: Snapshot, page: str | None, limit: int, report: Report
) -> dict[str, list[MissingLink]]:
    """The best `limit` links of the graph, under the names of their sources."""
    corpora = [source for source in graph.sources if MENTION in source.kinds]
    if not corpora:
        raise InvalidRequestError(
            f'Links are between pages, and the graph "{graph.name}" has no corpus.',
            parameter="graph",
        )
    wanted = None if page is None else _page(graph, corpora, page)
    stored = {source.name: source for source in graph.live.sources}
    found = []
    for source in corpora:
        if MISSING_LINK in source.kinds:
            pages = source.having(MISSING_LINK) if wanted is None else wanted
            pages = _unchanged(source, stored[source.name], pages, report)
            found += [(link, source.name) for link in _best(graph, source, pages, limit)]
    by_source = defaultdict(list)
    for link, name in sorted(found, key=lambda it: _rank(it[0]))[:limit]:
        by_source[name].append(link)
    return by_source


def _rank(link: MissingLink) -> tuple[float, str, str]:
    return -link.score, link.page, link.target


def _unchanged(source: SourceFeatures, stored: StoredSource, pages: Ids, report: Report) -> Ids:
    """Leave out the pages whose files have changed: they may have the link by now."""
    paths, digests = (source.details(name, pages.tolist()) for name in ("path", "digest"))
    changed = changed_files(
        stored, {path: it for path, it in zip(paths, digests, strict=True) if it}
    )
    for path in changed:
        report.count("Pages that have changed since the load were left out", path)
    return pages[~np.isin(paths, changed)] if changed else pages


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
