"""A source's ledger: its entities and taxonomy, kept in Neo4j as Parquet.

Compaction packs the ledgers of the live sources, so it reads no relationships back. A ledger is
written before any entity and deleted after the last, so it also tells what to delete.
"""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from suchlike.core.batching import runs_of_size
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Gateway
from suchlike.index.blocks import block_key, fetch_blocks, find_blocks, missing_blocks
from suchlike.index.entities import Flag
from suchlike.index.packing import LARGE_BLOCK_BYTES, Packer

CONTENTS = "ledger"  # the block that lists the tables, which makes the ledger complete
BLOCKS_PER_FETCH = 16

COLUMNS = {
    # An entity is `shared` if the graph had it before this source.
    "entities": "id INTEGER, key VARCHAR, name VARCHAR, url VARCHAR, source INTEGER,"
    " degree INTEGER, flags INTEGER, shared BOOLEAN",
    "aliases": "id INTEGER, key VARCHAR, name VARCHAR, source INTEGER",
    "isa": "id INTEGER, concept INTEGER, count DOUBLE",
    "types": "id INTEGER, type INTEGER",
    "subtypes": "id INTEGER, parent INTEGER",
}


class Ledgers:
    """Local copies of ledgers, for DuckDB to read. Each is known by the owner of its blocks."""

    def __init__(self, gateway: Gateway, work: Workspace) -> None:
        self._gateway, self.work = gateway, work
        self._contents: dict[int, dict[str, int]] = {}

    def write(self, packer: Packer, load: int, queries: Mapping[str, str]) -> None:
        """Store the ledger of the relationships that are stamped `load`."""
        owner, contents = packer.owner, {"load": load}
        for table, query in queries.items():
            path = self._path(owner, table)
            self.work.db.sql(query).to_parquet(str(path), compression="zstd")
            with path.open("rb") as file:
                packer.blocks(
                    f"{CONTENTS}.{table}", iter(partial(file.read, LARGE_BLOCK_BYTES), b"")
                )
            contents[table] = -(-path.stat().st_size // LARGE_BLOCK_BYTES)
        packer.whole(CONTENTS, json.dumps(contents).encode())
        self._contents[owner] = contents

    def loads(self, owners: Sequence[int]) -> dict[int, int]:
        """Map each of the `owners` that has a complete ledger to the stamp on its relationships."""
        keys = {block_key(it, CONTENTS, 0): it for it in owners if it not in self._contents}
        for key, data in find_blocks(self._gateway, keys).items():
            self._contents[keys[key]] = json.loads(data)
        return {it: self._contents[it].get("load", it) for it in owners if it in self._contents}

    def table(self, name: str, owners: Sequence[int]) -> Table:
        """Return the table `name` of the ledgers of `owners`, concatenated."""
        if len(self.loads(owners)) < len(set(owners)):
            raise missing_blocks()
        having = [owner for owner in owners if name in self._contents[owner]]
        if not having:
            return self.work.empty(COLUMNS[name])
        self._download(name, [owner for owner in having if not self._path(owner, name).exists()])
        return self.work.parquet([self._path(owner, name) for owner in having])

    def claims(self, owners: Sequence[int]) -> Table:
        """Return the names and aliases in the ledgers of `owners`, as `entities.CLAIM_COLUMNS`."""
        return self.work.view(
            f"""
            SELECT id, key, name, url, source, degree, flags FROM {self.table("entities", owners)}
            UNION ALL SELECT id, key, name, NULL, source, 0, {Flag.ALIAS}
                      FROM {self.table("aliases", owners)}
            """
        )

    def _download(self, table: str, owners: Sequence[int]) -> None:
        parts = [
            (owner, block_key(owner, f"{CONTENTS}.{table}", part))
            for owner in owners
            for part in range(self._contents[owner][table])
        ]
        for some in runs_of_size(parts, lambda _: 1, BLOCKS_PER_FETCH):
            blocks = fetch_blocks(self._gateway, [key for _, key in some])
            for owner, key in some:
                with self._path(owner, table).with_suffix(".part").open("ab") as file:
                    file.write(blocks[key])
        for owner in owners:
            self._path(owner, table).with_suffix(".part").rename(self._path(owner, table))

    def _path(self, owner: int, table: str) -> Path:
        return self.work.folder / f"{owner}.{table}.parquet"
