"""The plain graph that Neo4j Browser shows: entities, types and their relationships."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Advance, Progress
from suchlike.cypher.gateway import Rows
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.lease import Lease

BATCH_ROWS = 3_000


class Edges(NamedTuple):
    """How one staged table becomes relationships."""

    query: str
    table: str
    start: str
    end: str
    properties: str = ""
    start_nodes: str = "entity_nodes"
    end_nodes: str = "entity_nodes"


EDGES = {
    "isa edges": Edges("write/isa", "isa", "entity", "concept", "count AS counts"),
    "mentions": Edges(
        "write/mentions",
        "mentions",
        "page",
        "entity",
        "count AS counts, linked, sentence AS sentences",
    ),
    "related edges": Edges("write/related", "linked", "entity", "other", "weight AS weights"),
    "facts": Edges("write/facts", "facts", "entity", "other", "predicate AS predicates"),
    "types": Edges("write/has_type", "types", "entity", "type", end_nodes="type_nodes"),
    "subtypes": Edges(
        "write/subtype_of", "subtypes", "type", "parent", "", "type_nodes", "type_nodes"
    ),
}


def parameter_batches(staging: Staging, query: str) -> Iterator[dict[str, Any]]:
    """A query's result as lists, named after its columns, of a transaction's size."""
    return (
        {name: _as_list(column[start : start + BATCH_ROWS]) for name, column in part.items()}
        for part in staging.batches(query, 16 * BATCH_ROWS)
        for start in range(0, len(next(iter(part.values()))), BATCH_ROWS)
    )


def _as_list(column: NDArray[Any]) -> Any:
    """A whole number is stored as an integer, which Neo4j Browser shows plainly."""
    if column.dtype.kind != "f":
        return column.tolist()
    numbers, whole = column.astype(object), (column % 1 == 0) & (column < 2**53)
    numbers[whole] = column[whole].astype(np.int64)
    return numbers.tolist()


@contextmanager
def writing_graph(lease: Lease, staging: Staging, progress: Progress) -> Iterator[dict[str, int]]:
    """Write the staged source's nodes, and then its relationships while the block runs.

    Those keep Neo4j busy and Python idle. The block is given how many there are of each.
    """
    entities = staging.count("entities")
    with progress.stage("Writing entities", entities) as advance:
        _keep_nodes(staging, "entity_nodes", _entity_nodes(lease, staging), advance)
        _keep_nodes(staging, "type_nodes", _type_nodes(lease, staging), lambda _: None)
    counts = {label: n for label, edges in EDGES.items() if (n := staging.count(edges.table))}
    batches = {EDGES[label].query: _edge_batches(staging, EDGES[label]) for label in counts}
    staging.db.execute("DROP TABLE entity_nodes")
    abandoned = threading.Event()

    def write() -> int:
        written = 0
        for query, rest in batches.items():
            for (row,) in lease.write_each(
                query, takewhile(lambda _: not abandoned.is_set(), rest)
            ):
                written += row["written"]
                advance(row["written"])
        return written

    total = sum(counts.values())
    with progress.stage("Writing relationships", total) as advance, ThreadPoolExecutor(1) as pool:
        try:
            writing = pool.submit(write)
            yield {"entities": entities} | counts
            if writing.result() != total:
                raise UnavailableError(
                    f'Entities of the graph "{lease.graph}" were deleted from Neo4j by hand. '
                    "Drop the sources that had them, and load those again."
                )
        finally:
            abandoned.set()


def _entity_nodes(lease: Lease, staging: Staging) -> Iterator[Rows]:
    entities = "SELECT id AS ids, key AS keys{} FROM entities JOIN ids USING (entity) WHERE {}"
    # In the order of their keys, entities fill the index from left to right.
    new = entities.format(", name AS names", "is_new ORDER BY key")
    yield from lease.write_each("write/entities", parameter_batches(staging, new))
    old = entities.format("", "NOT is_new ORDER BY key")
    yield from lease.write_each("read/entity_nodes", parameter_batches(staging, old))


def _type_nodes(lease: Lease, staging: Staging) -> Iterator[Rows]:
    query = """
        SELECT id AS ids, name AS names FROM entities JOIN ids USING (entity)
        WHERE entity IN (SELECT type FROM types UNION SELECT unnest([type, parent]) FROM subtypes)
    """
    return lease.write_each("write/types", parameter_batches(staging, query))


def _keep_nodes(staging: Staging, table: str, found: Iterator[Rows], advance: Advance) -> None:
    """Make a table of the element id of each node."""
    staging.db.execute(f"CREATE TABLE {table} (id INTEGER, node VARCHAR)")
    while True:
        ids, nodes = [], []
        for (row,) in islice(found, 32):
            ids += row["ids"]
            nodes += row["nodes"]
            advance(len(row["ids"]))
        if not ids:
            return
        staging.append(table, id=np.array(ids), node=nodes)


def _edge_batches(staging: Staging, edges: Edges) -> Iterator[dict[str, Any]]:
    query = f"""
        SELECT start_node.node AS starts, end_node.node AS ends, {edges.properties}
        FROM {edges.table} AS edge
        JOIN ids AS start_id ON start_id.entity = edge.{edges.start}
        JOIN ids AS end_id ON end_id.entity = edge.{edges.end}
        JOIN {edges.start_nodes} AS start_node ON start_node.id = start_id.id
        JOIN {edges.end_nodes} AS end_node ON end_node.id = end_id.id
        ORDER BY end_id.id, start_id.id
    """
    return parameter_batches(staging, query)
