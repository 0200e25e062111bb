"""Making a graph's next version, with one source added, replaced or dropped, atomically."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

import duckdb

from suchlike.core.errors import (
    LoadConflictError,
    SuchlikeError,
    UnavailableError,
    UnknownSourceError,
)
from suchlike.core.progress import Progress
from suchlike.cypher.format import FORMAT
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.head import Head, Layout, StoredSource, read_head
from suchlike.cypher.schema import prepare
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.identity import assign_ids
from suchlike.loaders.store.lease import Lease, hold_graph
from suchlike.loaders.store.ledger import Ledgers
from suchlike.loaders.store.packing import Packer
from suchlike.loaders.store.relationships import writing_graph
from suchlike.loaders.store.source_tables import pack_source
from suchlike.loaders.store.sweep import sweep
from suchlike.loaders.store.version_tables import pack_version

# A relationship is slow to write, so only this many of a corpus entity's neighbours become one.
RELATED_PER_ENTITY = 20


class NewSource(NamedTuple):
    name: str
    kind: str
    origin: str | None  # None for rows in memory
    named: bool  # by the user, who may then replace another file


class Summary(NamedTuple):
    source: str
    counts: dict[str, int]
    replaced: bool
    notes: list[str]


def settled_name(head: Head | None, graph: str, new: NewSource) -> str:
    """The source to write. Unless it is named, a path replaces itself and nothing else."""
    sources = head.sources if head and not new.named else []
    same = [it.name for it in sources if (it.origin, it.kind) == (new.origin, new.kind)]
    if same:
        return new.name if new.name in same else same[0]
    for source in sources:
        if source.name == new.name:
            raise LoadConflictError(
                f'The graph "{graph}" already has a source "{new.name}", loaded as {source.kind} '
                f'from {source.origin}. Give --source "{new.name}" to replace it, or another name '
                "to keep both."
            )
    return new.name


def publish(
    gateway: Gateway, graph: str, new: NewSource, staging: Staging, progress: Progress
) -> Summary:
    """Make the staged tables a live source of the graph."""
    with _next_version(gateway, graph, staging, progress) as version:
        new = new._replace(name=settled_name(version.head, graph, new))
        lease, computed = version.lease, new.kind == "corpus"
        best = "row_number() OVER (PARTITION BY entity ORDER BY weight DESC, other)"
        staging.db.execute(
            f"CREATE TABLE linked AS FROM related QUALIFY {best} <= {RELATED_PER_ENTITY}"
            if computed
            else "CREATE VIEW linked AS FROM related"
        )
        with progress.stage("Matching names"):
            version.ledgers.view("old_entities", "entities", version.live)
            assign_ids(lease, staging)
            version.ledgers.write(lease)
        kept = [source for source in version.sources if source.name != new.name]
        replaced = len(kept) < len(version.sources)
        with writing_graph(lease, staging, progress) as counts:
            packer = Packer(lease, staging, lease.load)
            pack_source(packer, staging, symmetric=not computed)
            loaded = datetime.now(UTC).isoformat(timespec="seconds")
            layout = Layout(packer.shapes, dict(counts))
            origin = new.origin or "rows"
            added = StoredSource(new.name, new.kind, origin, loaded, lease.load, layout)
            sources = sorted([*kept, added], key=lambda source: source.name)
            packed = version.pack(sources)
        version.switch(sources, packed)
    return Summary(new.name, counts, replaced, staging.notes)


def withdraw(gateway: Gateway, graph: str, name: str, staging: Staging, progress: Progress) -> None:
    """Drop a source, and the graph with its last one."""
    with _next_version(gateway, graph, staging, progress) as version:
        kept = [source for source in version.sources if source.name != name]
        if len(kept) == len(version.sources):
            names = ", ".join(source.name for source in kept) or "none"
            raise UnknownSourceError(
                f'The graph "{graph}" has no source "{name}". Its sources are: {names}.'
            )
        with progress.stage("Packing"):
            packed = version.pack(kept) if kept else None
        version.switch(kept, packed)


@dataclass
class _Version:
    """The version that a load starts from, and then the one that it made."""

    lease: Lease
    staging: Staging
    ledgers: Ledgers
    progress: Progress
    head: Head | None

    @property
    def sources(self) -> list[StoredSource]:
        return self.head.sources if self.head else []

    @property
    def live(self) -> list[int]:
        return self.head.loads if self.head else []

    def pack(self, sources: list[StoredSource]) -> Layout:
        packer = Packer(self.lease, self.staging, self.lease.build)
        return pack_version(packer, self.staging, self.ledgers, [source.load for source in sources])

    def switch(self, sources: list[StoredSource], layout: Layout | None) -> None:
        lease, loads = self.lease, [source.load for source in sources]
        owners = {lease.load, lease.build, *self.live, *([self.head.build] if self.head else [])}
        unswept = owners - {*loads, lease.build if layout else None}
        try:
            switched = lease.write(
                "write/switch",
                format=FORMAT,
                version=self.head.version + 1 if self.head else 1,
                build=layout and lease.build,
                layout=layout and layout.dumps(),
                entities=layout and layout.counts["entities"],
                sources=[source.properties() for source in sources],
                unswept=sorted(unswept),
            )
        except UnavailableError as error:
            raise UnavailableError(
                f"{error} The change may or may not have been made: `suchlike sources` will tell.",
                in_doubt=True,
            ) from error
        if not switched:
            raise lease.revoked()

    def sweep(self, owners: Collection[int]) -> None:
        self.head = read_head(self.lease.gateway, self.lease.graph)
        sweep(self.lease, self.staging, self.ledgers, self.live, list(owners), self.progress)


@contextmanager
def _next_version(
    gateway: Gateway, graph: str, staging: Staging, progress: Progress
) -> Iterator[_Version]:
    read_head(gateway, graph)  # refuses a newer format before anything is written
    prepare(gateway)
    with hold_graph(gateway, graph, progress) as lease:
        head = read_head(gateway, graph)
        version = _Version(lease, staging, Ledgers(gateway, staging), progress, head)
        if remains := set(lease.unswept()) - {lease.load, lease.build}:
            version.sweep(remains)
        try:
            yield version
        except (LoadConflictError, UnknownSourceError):
            with suppress(SuchlikeError):
                version.sweep(lease.unswept())
            raise
        try:
            version.sweep(lease.unswept())
        except (SuchlikeError, OSError, duckdb.Error) as error:
            staging.notes.append(f"The next load will delete the old version's remains: {error}")
