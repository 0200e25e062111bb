"""Lists of look-alikes, written as relationships into the database that a source came from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from typing import NamedTuple

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import SuchlikeError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.cypher.gateway import Gateway, Run, statement, with_name
from suchlike.index.identifiers import Identifier
from suchlike.loaders.readers.property_graph.fetching import PAGE_ROWS, labelled_ids, node_pages
from suchlike.loaders.readers.property_graph.nodes import NO_LABEL, KeyProperties

# A transaction holds its changes in the server's heap, at about 1 kB for each relationship.
TRANSACTION_RELATIONSHIPS = 250_000
STATEMENT_RELATIONSHIPS = 10_000


class NodeList(NamedTuple):
    """One node's look-alikes. Nodes are given by their present element ids."""

    node: str
    others: Sequence[str] = ()
    scores: Sequence[float] = ()
    reasons: Sequence[str] = ()


def present_nodes(
    gateway: Gateway,
    id_properties: KeyProperties,
    identifiers: Sequence[Identifier],
    names: Sequence[Iterable[str]],
) -> list[str | None]:
    """Return the element id that each loaded node has now, or None if the node is gone.

    Neo4j reuses the element id of a deleted node. So a node that has no key of the user's is the
    same node only if it still has one of its `names`.
    """
    by_key: dict[tuple[str, str], str | None] = {}
    for label in {it.table for it in identifiers if it.table}:
        pages = labelled_ids(gateway, [] if label == NO_LABEL else [label])
        for node in chain.from_iterable(node_pages(gateway, pages)):
            if (key := node.user_key(id_properties)) and label in (node.labels or [NO_LABEL]):
                is_repeated = (label, key.text) in by_key
                by_key[label, key.text] = None if is_repeated else node.id
    unkeyed = {it.text: own for it, own in zip(identifiers, names, strict=True) if not it.table}
    pages = runs_of_size(unkeyed, lambda _: 1, PAGE_ROWS)
    for node in chain.from_iterable(node_pages(gateway, pages)):
        now = {name_key(it.text) for it in (node.name(), node.fallback_name()) if it}
        if not now.isdisjoint(map(name_key, unkeyed[node.id])):
            by_key["", node.id] = node.id
    return [by_key.get((it.table, it.text)) for it in identifiers]


class ListWriter:
    """Writes one relationship. `mark` says on each which graph and source it is from."""

    def __init__(self, gateway: Gateway, relationship: str, mark: str) -> None:
        self._gateway, self._mark, self._now = gateway, mark, datetime.now(UTC)
        self._add, self._delete, self._listed = (
            with_name(f"user/{query}", "NAME", relationship)
            for query in ("add_lists", "delete_lists", "listed")
        )

    def replace(self, lists: list[NodeList], label: str | None, progress: Progress) -> Counter[str]:
        """Replace the lists of the nodes with `label`, or of all. Count "written" and "deleted".

        A node's list is replaced within one transaction, and so are all lists unless they are many.
        """
        lists = lists + [NodeList(node) for node in self._dropped(lists, label)]
        counts, done = Counter[str](), 0
        with progress.stage("Writing lists", len(lists)) as advance:
            for part in _runs(lists, TRANSACTION_RELATIONSHIPS):
                try:
                    counts += self._gateway.transaction(partial(self._replace_part, part))
                except SuchlikeError as error:
                    error.add_sentence(
                        "Each node has its old list or its new one: run this again."
                        if done or error.details.get("unreachable")
                        else "Nothing was written."
                    )
                    raise
                done += len(part)
                advance(len(part))
        return counts

    def _dropped(self, lists: list[NodeList], label: str | None) -> list[str]:
        """The nodes that have a list from an earlier run, and get none now."""
        renewed = {it.node for it in lists}
        pages = self._gateway.pages(statement(self._listed), PAGE_ROWS, mark=self._mark)
        return [
            node
            for node, labels in chain.from_iterable(pages)
            if node not in renewed and (label is None or name_key(label) in map(name_key, labels))
        ]

    def _replace_part(self, lists: list[NodeList], run: Run) -> Counter[str]:
        counts = Counter[str]()
        for part in _runs(lists, STATEMENT_RELATIONSHIPS):
            columns = {
                "starts": [it.node for it in part for _ in it.others],
                "ends": [other for it in part for other in it.others],
                "scores": [score for it in part for score in it.scores],
                "reasons": [reason for it in part for reason in it.reasons],
            }
            counts.update(*run(self._add, mark=self._mark, now=self._now, **columns))
        # Adding has locked the nodes, so this also finds what a run beside this one has added.
        for part in _runs(lists, STATEMENT_RELATIONSHIPS):
            counts.update(*run(self._delete, ids=[it.node for it in part], now=self._now))
        return counts


def _runs(lists: list[NodeList], relationships: int) -> Iterator[list[NodeList]]:
    return runs_of_size(lists, lambda it: len(it.others) or 1, relationships)
