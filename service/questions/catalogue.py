"""What a database holds."""

from suchlike.graph.snapshot import Snapshot
from suchlike.results import Graph, Graphs, Source, Sources


def graphs(graph: Snapshot) -> Graphs:
    """List the graphs of the database."""
    return Graphs([Graph(**row) for row in graph.gateway.read("read/graphs")])


def sources(graph: Snapshot) -> Sources:
    """List the sources of a graph."""
    stored = graph.live.sources
    return Sources([Source(it.name, it.kind, it.origin, it.loaded, it.counts) for it in stored])
