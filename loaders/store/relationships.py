"""The plain graph that Neo4j Browser shows: entities, types and their relationships."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from suchlike.cypher.errors import UnavailableError
from suchlike.cypher.gateway import Rows
from suchlike.cypher.progress import Progress
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.lease import Lease

BATCH_ROWS = 5_000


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
    with staging.db.cursor() as cursor:
        names = [column[0] for column in cursor.execute(query).description]
        while rows := cursor.fetchmany(BATCH_ROWS):
            yield dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


def write_graph(lease: Lease, staging: Staging, progress: Progress) -> dict[str, int]:
    """Write the staged source's nodes and relationships, and say how many there are of each."""
    counts = {"entities": staging.count("entities")}
    with progress.stage("Writing entities", counts["entities"]) as advance:
        for found in _entity_nodes(lease, staging):
            advance(_keep_nodes(staging, "entity_nodes", found))
        for found in _type_nodes(lease, staging):
            _keep_nodes(staging, "type_nodes", found)
    for label, edges in EDGES.items():
        if total := staging.count(edges.table):
            with progress.stage(f"Writing {label}", total) as advance:
                counts[label] = 0
                for (row,) in lease.write_each(edges.query, _edge_batches(staging, edges)):
                    counts[label] += row["written"]
                    advance(row["written"])
            if counts[label] != total:
                raise UnavailableError(
                    f'Entities of the graph "{lease.graph}" were deleted from Neo4j by hand. '
                    "Drop the sources that had them, and load those again."
                )
    staging.db.execute("DROP TABLE entity_nodes")
    return counts


def _entity_nodes(lease: Lease, staging: Staging) -> Iterator[Rows]:
    staging.db.execute("CREATE TABLE entity_nodes (id INTEGER, node VARCHAR)")
    entities = "SELECT id AS ids, key AS keys{} FROM entities JOIN ids USING (entity) WHERE {}"
    # In the order of their keys, entities fill the index from left to right.
    new = entities.format(", name AS names", "is_new ORDER BY key")
    yield from lease.write_each("write/entities", parameter_batches(staging, new))
    old = entities.format("", "NOT is_new ORDER BY key")
    yield from lease.write_each("read/entity_nodes", parameter_batches(staging, old))


def _type_nodes(lease: Lease, staging: Staging) -> Iterator[Rows]:
    staging.db.execute("CREATE TABLE type_nodes (id INTEGER, node VARCHAR)")
    query = """
        SELECT id AS ids, name AS names FROM entities JOIN ids USING (entity)
        WHERE entity IN (SELECT type FROM types UNION SELECT unnest([type, parent]) FROM subtypes)
    """
    return lease.write_each("write/types", parameter_batches(staging, query))


def _keep_nodes(staging: Staging, table: str, found: Rows) -> int:
    (row,) = found
    staging.append(table, id=np.array(row["ids"]), node=row["nodes"])
    return len(row["ids"])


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
    for batch in parameter_batches(staging, query):
        if "counts" in batch:  # a whole count is stored as an integer, which Browser shows plainly
            batch["counts"] = [int(n) if n % 1 == 0 and n < 2**53 else n for n in batch["counts"]]
        yield batch
