"""A graph's real nodes and relationships, read back from Neo4j into tables."""

from typing import Any, NamedTuple

import numpy as np

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Gateway
from suchlike.store.relationships import RELATIONSHIPS

PAGE_ENTITIES = 10_000
BY_HAND = -1  # in place of the stamp of a relationship that has none

_ENTITY_COLUMNS = {"id": "INTEGER", "key": "VARCHAR", "name": "VARCHAR", "stranded": "BOOLEAN"}
_EDGE_COLUMNS = {
    "type": "VARCHAR",  # what it was, if it is struck out
    "load": "BIGINT",
    "start": "INTEGER",
    "stop": "INTEGER",
    "amount": "DOUBLE",
    "text": "VARCHAR",
    "linked": "BOOLEAN",
    "struck": "BOOLEAN",
    "copied": "BOOLEAN",
}
# The columns of each of a source's tables, from those of the edges.
_AS_STAGED = {
    "isa": "start AS entity, stop AS concept, amount AS count",
    "related": "start AS entity, stop AS other, amount AS weight",
    "mentions": "start AS page, stop AS entity, amount::INTEGER AS count, linked,"
    " nullif(text, '') AS sentence",
    "facts": "start AS entity, stop AS other, text AS predicate",
    "types": "start AS entity, stop AS type",
    "subtypes": "start AS type, stop AS parent",
}


class PlainGraph(NamedTuple):
    entities: Table
    edges: Table

    def written(self, name: str, *loads: int) -> Table:
        """One table of a source, as its relationships have it before any edit."""
        return self.edges.work.table(
            f"""
            SELECT {_AS_STAGED[name]} FROM {self.edges} AS edge
            WHERE edge.type = '{RELATIONSHIPS[name].type}' AND NOT copied
              AND load IN (SELECT unnest({list(loads)}::BIGINT[]))
            """
        )


def read_plain_graph(
    gateway: Gateway, graph: str, work: Workspace, progress: Progress
) -> PlainGraph:
    entities, edges = (
        work.empty(", ".join(f"{name} {kind}" for name, kind in columns.items()))
        for columns in (_ENTITY_COLUMNS, _EDGE_COLUMNS)
    )
    with progress.stage("Reading nodes and relationships") as advance:
        after = ""
        while last := gateway.read("read/key_page", after=after, limit=PAGE_ENTITIES)[0]["last"]:
            (page,) = gateway.read("read/entity_page", graph=graph, after=after, last=last)
            _append(entities, _ENTITY_COLUMNS, page["entities"])
            _append(edges, _EDGE_COLUMNS, page["edges"])
            advance(len(page["entities"]))
            after = last
        _append(edges, _EDGE_COLUMNS, gateway.read("read/subtypes", graph=graph)[0]["edges"])
    return PlainGraph(entities, edges)


def _append(table: Table, columns: dict[str, str], rows: list[list[Any]]) -> None:
    found = zip(columns.items(), zip(*rows, strict=True), strict=False)
    table.append(**{name: it if kind == "VARCHAR" else np.array(it) for (name, kind), it in found})
