"""The paths between two entities."""

from functools import partial
from typing import Any, NamedTuple

from suchlike.core import limits
from suchlike.core.errors import QueryTimeoutError
from suchlike.graph.identities import identify, identities_by_id
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.kinds import DOCUMENT, NEIGHBOUR
from suchlike.index.reading import Described
from suchlike.results import Path, Step
from suchlike.results.answer import Identity


class PathSearch(NamedTuple):
    paths: list[Path]
    is_partial: bool = False  # none is listed, though there may be one
    timed_out: bool = False


def find_paths(
    graph: Snapshot, start: Described, end: Described, limit: int, *, thorough: bool
) -> PathSearch:
    """The best paths of up to three steps. If there is none, `thorough` looks among hubs too."""
    paths = _through_loaded_pairs(graph, start, end, max(limit, 1))
    # Neo4j plans a query again for names of another length, but not for those inside a list.
    nodes = [[start.key, start.id], [end.key, end.id]]
    try:
        paths += _over_relationships(graph, nodes, limit) if limit else []
        if not paths[:limit] and thorough:
            rows = graph.traverse(
                "read/joined", seconds=limits.PATH_SECONDS, live=graph.live.loads, nodes=nodes
            )
            return PathSearch([], is_partial=bool(rows or paths))
    except QueryTimeoutError:
        return PathSearch(paths[:limit], is_partial=not paths[:limit], timed_out=True)
    best = sorted(paths, key=lambda path: -path.score)[:limit]
    return PathSearch(best, is_partial=not best)


def _over_relationships(graph: Snapshot, nodes: list[Any], limit: int) -> list[Path]:
    ends = {"from": "", "to": "", "nodes": nodes}
    rows = graph.traverse("browser/paths", seconds=limits.PATH_SECONDS, limit=limit, **ends)
    about = identities_by_id(graph, (node["id"] for row in rows for node in row["path"].nodes))
    return [
        _path(
            [about[node["id"]] for node in row["path"].nodes],
            list(map(partial(_step, graph), row["path"].nodes, row["path"].relationships)),
            row["score"],
        )
        for row in rows
    ]


def _path(entities: list[Identity], steps: list[Step], score: float) -> Path:
    return Path([it.name for it in entities], steps, score, [it.ref for it in entities])


def _step(graph: Snapshot, node: Any, edge: Any) -> Step:
    labels = {"IS_A": "is a", "MENTIONS": "links to" if edge.get("linked") else "mentions"}
    label = labels.get(edge.type) or edge["predicate"]
    # The sentence of a page that was merged into this one is not this page's to quote.
    page = edge.start_node["id"]
    sentence = edge.get("sentence") if edge.get("copy_of", [page])[0] == page else None
    return Step(edge.type, label, edge.start_node == node, sentence and graph.redact(sentence))


def _through_loaded_pairs(
    graph: Snapshot, start: Described, end: Described, limit: int
) -> list[Path]:
    """Two steps over related pairs that were loaded. Those computed from a corpus are no steps."""
    one: dict[int, float] = {}
    other: dict[int, float] = {}
    for source in graph.feature_sources([start.id, end.id]):
        if NEIGHBOUR in source.kinds and DOCUMENT not in source.kinds:
            for weights, entity in (one, start), (other, end):
                for middle, weight in source.features(
                    NEIGHBOUR, as_ids([entity.id])
                ).records.tolist():
                    weights[middle] = max(weight, weights.get(middle, 0))
    heaviest = max([*one.values(), *other.values(), 1])
    scores = {it: one[it] * other[it] / heaviest**2 for it in one.keys() & other.keys()}
    middles = sorted(scores, key=lambda middle: (-scores[middle], middle))[:limit]
    steps = [Step("RELATED", "related to", True, None)] * 2
    return [
        _path(identify(graph, [start.id, middle, end.id]), steps, scores[middle])
        for middle in middles
    ]
