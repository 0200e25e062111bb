"""The selected part of a graph, fetched page by page in read-only transactions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from neo4j import graph
from neo4j.exceptions import ClientError

from suchlike.core.errors import InvalidRequestError
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Gateway, Rows, statement
from suchlike.loaders.readers.property_graph.origin import Selection

PAGE_ROWS = 2_000
LABELS_SHOWN = 20

Link = tuple[str, str, str, bool]  # start, type, end, and whether it has properties


@dataclass(frozen=True)
class Selected:
    """Nodes are known by their element ids. Either table may repeat a row."""

    nodes: Table  # id
    links: Table  # start, type, finish, has_properties


def select(gateway: Gateway, selection: Selection, work: Workspace) -> Selected:
    selected = Selected(
        work.empty("id VARCHAR"),
        work.empty("start VARCHAR, type VARCHAR, finish VARCHAR, has_properties BOOLEAN"),
    )
    if selection.query:
        _select_by_query(gateway, selection.query, selected)
    else:
        _select_by_labels(gateway, selection.labels, selected.nodes)
    if not len(selected.links):
        # Of a whole graph, every relationship leaves some selected node.
        incoming = selection != Selection()
        for rows in pages(gateway, "user/relationships", f"FROM {selected.nodes}", work, incoming):
            _add_links(
                selected.links,
                [
                    (it["start"], it["type"], end, it["described"])
                    for it in rows
                    for end in it["ends"]
                ],
            )
    return selected


def pages(
    gateway: Gateway, query: str, ids: str, work: Workspace, incoming: bool = False
) -> Iterator[Rows]:
    """The answers of a query file, for one page after another of the ids that `ids` selects."""
    for batch in work.batches(f"SELECT DISTINCT id FROM ({ids}) AS ids(id) ORDER BY id", PAGE_ROWS):
        yield gateway.read(query, ids=batch["id"].tolist(), incoming=incoming)


def _select_by_labels(gateway: Gateway, labels: tuple[str, ...], nodes: Table) -> None:
    known = [row["label"] for row in gateway.read("user/labels")]
    for label in labels:
        if label not in known:
            alike_first = sorted(known, key=lambda it: it.lower() != label.lower())
            raise InvalidRequestError(
                f'No node of yours has the label "{label}". The labels are: '
                f"{', '.join(alike_first[:LABELS_SHOWN]) or 'none'}.",
                parameter="label",
            )
    with gateway.reading(PAGE_ROWS) as transaction:
        records = iter(transaction.run(statement("user/ids"), labels=list(labels)))
        while page := list(islice(records, PAGE_ROWS)):
            nodes.append(id=[record[0] for record in page])


def _select_by_query(gateway: Gateway, query: str, selected: Selected) -> None:
    with gateway.reading(PAGE_ROWS) as transaction:
        try:
            # The transaction would refuse a write too, but only on reaching it.
            if transaction.run(f"EXPLAIN {query}").consume().query_type != "r":
                raise InvalidRequestError(
                    "The query would change the database. Give one that only reads, as in "
                    "MATCH path = (:Person)-->() RETURN path.",
                    parameter="query",
                )
            records = iter(transaction.run(query))
            while page := list(islice(records, PAGE_ROWS)):
                _add_returned(selected, list(_graph_parts(page)))
        except ClientError as error:
            if not (error.code or "").startswith(
                ("Neo.ClientError.Statement", "Neo.ClientError.Proc")
            ):
                raise
            # Its position would count the EXPLAIN.
            cause = (error.message or "").strip().partition("\n")[0].partition(" (line ")[0]
            raise InvalidRequestError(
                f"The query cannot be run: {cause.rstrip('.')}.", parameter="query"
            ) from None
    if not len(selected.nodes):
        raise InvalidRequestError(
            "The query returned no node, relationship or path. Return those themselves, as in "
            "MATCH (film:Movie) RETURN film.",
            parameter="query",
        )


def _graph_parts(values: Iterable[Any]) -> Iterator[graph.Node | graph.Relationship]:
    """The nodes and relationships among some values, and within their paths, lists and maps."""
    for value in values:
        if isinstance(value, graph.Node):
            yield value
        elif isinstance(value, graph.Relationship):
            yield value
            yield from _graph_parts(value.nodes)
        elif isinstance(value, graph.Path):
            yield from _graph_parts([value.start_node, *value.relationships])
        elif isinstance(value, list | tuple):
            yield from _graph_parts(value)
        elif isinstance(value, dict):
            yield from _graph_parts(value.values())


def _add_returned(selected: Selected, parts: list[graph.Node | graph.Relationship]) -> None:
    selected.nodes.append(id=list({it.element_id for it in parts if isinstance(it, graph.Node)}))
    _add_links(
        selected.links,
        [
            (it.start_node.element_id, it.type, it.end_node.element_id, len(it) > 0)
            for it in parts
            if isinstance(it, graph.Relationship)
            and it.start_node is not None
            and it.end_node is not None
        ],
    )


def _add_links(table: Table, links: list[Link]) -> None:
    if links:
        starts, types, ends, described = zip(*links, strict=True)
        table.append(start=starts, type=types, finish=ends, has_properties=np.array(described))
