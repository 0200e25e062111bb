"""Bringing a graph from an older format to the present one, in one change."""

from suchlike.core.errors import OlderFormatError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.core.workspace import temporary_workspace
from suchlike.cypher.gateway import Gateway
from suchlike.index.version import FORMAT, Version
from suchlike.store import format_1, format_2
from suchlike.store.lease import hold_graph
from suchlike.store.next_version import Change

MIGRATIONS = {1: format_1.migrate, 2: format_2.migrate}
REFUSALS_TO_WRITE = ("Forbidden", "AccessMode", "ReadOnly")  # in the codes of Neo4j's errors


def migrate(gateway: Gateway, graph: str, progress: Progress, refusal: OlderFormatError) -> None:
    """Migrate a graph, unless another process has. A user who may not write gets `refusal`."""
    try:
        with temporary_workspace() as work, hold_graph(gateway, graph, progress) as lease:
            for old in gateway.read("read/old_format", graph=graph, format=FORMAT):
                version = Version.of(old["manifest"]) if old["manifest"] else Version()
                change = Change(lease, work, progress, version)
                with progress.stage(f'Migrating "{graph}" to format {FORMAT}'):
                    MIGRATIONS[old["format"]](change, old)
                change.sweep_after_switch()
    except UnavailableError as error:
        if any(word in str(getattr(error.__cause__, "code", "")) for word in REFUSALS_TO_WRITE):
            raise refusal from error
        raise
