"""Why two entities are related: the terms of their score, and the paths between them."""

from collections import defaultdict
from typing import Annotated, Any, cast

import numpy as np
from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, QueryTimeoutError
from suchlike.graph.lookup import ANYTHING, RELATEDNESS, find, look_up, unknown_names
from suchlike.graph.relatedness import Pair, closest_pair
from suchlike.graph.snapshot import Snapshot
from suchlike.index.kinds import CATEGORY, MENTION
from suchlike.index.reading import Described
from suchlike.questions.parameters import Limit, Measure, Name
from suchlike.results import Evidence, Path, Sentence, Step, Why
from suchlike.results.related import EvidenceKind


def why(
    graph: Snapshot,
    a: Annotated[Name, Field(description="One entity.")],
    b: Annotated[Name, Field(description="The other.")],
    *,
    limit: Limit = 10,
    paths: Annotated[int, Field(ge=0, le=limits.PATHS, description="The most paths to give.")] = 5,
    measure: Measure = "default",
) -> Why:
    """Explain how two entities are related: the evidence for their score, and paths."""
    one, other = _two_entities(graph, a, b)
    start, end = graph.describe([one, other]).values()
    pair = closest_pair(graph, one, other, measure)
    score, source, evidence = 0.0, None, []
    if pair and pair.score:
        score, source = pair.score, pair.source.name
        evidence = _evidence(graph, pair, (start, end), limit)
    try:
        found, cut_short = _paths(graph, start, end, paths) if paths else [], False
    except QueryTimeoutError:
        found, cut_short = [], True
    return Why(start.name, end.name, score, bool(pair), measure, source, evidence, found, cut_short)


def _two_entities(graph: Snapshot, a: str, b: str) -> tuple[int, int]:
    one, other = look_up(graph, [a, b], RELATEDNESS)
    if not (one and other):
        any_one, any_other = look_up(graph, [a, b])
        one, other = one or any_one, other or any_other
    if not (one and other):
        raise unknown_names(graph, find(graph, [a, b], ANYTHING), ANYTHING)
    if one.position == other.position:
        raise InvalidRequestError(f'"{a}" and "{b}" are the same entity.', parameter="b")
    return one.position, other.position


def _evidence(
    graph: Snapshot, pair: Pair, ends: tuple[Described, Described], limit: int
) -> list[Evidence]:
    source = pair.source.stored
    if not pair.kinds:
        return [Evidence(source.name, pair.score, "edge", None, [])]
    order = np.argsort(-pair.terms, kind="stable")
    best, rest = order[:limit], order[limit:]
    positions, kinds = pair.features[best].tolist(), [pair.kinds[at] for at in best]
    about = graph.describe(positions)
    # For each piece, the pages and what they mention.
    places = [
        [
            (end, about[position]) if kind == MENTION else (about[position], end)
            for end in ends
            if kind != CATEGORY
        ]
        for position, kind in zip(positions, kinds, strict=True)
    ]
    quoted = _sentences(graph, source.load, [place for own in places for place in own])
    evidence = [
        Evidence(
            name=about[position].name,
            score=score,
            kind=cast(EvidenceKind, kind.name if kind in (MENTION, CATEGORY) else "document"),
            url=about[position].url,
            sentences=[
                Sentence(page.name, entity.name, quoted[page.id, entity.id])
                for page, entity in own
                if (page.id, entity.id) in quoted
            ],
        )
        for position, kind, score, own in zip(
            positions, kinds, pair.terms[best].tolist(), places, strict=True
        )
    ]
    if len(rest):
        evidence.append(
            Evidence(f"{len(rest):,} more", float(pair.terms[rest].sum()), "rest", None, [])
        )
    return evidence


def _sentences(
    graph: Snapshot, load: int, places: list[tuple[Described, Described]]
) -> dict[tuple[int, int], str]:
    mentioned = defaultdict(list)
    for page, entity in places:
        mentioned[page].append(entity.id)
    pages = [[page.key, page.id, entities] for page, entities in mentioned.items()]
    (row,) = graph.traverse("read/sentences", load=load, pages=pages)
    return {(page, entity): sentence for page, entity, sentence in row["sentences"]}


def _paths(graph: Snapshot, start: Described, end: Described, limit: int) -> list[Path]:
    # Neo4j plans a query again for names of another length, but not for those inside a list.
    ends = {"from": "", "to": "", "nodes": [[start.key, start.id], [end.key, end.id]]}
    rows = graph.traverse("browser/paths", seconds=limits.PATH_SECONDS, limit=limit, **ends)
    names = graph.names_by_id(node["id"] for row in rows for node in row["path"].nodes)
    return [
        Path(
            [names[node["id"]] for node in row["path"].nodes],
            list(map(_step, row["path"].nodes, row["path"].relationships)),
            row["score"],
        )
        for row in rows
    ]


def _step(node: Any, edge: Any) -> Step:
    labels = {"IS_A": "is a", "MENTIONS": "links to" if edge.get("linked") else "mentions"}
    label = labels.get(edge.type) or edge["predicate"]
    return Step(edge.type, label, edge.start_node == node, edge.get("sentence"))
