"""What a database holds."""

from suchlike.graph.snapshot import Snapshot
from suchlike.results import Graph, Graphs, Source, Sources


def graphs(graph: Snapshot) -> Graphs:
    """List the graphs of the database."""
    return Graphs([Graph(**row) for row in graph.gateway.read("read/graphs")])


def sources(graph: Snapshot) -> Sources:
    """List the sources of a graph."""
    return Sources(
        [
            Source(
                source.name,
                source.kind,
                source.origin,
                source.loaded,
                {name: int(count) for name, count in source.layout.counts.items()},
            )
            for source in (graph.head.sources if graph.head else [])
        ]
    )
