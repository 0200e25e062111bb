"""The migration of a graph from format 1. Nothing else reads that format.

The nodes and relationships stay as they are. Each source's ledger and relatedness are packed
anew under the entities' ids, and a base is packed from those ledgers.
"""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from suchlike.core.workspace import Table
from suchlike.index import kinds
from suchlike.index.blocks import BLOCKS_PER_QUERY, block_key, fetch_blocks
from suchlike.index.entities import Flag
from suchlike.index.features import Features
from suchlike.index.records import WEIGHTED
from suchlike.index.version import StoredSource, Version
from suchlike.store.entity_tables import describe_entities
from suchlike.store.next_version import Change
from suchlike.store.pack_source import pack_source
from suchlike.store.source_packs import write_ledger
from suchlike.store.staged import StagedSource

# A dimension of a vector was `SLOTS * subject + slot`, with the subject's number in its source.
SLOTS = 4
KINDS_BY_TABLE = {
    "default.vectors": {0: kinds.DOCUMENT, 1: kinds.MENTION, 2: kinds.CATEGORY},
    "diser.vectors": {0: kinds.DISER},
    "wlm.vectors": {0: kinds.WLM},
}


def migrate(change: Change, old: dict[str, Any]) -> None:
    """`old` is the graph's row of the query `read/old_format`."""
    stored = sorted(old["sources"], key=lambda it: it["name"])
    change.version = Version(number=max(old["version"], len(stored)))
    loads = [source["load"] for source in stored]
    # What a killed load left is swept after the switch, and its ids must not be given again.
    ledgers = [*loads, *change.ledgers.loads(change.lease.unswept())]
    highest = [
        change.work.value(f"SELECT max(id) FROM {change.ledgers.table('entities', [it])}") or 0
        for it in ledgers
    ]
    sources = [_repacked(change, source, number) for number, source in enumerate(stored, 1)]
    version = replace(change.compacted(sources), next_entity=max(highest) + 1)
    change.switch(version, replaced=[*loads, old["build"]])


def _repacked(change: Change, old: dict[str, Any], number: int) -> StoredSource:
    work, load, layout = change.work, old["load"], json.loads(old["layout"])

    def ledger(name: str, columns: str) -> Table:
        return work.view(f"SELECT {columns} FROM {change.ledgers.table(name, [load])}")

    entities = ledger("entities", "id AS entity, name, key, url, degree, relatable")
    by_own_number = StagedSource(ledger("entities", "entity, name, key, url"))
    by_own_number.features = _features(change, load, layout["tables"])
    source = StagedSource(
        entities=entities,
        aliases=ledger("aliases", "id AS entity, name, key"),
        isa=ledger("isa", "id AS entity, concept, count"),
        types=ledger("types", "id AS entity, type"),
        subtypes=ledger("subtypes", "id AS type, parent"),
        features=by_own_number.renumbered(ledger("entities", "entity, id")).features,
    )
    # The old ledger knows of the mentions and facts, which are not read back.
    flagged = describe_entities(source, source.table("related"))
    described = work.view(
        f"""
        SELECT entity, own.name, own.key, own.url, own.degree, false AS shared,
               flags | {Flag.RELATABLE} * relatable::INTEGER AS flags
        FROM {entities} AS own JOIN {flagged} USING (entity)
        """
    )
    packer = change.new_packer()
    write_ledger(packer, change.ledgers, source, described, load, number)
    counts = {name: int(count) for name, count in layout["counts"].items()}
    pack = pack_source(packer, source, old["kind"])
    return StoredSource(
        old["name"], old["kind"], old["origin"], old["loaded"], load, number, counts, pack
    )


def _features(change: Change, load: int, shapes: dict[str, list[int]]) -> list[Features]:
    work, features = change.work, []
    if "neighbours" in shapes:
        rows = _read_lists(change, load, "neighbours", shapes["neighbours"])
        features.append(Features(kinds.NEIGHBOUR, rows, holders=work.view(f"FROM {rows} LIMIT 0")))
    for table in KINDS_BY_TABLE.keys() & shapes.keys():
        rows = _read_lists(change, load, table, shapes[table])
        for slot, kind in KINDS_BY_TABLE[table].items():
            own = f"""SELECT entity, feature // {SLOTS} AS feature, weight FROM {rows} AS vector
                      WHERE vector.feature % {SLOTS} = {slot}"""
            features.append(Features(kind, work.view(own)))
    return features


def _read_lists(change: Change, load: int, name: str, shape: list[int]) -> Table:
    """A block had the offsets of its rows as uint32, and then the rows, each next in number."""
    rows, rows_per_block, _ = shape
    table = change.work.empty("entity INTEGER, feature INTEGER, weight FLOAT")
    keys = [block_key(load, name, number) for number in range(-(-rows // rows_per_block))]
    for first in range(0, len(keys), BLOCKS_PER_QUERY):
        some = keys[first : first + BLOCKS_PER_QUERY]
        fetched = fetch_blocks(change.lease.gateway, some)
        blocks = [fetched[key] for key in some]
        starts = [int.from_bytes(block[:4], "little") for block in blocks]
        offsets = (np.frombuffer(it[:at], "<u4") for it, at in zip(blocks, starts, strict=True))
        lengths = np.concatenate(list(map(np.diff, offsets))) // WEIGHTED.itemsize
        data = b"".join(it[at:] for it, at in zip(blocks, starts, strict=True))
        records = np.frombuffer(data, WEIGHTED)
        owners = first * rows_per_block + np.repeat(np.arange(len(lengths)), lengths)
        table.append(entity=owners, feature=records["id"].copy(), weight=records["weight"].copy())
    return table
