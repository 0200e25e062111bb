"""One version of a named graph: its index, and the queries over its relationships."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from suchlike.core.errors import UnknownGraphError
from suchlike.cypher.gateway import Rows
from suchlike.graph.staleness import Staleness
from suchlike.index.blocks import BlockCache
from suchlike.index.lists import as_ids as as_ids
from suchlike.index.reading import Index
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, Version
from suchlike.results.answer import Identity


class Snapshot(Index):
    """`version` is None for a graph that does not exist, which is an error once it is read."""

    def __init__(
        self, cache: BlockCache, name: str, version: Version | None, rules: Rules | None = None
    ) -> None:
        super().__init__(cache, version or Version(), rules)
        self.gateway, self.name, self.version = cache.gateway, name, version
        self.staleness = Staleness(version or Version())
        self._asking = threading.local()
        self.identities: dict[int, Identity] = {}  # lately worked out, by entity

    @property
    def live(self) -> Version:
        if self.version is None:
            others = ", ".join(row["name"] for row in self.gateway.read("read/graphs"))
            advice = f"The graphs are: {others}." if others else "To see a sample: suchlike demo."
            raise UnknownGraphError(
                f'There is no graph "{self.name}". {advice} Load a file of your own, or '
                "something to start from: suchlike load starter wordnet"
            )
        return self.version

    @cached_property
    def unedited(self) -> "Snapshot":
        """The same version with nothing hidden, merged, removed or added, but for new names."""
        if not self.live.edits:
            return self
        rules = Rules(own_names=self.rules.own_names)
        return Snapshot(self.cache, self.name, replace(self.live, edits=Pack()), rules)

    def traverse(self, query: str, /, **parameters: Any) -> Rows:
        """Run a query over relationships, which unlike blocks can change under a question."""
        self._asking.traversed = True
        return self.gateway.read(query, graph=self.name, **parameters)

    def take_traversed(self) -> bool:
        """Whether this thread has traversed since it last asked."""
        return bool(vars(self._asking).pop("traversed", False))

    def names_by_id(self, ids: Iterable[int]) -> dict[int, str]:
        wanted = list(set(ids))
        return dict(zip(wanted, self.names(wanted), strict=True))
