"""One version of a graph: its packed tables, and the queries that see only its live loads."""

import threading
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from suchlike.core.errors import UnknownGraphError
from suchlike.core.names import name_key
from suchlike.cypher.format import FIELD
from suchlike.cypher.gateway import Gateway, Rows
from suchlike.cypher.head import Head
from suchlike.cypher.records import CONCEPT, MEMBER
from suchlike.graph.blocks import BlockCache, Table
from suchlike.graph.spellings import Spellings
from suchlike.scoring.taxonomy import Ids, Lists

_FIELD = FIELD.encode()


class Described(NamedTuple):
    id: int  # of its node
    url: str | None
    name: str

    @property
    def key(self) -> str:
        return name_key(self.name)


class Snapshot:
    """Entities are known here by position. This is also the `Taxonomy` that models read."""

    def __init__(self, gateway: Gateway, cache: BlockCache, name: str, head: Head | None) -> None:
        self.gateway = gateway
        self.name = name
        self.head = head
        self._cache = cache
        self._tables: dict[tuple[str, int | None], Table] = {}
        self._asking = threading.local()

    @property
    def live(self) -> Head:
        if self.head is None:
            others = ", ".join(row["name"] for row in self.gateway.read("read/graphs"))
            advice = (
                f"The graphs are: {others}." if others else "Load a file, or try: suchlike demo"
            )
            raise UnknownGraphError(f'There is no graph "{self.name}". {advice}')
        return self.head

    def table(self, name: str, source: int | None = None) -> Table:
        """A table of this version, or of the source with this index."""
        if table := self._tables.get((name, source)):
            return table
        owner, layout = self.live.build, self.live.layout
        if source is not None:
            owner, layout = self.live.sources[source].load, self.live.sources[source].layout
        table = self._tables[name, source] = Table(
            self._cache, owner, name, layout.tables.get(name)
        )
        return table

    def tables(self) -> list[Table]:
        """All tables, those that most questions need first."""
        own = sorted(self.live.layout.tables, key=lambda name: name not in ("concepts", "members"))
        return [self.table(name) for name in own] + [
            self.table(name, index)
            for index, source in enumerate(self.live.sources)
            for name in source.layout.tables
        ]

    def traverse(self, query: str, /, **parameters: Any) -> Rows:
        """Run a query over relationships, which unlike blocks can change under a question."""
        self._asking.traversed = True
        return self.gateway.read(query, graph=self.name, **parameters)

    def take_traversed(self) -> bool:
        """Whether this thread has traversed since it last asked."""
        return bool(vars(self._asking).pop("traversed", False))

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.table("spellings"), self.table("directory"))

    def names(self, positions: list[int]) -> list[str]:
        rows = self.table("names").rows(positions)
        return [row.split(_FIELD, 2)[2].decode() for row in rows]

    def describe(self, positions: Iterable[int]) -> dict[int, Described]:
        wanted = list(dict.fromkeys(positions))
        fields = (row.decode().split(FIELD, 2) for row in self.table("names").rows(wanted))
        return {
            position: Described(int(node), url or None, name)
            for position, (node, url, name) in zip(wanted, fields, strict=True)
        }

    def names_of_nodes(self, keys: Iterable[str]) -> dict[int, str]:
        """The names, by id, of the nodes with these keys."""
        entries = self.spellings.entries(list(set(keys)))
        positions = (entry.position for same in entries for entry in same)
        return {entity.id: entity.name for entity in self.describe(positions).values()}

    @property
    def total(self) -> float:
        return self.live.layout.counts["total"]

    @property
    def entity_count(self) -> int:
        return int(self.live.layout.counts["with_concepts"])

    def concepts(self, entities: Ids) -> Lists:
        return self.table("concepts").lists(entities, CONCEPT)

    def members(self, concepts: Ids) -> Lists:
        return self.table("members").lists(concepts, MEMBER)

    def alphabetical(self, ids: Ids, limit: int) -> Ids:
        return ids.argsort()[:limit]


def as_ids(positions: Iterable[int]) -> Ids:
    return np.fromiter(positions, np.intp)
