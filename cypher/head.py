"""A graph's live sources and version, as Neo4j has them now."""

import json
from dataclasses import dataclass
from typing import Any, Self

from suchlike.core.errors import UnavailableError
from suchlike.cypher.format import Shape, check_format
from suchlike.cypher.gateway import Gateway

ATTEMPTS = 20


@dataclass(frozen=True)
class Layout:
    """What one load or build stored in blocks."""

    tables: dict[str, Shape]
    counts: dict[str, float]

    def dumps(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def loads(cls, text: str) -> Self:
        stored = json.loads(text)
        shapes = {name: Shape(*shape) for name, shape in stored["tables"].items()}
        return cls(shapes, stored["counts"])


@dataclass(frozen=True)
class StoredSource:
    name: str
    kind: str
    origin: str
    loaded: str
    load: int
    layout: Layout

    def properties(self) -> dict[str, Any]:
        return vars(self) | {"layout": self.layout.dumps()}


@dataclass(frozen=True)
class Head:
    """One version of a graph. Its build is unique, even when a name is dropped and used again."""

    version: int
    build: int
    layout: Layout
    sources: list[StoredSource]  # by name

    @property
    def loads(self) -> list[int]:
        return [source.load for source in self.sources]


def read_head(gateway: Gateway, graph: str) -> Head | None:
    """The graph's present version, or None while it has no source."""
    for _ in range(ATTEMPTS):
        rows = gateway.read("read/head", graph=graph)
        if not rows:
            return None
        node, sources = rows[0]["graph"], rows[0]["sources"]
        check_format(graph, node["format"])
        # Reads are not isolated: a switch that commits meanwhile can show parts of two versions.
        builds = {node.get("build"), *(source.pop("build", None) for source in sources)}
        if builds == {None} and not sources:
            return None
        if len(builds) == 1 and len(sources) == node.get("sources"):
            stored = [
                StoredSource(**source | {"layout": Layout.loads(source["layout"])})
                for source in sorted(sources, key=lambda source: source["name"])
            ]
            return Head(node["version"], node["build"], Layout.loads(node["layout"]), stored)
    raise UnavailableError(f'The sources of the graph "{graph}" do not match its version.')


def is_live(gateway: Gateway, graph: str, head: Head) -> bool:
    return [row["build"] for row in gateway.read("read/build", graph=graph)] == [head.build]
