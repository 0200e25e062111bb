"""What a database holds."""

from suchlike.evidence.table import aspects_of
from suchlike.graph.sample_rows import sample_rows
from suchlike.graph.snapshot import Snapshot
from suchlike.results import Graph, Graphs, Source, Sources


def graphs(graph: Snapshot) -> Graphs:
    """List the graphs of the database."""
    return Graphs([Graph(**row) for row in graph.gateway.read("read/graphs")])


def sources(graph: Snapshot) -> Sources:
    """List the sources of a graph, with the aspects in which their entities can be alike."""
    features = {source.name: source for source in graph.sources}
    return Sources(
        [
            Source(
                it.name,
                it.kind,
                it.origin,
                it.loaded,
                it.counts,
                aspects_of(graph, features[it.name]),
                sample_rows(graph, features[it.name]),
            )
            for it in graph.live.sources
        ]
    )
