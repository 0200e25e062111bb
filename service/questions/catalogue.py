"""What a database holds."""

from suchlike.core.errors import UnavailableError
from suchlike.evidence.table import aspects_of
from suchlike.graph.sample_rows import sample_rows
from suchlike.graph.snapshot import Snapshot
from suchlike.index.version import read_version
from suchlike.results import Graph, Graphs, Source, Sources


def graphs(graph: Snapshot) -> Graphs:
    """List the graphs of the database."""
    return Graphs([Graph(**row) for row in graph.gateway.read("read/graphs")])


def sources(graph: Snapshot) -> Sources:
    """List the sources of a graph, with the aspects in which their entities can be alike."""
    features = {source.name: source for source in graph.sources}
    listed = [
        Source(it.name, it.kind, it.origin, it.loaded, it.counts) for it in graph.live.sources
    ]
    try:
        for source in listed:
            source.aspects = aspects_of(graph, features[source.name])
            source.sample = sample_rows(graph, features[source.name])
    except UnavailableError as error:
        # Whoever has to mend a damaged index needs this list. A swept one is read again instead.
        is_damaged = read_version(graph.gateway, graph.name, graph.live) is graph.live
        if not (error.details.get("missing_blocks") and is_damaged):
            raise
    return Sources(listed)
