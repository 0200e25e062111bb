"""The selected part of a graph, fetched page by page in read-only transactions."""

import math
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from neo4j import graph
from neo4j.exceptions import ClientError

from suchlike.core.batching import in_order
from suchlike.core.errors import InvalidRequestError, UnavailableError
from suchlike.core.workspace import Column, Table, Workspace
from suchlike.cypher.gateway import Gateway, Rows, statement, with_name
from suchlike.loaders.readers.column_titles import quantity_titles
from suchlike.loaders.readers.property_graph.nodes import Node
from suchlike.loaders.readers.property_graph.origin import Selection

PAGE_ROWS = 2_000
QUERY_FAULTS = "Neo.ClientError.Statement", "Neo.ClientError.Proc"
LABELS_SHOWN = 20
WRITTEN_MARK = "suchlike"  # a property of each relationship that `related --all --write` made

# `has_more` says that the relationship has properties other than its quantity.
_LINK_COLUMNS = "start VARCHAR, type VARCHAR, finish VARCHAR, quantity DOUBLE, has_more BOOLEAN"


@dataclass(frozen=True)
class Selected:
    """Nodes are known by their element ids."""

    nodes: Table  # id, which may repeat
    links: Table  # has `_LINK_COLUMNS`, with one row for each relationship
    labels: Sequence[str]  # those that were asked for, or else all of the user's


def select(gateway: Gateway, selection: Selection, work: Workspace) -> Selected:
    known = [row["label"] for row in gateway.read("user/labels")]
    selected = Selected(
        work.empty("id VARCHAR"), work.empty(_LINK_COLUMNS), selection.labels or known
    )
    quantities = quantity_titles(row["key"] for row in gateway.read("user/property_keys"))
    if selection.query:
        _select_by_query(gateway, selection.query, quantities, selected)
    else:
        _check_labels(selection.labels, known)
        for page in labelled_ids(gateway, selection.labels):
            selected.nodes.append(id=page)
    if not len(selected.links):
        _add_outgoing(selected, gateway, quantities)
        if selection != Selection():  # of a whole graph, every relationship leaves a selected node
            _add_incoming(selected, gateway, selection.labels)
    return selected


def labelled_ids(gateway: Gateway, labels: Sequence[str]) -> Iterator[list[str]]:
    """Pages of the ids of the nodes with any of `labels` or, given none, of all the user's."""
    queries = [with_name("user/labelled", "Label", label) for label in labels] or ["user/ids"]
    for query in queries:
        for page in gateway.pages(statement(query), PAGE_ROWS):
            yield [record[0] for record in page]


def id_pages(ids: str, work: Workspace) -> Iterator[list[str]]:
    """The different element ids that the query `ids` selects, a page at a time."""
    query = f"SELECT DISTINCT id FROM ({ids}) AS ids(id) ORDER BY id"
    return (batch["id"].tolist() for batch in work.batches(query, PAGE_ROWS))


def node_pages(gateway: Gateway, pages: Iterable[list[str]]) -> Iterator[list[Node]]:
    """The user's nodes among those with the element ids of each page."""
    for rows in _answers(gateway, "user/nodes", pages):
        yield [Node(**row) for row in rows]


def _answers(
    gateway: Gateway, query: str, pages: Iterable[list[str]], **parameters: Any
) -> Iterator[Rows]:
    """The rows of a query file for each page of ids. Neo4j works on one while the last is used.

    The query collects its rows into one record, as the driver takes long over each record.
    """
    with ThreadPoolExecutor(1) as pool:
        futures = (pool.submit(gateway.read, query, ids=ids, **parameters) for ids in pages)
        for (record,) in in_order(futures, ahead=2):
            yield record["rows"]


def _check_labels(labels: Sequence[str], known: Sequence[str]) -> None:
    for label in labels:
        if label not in known:
            alike_first = sorted(known, key=lambda it: it.lower() != label.lower())
            raise InvalidRequestError(
                f'No node of yours has the label "{label}". The labels are: '
                f"{', '.join(alike_first[:LABELS_SHOWN]) or 'none'}.",
                parameter="label",
            )


def _add_outgoing(selected: Selected, gateway: Gateway, quantities: list[str]) -> None:
    pages = id_pages(f"FROM {selected.nodes}", selected.nodes.work)
    for rows in _answers(gateway, "user/outgoing", pages, quantities=quantities):
        _add_links(selected.links, rows, own_end="start", other_end="finish")


def _add_incoming(selected: Selected, gateway: Gateway, labels: Sequence[str]) -> None:
    work = selected.nodes.work
    pages, incoming = id_pages(f"FROM {selected.nodes}", work), work.empty(_LINK_COLUMNS)
    for rows in _answers(gateway, "user/incoming", pages, labels=list(labels)):
        _add_links(incoming, rows, own_end="finish", other_end="start")
    selected.links.insert(f"FROM {incoming} ANTI JOIN {selected.nodes} ON id = start")
    incoming.drop()


def _add_links(links: Table, rows: Rows, own_end: str, other_end: str) -> None:
    """Add rows that each hold one node's relationships of one type."""
    sizes = np.array([len(row["others"]) for row in rows], np.intp)
    quantities = (row.get("quantities") or [None] * len(row["others"]) for row in rows)
    has_more = [len(row["keys"]) > bool(row.get("quantities")) for row in rows]
    ends: dict[str, Column] = {
        own_end: np.array([row["id"] for row in rows], object).repeat(sizes),
        other_end: [other for row in rows for other in row["others"]],
    }
    links.append(
        type=np.array([row["type"] for row in rows], object).repeat(sizes),
        quantity=np.array([_number(it) for own in quantities for it in own], float),
        has_more=np.array(has_more, bool).repeat(sizes),
        **ends,
    )


def _number(value: Any) -> float:
    """A quantity, or NaN. `LOAD CSV` leaves numbers as text."""
    try:
        return math.nan if value is None else float(value)
    except (TypeError, ValueError):
        return math.nan


def _select_by_query(
    gateway: Gateway, query: str, quantities: list[str], selected: Selected
) -> None:
    returned = selected.nodes.work.empty(f"id VARCHAR, {_LINK_COLUMNS}")
    try:
        # Read access would refuse a write too, but only on reaching it.
        if not gateway.only_reads(query):
            raise InvalidRequestError(
                "The query would change the database. Give one that only reads, as in "
                "MATCH path = (:Person)-->() RETURN path.",
                parameter="query",
            )
        for page in gateway.pages(query, PAGE_ROWS):
            parts = list(_graph_parts(page))
            nodes = {it.element_id for it in parts if isinstance(it, graph.Node)}
            selected.nodes.append(id=list(nodes))
            _add_returned_links(returned, parts, quantities)
    except UnavailableError as failure:
        error = failure.__cause__
        if not isinstance(error, ClientError) or not (error.code or "").startswith(QUERY_FAULTS):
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
    selected.links.insert(f"SELECT DISTINCT ON (id) * EXCLUDE (id) FROM {returned}")
    returned.drop()


def _graph_parts(values: Iterable[Any]) -> Iterator[graph.Node | graph.Relationship]:
    """The nodes and relationships among `values`, and within their paths, lists and maps."""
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


def _add_returned_links(
    links: Table, parts: list[graph.Node | graph.Relationship], quantities: list[str]
) -> None:
    rows = []
    for link in parts:
        if isinstance(link, graph.Relationship) and WRITTEN_MARK not in link:
            start, finish = (node.element_id for node in link.nodes if node is not None)
            quantity = next((link[key] for key in quantities if key in link), None)
            has_more = len(link) > (quantity is not None)
            rows.append((link.element_id, start, link.type, finish, _number(quantity), has_more))
    if rows:
        ids, starts, types, finishes, numbers, have_more = zip(*rows, strict=True)
        links.append(
            id=ids,
            start=starts,
            type=types,
            finish=finishes,
            quantity=np.array(numbers),
            has_more=np.array(have_more),
        )
