"""The plain graph that Neo4j Browser shows: entities, types and their relationships."""

import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Advance, Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Rows
from suchlike.store.lease import Lease
from suchlike.store.staged import ENTITY_COLUMNS, StagedSource

BATCH_ROWS = 3_000
# A relationship is slow to write, and only Neo4j Browser reads those of computed neighbours.
RELATED_PER_ENTITY = 10  # as many as `custom.suchlike.related` gives by default


class Relationship(NamedTuple):
    """How one table of a source becomes relationships."""

    type: str
    label: str  # what a summary calls them
    query: str
    properties: str = ""
    from_type: bool = False
    to_type: bool = False


RELATIONSHIPS = {
    "isa": Relationship("IS_A", "isa edges", "write/isa", "count AS counts"),
    "mentions": Relationship(
        "MENTIONS", "mentions", "write/mentions", "count AS counts, linked, sentence AS sentences"
    ),
    "related": Relationship("RELATED", "related edges", "write/related", "weight AS weights"),
    "facts": Relationship("FACT", "facts", "write/facts", "predicate AS predicates"),
    "types": Relationship("HAS_TYPE", "types", "write/has_type", to_type=True),
    "subtypes": Relationship("SUBTYPE_OF", "subtypes", "write/subtype_of", "", True, True),
}


def best_related(related: Table) -> Table:
    """The computed neighbours that become relationships."""
    best = "row_number() OVER (PARTITION BY entity ORDER BY weight DESC, other)"
    return related.work.table(f"FROM {related} QUALIFY {best} <= {RELATED_PER_ENTITY}")


def relationship_tables(source: StagedSource) -> dict[str, Table]:
    """Those of a source's tables that become relationships, and have rows."""
    tables = {name: getattr(source, name) for name in RELATIONSHIPS}
    return {name: table for name, table in tables.items() if table is not None and len(table)}


def parameter_batches(work: Workspace, query: str) -> Iterator[dict[str, Any]]:
    """A query's result as lists, named after its columns, of a transaction's size."""
    return (
        {name: _as_list(column[start : start + BATCH_ROWS]) for name, column in part.items()}
        for part in work.batches(query, 16 * BATCH_ROWS)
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
def writing_graph(
    lease: Lease, entities: Table, tables: Mapping[str, Table], progress: Progress
) -> Iterator[None]:
    """Write a ledger's entities, and then some `relationship_tables` while the block runs.

    Those keep Neo4j busy and Python idle.
    """
    work = entities.work
    with progress.stage("Writing entities", len(entities)) as advance:
        entity_nodes = node_table(work, _entity_nodes(lease, entities), advance)
        type_nodes = node_table(work, _type_nodes(lease, entities, tables))
    batches = {
        RELATIONSHIPS[name].query: _edge_batches(name, table, entity_nodes, type_nodes)
        for name, table in tables.items()
    }
    entity_nodes.drop()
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

    total = sum(map(len, tables.values()))
    with progress.stage("Writing relationships", total) as advance, ThreadPoolExecutor(1) as pool:
        try:
            writing = pool.submit(write)
            yield
            if writing.result() != total:
                raise UnavailableError(
                    f'Entities of the graph "{lease.graph}" were deleted from Neo4j by hand. '
                    "Run `suchlike db reindex`, and then load again."
                )
        finally:
            abandoned.set()


def _entity_nodes(lease: Lease, entities: Table) -> Iterator[Rows]:
    # In the order of their keys, entities fill the index from left to right.
    columns, work = "SELECT id AS ids, key AS keys", entities.work
    new = f"{columns}, name AS names FROM {entities} WHERE NOT shared ORDER BY id"
    old = f"{columns} FROM {entities} WHERE shared ORDER BY key"
    return chain(
        lease.write_each("write/entities", parameter_batches(work, new)),
        lease.write_each("read/entity_nodes", parameter_batches(work, old)),
    )


def _type_nodes(lease: Lease, entities: Table, tables: Mapping[str, Table]) -> Iterator[Rows]:
    ends = {"types": "type", "subtypes": "unnest([type, parent])"}
    types = [f"SELECT {end} FROM {tables[name]}" for name, end in ends.items() if name in tables]
    if not types:
        return iter([])
    query = f"SELECT id AS ids, name AS names FROM {entities} WHERE id IN ({' UNION '.join(types)})"
    return lease.write_each("write/types", parameter_batches(entities.work, query))


def node_table(work: Workspace, found: Iterator[Rows], advance: Advance = lambda _: None) -> Table:
    """A table (id, node) of the element ids that some queries gave."""
    table = work.empty("id INTEGER, node VARCHAR")
    while some := [row for (row,) in islice(found, 32)]:
        ids = np.array([entity for row in some for entity in row["ids"]])
        table.append(id=ids, node=[node for row in some for node in row["nodes"]])
        advance(len(ids))
    return table


def _edge_batches(
    name: str, edges: Table, entity_nodes: Table, type_nodes: Table
) -> Iterator[dict[str, Any]]:
    relationship, (start, end) = RELATIONSHIPS[name], ENTITY_COLUMNS[name]
    query = f"""
        SELECT start_node.node AS starts, end_node.node AS ends, {relationship.properties}
        FROM {edges} AS edge
        JOIN {type_nodes if relationship.from_type else entity_nodes} AS start_node
          ON start_node.id = edge.{start}
        JOIN {type_nodes if relationship.to_type else entity_nodes} AS end_node
          ON end_node.id = edge.{end}
        ORDER BY end_node.id, start_node.id
    """
    return parameter_batches(edges.work, query)
