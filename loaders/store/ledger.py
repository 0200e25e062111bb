"""A load's ledger: its entities and taxonomy, kept in Neo4j as Parquet.

A new version is packed from the ledgers of its sources, so no load reads relationships back. A
ledger is written before any entity and deleted after the last, so it also tells what to delete.
"""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from suchlike.core.errors import UnavailableError
from suchlike.cypher.format import block_key
from suchlike.cypher.gateway import Gateway
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.lease import Lease
from suchlike.loaders.store.packing import BATCH_BYTES, write_blocks

CONTENTS = "ledger"  # the block that lists the tables, which makes the ledger complete

# `entity` is an entity's number within the load; the other numbers are ids of the graph.
COLUMNS = {
    "entities": "entity INTEGER, id INTEGER, key VARCHAR, name VARCHAR, url VARCHAR,"
    " degree INTEGER, relatable BOOLEAN",
    "aliases": "id INTEGER, name VARCHAR, key VARCHAR",
    "isa": "id INTEGER, concept INTEGER, count DOUBLE",
    "types": "id INTEGER, type INTEGER",
    "subtypes": "id INTEGER, parent INTEGER",
}


def _with_ids(table: str, start: str, end: str, rest: str = "") -> str:
    return (
        f"SELECT a.id, b.id AS {end}{rest} FROM {table} AS edge JOIN ids AS a"
        f" ON a.entity = edge.{start} JOIN ids AS b ON b.entity = edge.{end}"
    )


FROM_STAGING = {
    "entities": "SELECT entity, id, key, name, url, degree, relatable"
    " FROM described JOIN ids USING (entity)",
    "aliases": "SELECT id, name, key FROM aliases JOIN ids USING (entity)",
    "isa": _with_ids("isa", "entity", "concept", ", count"),
    "types": _with_ids("types", "entity", "type"),
    "subtypes": _with_ids("subtypes", "type", "parent"),
}


class Ledgers:
    """Local copies of ledgers, for DuckDB to read."""

    def __init__(self, gateway: Gateway, staging: Staging) -> None:
        self._gateway = gateway
        self._staging = staging

    def write(self, lease: Lease) -> None:
        """Store the ledger of the staged source."""
        parts = {}
        for table, query in FROM_STAGING.items():
            path = self._path(lease.load, table)
            self._staging.db.sql(query).to_parquet(str(path), compression="zstd")
            with path.open("rb") as file:
                blocks = iter(partial(file.read, BATCH_BYTES), b"")
                write_blocks(lease, lease.load, f"{CONTENTS}.{table}", blocks)
            parts[table] = -(-path.stat().st_size // BATCH_BYTES)
        write_blocks(lease, lease.load, CONTENTS, [json.dumps(parts).encode()])

    def is_complete(self, load: int) -> bool:
        return self._block(load, CONTENTS, 0) is not None

    def view(self, name: str, table: str, loads: Sequence[int]) -> None:
        """Make a view of one table of some ledgers. Its column `source` indexes `loads`."""
        db = self._staging.db
        db.execute(f"CREATE TABLE IF NOT EXISTS no_{table} ({COLUMNS[table]})")
        selects = [f"SELECT 0 AS source, * FROM no_{table}"]
        for source, load in enumerate(loads):
            db.read_parquet(str(self._fetched(load, table))).create_view(f"{table}_{load}")
            selects.append(f"SELECT {source}, * FROM {table}_{load}")
        db.execute(f"CREATE OR REPLACE VIEW {name} AS {_union(selects)}")

    def _fetched(self, load: int, table: str) -> Path:
        path = self._path(load, table)
        if not path.exists():
            parts = json.loads(self._required(load, CONTENTS, 0))[table]
            with path.open("wb") as file:
                for part in range(parts):
                    file.write(self._required(load, f"{CONTENTS}.{table}", part))
        return path

    def _path(self, load: int, table: str) -> Path:
        return self._staging.folder / f"{load}.{table}.parquet"

    def _block(self, load: int, table: str, part: int) -> bytes | None:
        (row,) = self._gateway.read("read/blocks", keys=[block_key(load, table, part)])
        return next((data for _, data in row["blocks"]), None)

    def _required(self, load: int, table: str, part: int) -> bytes:
        data = self._block(load, table, part)
        if data is None:
            raise UnavailableError(
                f"The block {block_key(load, table, part)} was deleted from Neo4j. Restore a "
                "backup, or load the sources under a new --graph."
            )
        return data


def _union(selects: list[str]) -> str:
    """UNION ALL as a balanced tree, since DuckDB limits how deep a query nests."""
    if len(selects) == 1:
        return selects[0]
    half = len(selects) // 2
    return f"({_union(selects[:half])}) UNION ALL ({_union(selects[half:])})"
