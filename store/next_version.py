"""A graph's next version in the making: it is written unseen, switched to, and swept up after."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import duckdb

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import (
    SuchlikeError,
    UnavailableError,
)
from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.cypher.gateway import Rows, Run
from suchlike.cypher.procedures import key_folds
from suchlike.index.blocks import BlockCache, block_key
from suchlike.index.compaction import pack_base
from suchlike.index.edit_packs import pack_edits
from suchlike.index.edits import apply_edits
from suchlike.index.ledger import Ledgers
from suchlike.index.packing import LARGE_BLOCK_BYTES, Packer
from suchlike.index.reading import Index
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, StoredSource, Version
from suchlike.store.curation import Curation
from suchlike.store.lease import Lease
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

    def new_packer(self, owner: int | None = None) -> Packer:
        """Return a packer for a new pack, or for further tables of the pack of `owner`."""
        owner = owner or self.lease.new_owner()
        return Packer(self.work, owner, partial(self._store, owner))

    def compacted(self, sources: Sequence[StoredSource]) -> Version:
        """The next version, with a new base of these sources."""
        base = pack_base(self.new_packer(), self.ledgers, sources) if sources else Pack()
        return self.version.next(sources=list(sources), base=base, overlay=Pack())

    def read(self, query: str, /, **parameters: Any) -> Rows:
        return self.lease.gateway.read(query, graph=self.lease.graph, **parameters)

    def switch(
        self,
        version: Version,
        *,
        replaced: Collection[int] = (),
        also: Callable[[Run], None] = lambda run: None,
        remark_everything: bool = False,
        migrated: Curation | None = None,
    ) -> None:
        """Apply the edits to a version, and make it live in one transaction with `also`.

        `replaced` are owners of blocks that go out of use, beside those of the last version.
        `migrated` are the edits and lists of a graph whose nodes hold them in an older format.
        """
        unedited = Index(self.cache, replace(version, edits=Pack()))
        stored = Curation([], []) if migrated else Curation.read(self.read)
        curation = (migrated or stored).repinned(unedited)
        rules, _ = apply_edits(unedited, Rules(), curation.edits)
        version = replace(
            version,
            edits=self._pack_edits(unedited, rules) if curation.edits else Pack(),
            edit_count=len(curation.edits),
            verdict_count=curation.verdict_count,
        )
        after = Index(self.cache, version, rules)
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
            curation.write_changes(run, stored)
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

    def _pack_edits(self, unedited: Index, rules: Rules) -> Pack:
        pack, tables = pack_edits(unedited, rules, self.lease.new_owner())
        for table, blocks in tables.items():
            self._store(pack.owner, table, blocks)
        return pack

    def _store(self, owner: int, table: str, blocks: Iterable[bytes]) -> None:
        keyed = ((block_key(owner, table, number), data) for number, data in enumerate(blocks))
        runs = map(dict, runs_of_size(keyed, lambda block: len(block[1]), LARGE_BLOCK_BYTES))
        self.lease.write_all(
            "write/blocks", ({"keys": [*it], "data": [*it.values()]} for it in runs)
        )
