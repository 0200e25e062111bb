"""Holding a graph for a change to its sources, in the present format and with nothing unswept."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from suchlike.core.errors import (
    LoadConflictError,
    OlderFormatError,
    SuchlikeError,
    UnknownSourceError,
)
from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace, temporary_workspace
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.schema import prepare
from suchlike.index.version import Version, read_version
from suchlike.store.lease import hold_graph
from suchlike.store.migration import migrate
from suchlike.store.next_version import Change


def current_version(gateway: Gateway, graph: str, progress: Progress) -> Version:
    """The graph's version, which is empty if there is no graph. An older format is migrated."""
    try:
        return read_version(gateway, graph) or Version()
    except OlderFormatError as refusal:
        migrate(gateway, graph, progress, refusal)
    return read_version(gateway, graph) or Version()


@contextmanager
def changing(
    gateway: Gateway,
    graph: str,
    work: Workspace,
    progress: Progress,
    *,
    patience: float = float("inf"),
    sweep_first: bool = True,
) -> Iterator[Change]:
    """Hold a graph, with nothing left of earlier changes, and sweep when the block is done."""
    current_version(gateway, graph, progress)  # refuses a newer format before anything is written
    prepare(gateway)
    with hold_graph(gateway, graph, progress, patience) as lease:
        change = Change(lease, work, progress, read_version(gateway, graph) or Version())
        if sweep_first:
            change.sweep(lease.unswept())
        try:
            yield change
        except (LoadConflictError, UnknownSourceError):
            with suppress(SuchlikeError):
                change.sweep(lease.unswept())
            raise
        change.sweep_after_switch()


def wait_for_loads(gateway: Gateway, graph: str, progress: Progress, patience: float) -> None:
    """Return when no load holds a graph, and what any killed one left has been swept."""
    with temporary_workspace() as work, changing(gateway, graph, work, progress, patience=patience):
        pass
