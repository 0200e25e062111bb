"""A change to a graph's sources: it holds the graph, writes unseen, switches, and sweeps."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

import duckdb

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import (
    LoadConflictError,
    OlderFormatError,
    SuchlikeError,
    UnavailableError,
    UnknownSourceError,
)
from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace, temporary_workspace
from suchlike.cypher.gateway import Gateway, Run
from suchlike.cypher.procedures import key_folds
from suchlike.cypher.schema import prepare
from suchlike.index.blocks import BlockCache, block_key
from suchlike.index.compaction import pack_base
from suchlike.index.edits import StoredEdit, pack_edits, work_out
from suchlike.index.ledger import Ledgers
from suchlike.index.packing import LARGE_BLOCK_BYTES, Packer
from suchlike.index.reading import Index
from suchlike.index.version import Pack, StoredSource, Version, read_version
from suchlike.store.lease import Lease, hold_graph
from suchlike.store.marks import Marking, source_nodes
from suchlike.store.sweep import sweep

CACHE_BYTES = 256 * 2**20


class Change:
    """`version` is the one that the change starts from, and after the switch the one it made."""

    def __init__(self, lease: Lease, work: Workspace, progress: Progress, version: Version) -> None:
        self.lease, self.work, self.progress, self.version = lease, work, progress, version
        self.cache = BlockCache(lease.gateway, CACHE_BYTES)
        self.ledgers = Ledgers(lease.gateway, work)
        self.index = Index(self.cache, version)

    def new_packer(self) -> Packer:
        owner = self.lease.new_owner()
        return Packer(self.work, owner, partial(self._store, owner))

    def compacted(self, sources: Sequence[StoredSource]) -> Version:
        """The next version, with a new base of these sources."""
        base = pack_base(self.new_packer(), self.ledgers, sources) if sources else Pack()
        return self.version.next(sources=list(sources), base=base, overlay=Pack())

    def edits(self) -> list[StoredEdit]:
        (row,) = self.lease.gateway.read("read/edits", graph=self.lease.graph)
        return [StoredEdit._make(it[name] for name in StoredEdit._fields) for it in row["edits"]]

    def switch(
        self,
        version: Version,
        *,
        replaced: Collection[int] = (),
        also: Callable[[Run], None] = lambda run: None,
        remark_everything: bool = False,
    ) -> None:
        """Apply the edits to a version, and make it live in one transaction with `also`.

        `replaced` are owners of blocks that go out of use, beside those of the last version.
        """
        unedited = Index(self.cache, replace(version, edits=Pack()))
        outcome = work_out(unedited, self.edits())
        owner = self.lease.new_owner() if outcome.edits else 0
        pack, tables = pack_edits(unedited, outcome, owner)
        for table, blocks in tables.items():
            self._store(owner, table, blocks)
        version = replace(version, edits=pack)
        after = Index(self.cache, version, outcome.rules)
        marking = Marking(self.index, after, everything=remark_everything)
        # A new source stays on the list until the entities that it shares have their spellings.
        added = {source.pack.owner for source in version.sources} - self.version.owners
        unswept = (
            {*self.lease.unswept(), *self.version.owners, *replaced} - version.owners
        ) | added
        properties = version.properties() | {"unswept": sorted(unswept), "folds": key_folds()}

        def write(run: Run) -> None:
            if not run("write/switch", properties=properties):
                raise self.lease.revoked()
            run("write/sources", sources=source_nodes(version))
            also(run)
            marking.apply(run)
            marking.apply_to_new_load(run)

        try:
            self.lease.transaction(write)
        except UnavailableError as error:
            raise UnavailableError(
                f"{error} The change may or may not have been made: `suchlike sources` will tell.",
                in_doubt=True,
            ) from error
        self.version, self.index = version, after

    def sweep(self, owners: Collection[int]) -> None:
        if owners:
            with self.progress.stage("Tidying up"):
                sweep(self.lease, self.ledgers, self.index, list(owners))

    def sweep_after_switch(self) -> None:
        try:
            self.sweep(self.lease.unswept())
        except (SuchlikeError, OSError, duckdb.Error) as error:
            self.work.report.say(f"The next load will delete the old version's remains: {error}")

    def _store(self, owner: int, table: str, blocks: Iterable[bytes]) -> None:
        keyed = ((block_key(owner, table, number), data) for number, data in enumerate(blocks))
        runs = map(dict, runs_of_size(keyed, lambda block: len(block[1]), LARGE_BLOCK_BYTES))
        self.lease.write_all(
            "write/blocks", ({"keys": [*it], "data": [*it.values()]} for it in runs)
        )


def current_version(gateway: Gateway, graph: str, progress: Progress) -> Version:
    """The graph's version, which is empty if there is no graph. An older format is migrated."""
    try:
        return read_version(gateway, graph) or Version()
    except OlderFormatError as refusal:
        from suchlike.store.migration import migrate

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
