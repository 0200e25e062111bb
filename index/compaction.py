"""Packing a new base from the ledgers of all the live sources, which leaves no overlay."""

from collections.abc import Sequence

from suchlike.core.workspace import Table
from suchlike.index.entities import pack_names, pack_sorted_runs
from suchlike.index.hierarchy import pack_hierarchy
from suchlike.index.ledger import Ledgers
from suchlike.index.packing import Packer
from suchlike.index.spellings import pack_spellings
from suchlike.index.taxonomy import pack_taxonomy
from suchlike.index.version import Pack, StoredSource, Version

# A reader holds the overlay's edges in memory, and each small change writes them all again.
LARGEST_OVERLAY = 100_000
OVERLAY_SHARE = 0.25  # of the base
# A base this small is packed about as quickly as an overlay, and then no weight lags.
SMALL_BASE = 20_000


def indexed_rows(source: StoredSource | None) -> int:
    """How many entities and edges a source has in the base or the overlay."""
    counts = source.counts if source else {}
    return sum(counts.get(it, 0) for it in ("entities", "isa edges", "types", "subtypes"))


def fits_overlay(version: Version, rows: int) -> bool:
    """Whether a change of so many rows goes into the overlay, and not into a new base."""
    base, waiting = version.base.totals.get("rows", 0), version.overlay.totals.get("rows", 0)
    return base > SMALL_BASE and waiting + rows <= min(LARGEST_OVERLAY, OVERLAY_SHARE * base)


def pack_base(packer: Packer, ledgers: Ledgers, sources: Sequence[StoredSource]) -> Pack:
    owners = [source.pack.owner for source in sources]
    ranked = _ranked(ledgers.table("entities", owners))
    totals = {"entities": len(ranked), "rows": sum(map(indexed_rows, sources))}
    taxonomy_totals = pack_taxonomy(packer, ledgers.table("isa", owners), ranked)
    pack_sorted_runs(packer, ranked)
    ranked.drop()
    pack_hierarchy(packer, ledgers.table("types", owners), ledgers.table("subtypes", owners))
    claims = ledgers.claims(owners)
    pack_spellings(packer, claims)
    pack_names(packer, claims)
    return packer.finish(totals | taxonomy_totals)


def _ranked(entities: Table) -> Table:
    """The id, key and alphabetical rank of each entity, in that order."""
    # One step at a time: DuckDB spills within a step, but runs a query's steps side by side.
    distinct = entities.work.table(f"SELECT DISTINCT id, key FROM {entities}")
    in_order = entities.work.table(f"FROM {distinct} ORDER BY key, id")
    distinct.drop()
    ranked = entities.work.table(f"SELECT id, key, rowid::INTEGER AS rank FROM {in_order}")
    in_order.drop()
    return ranked
