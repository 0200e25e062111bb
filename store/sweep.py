"""Deleting what is not live: replaced and dropped sources, old packs, and what dead loads left.

Every step can be repeated, so a sweep that is killed is finished by the next.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from suchlike.core.workspace import Table
from suchlike.index.blocks import block_key
from suchlike.index.entities import NAMES
from suchlike.index.ledger import CONTENTS, Ledgers
from suchlike.index.reading import Index
from suchlike.store.entity_tables import stranded_entities
from suchlike.store.lease import Lease
from suchlike.store.relationships import parameter_batches

BATCH_DEGREE = 20_000
BATCH_BLOCKS = 1_000


def sweep(lease: Lease, ledgers: Ledgers, index: Index, owners: Sequence[int]) -> None:
    """Delete the relationships, entities and blocks of the `owners` that are no longer live."""
    live = index.live
    loads = ledgers.loads(owners)
    # A source keeps its relationships when it is only packed anew.
    dead = [owner for owner, load in loads.items() if load not in live.loads]
    for owner in dead:
        _delete_relationships(lease, ledgers, owner, loads[owner])
    _delete_types(lease, ledgers, dead)
    _settle_entities(lease, ledgers, index, dead, [it for it in loads if it in live.owners])
    for owner in set(owners) - live.owners:
        # The contents go first, so that a partly deleted ledger is never read.
        if owner in loads:
            delete_blocks(lease, block_key(owner, CONTENTS, ""), 2)
            delete_blocks(lease, f"{owner}/{CONTENTS}.", 8)
        delete_blocks(lease, f"{owner}/")
    lease.write("write/swept", owners=list(owners))


def _delete_relationships(lease: Lease, ledgers: Ledgers, owner: int, load: int) -> None:
    subtypes = f"SELECT DISTINCT id AS ids FROM {ledgers.table('subtypes', [owner])}"
    for query, batches in {
        "write/delete_edges": _even_batches(ledgers.table("entities", [owner])),
        "write/delete_subtypes": parameter_batches(ledgers.work, subtypes),
    }.items():
        # Two writers that delete at the same hub only deadlock.
        for batch in batches:
            lease.write(query, load=load, **batch)


def _even_batches(entities: Table) -> Iterator[dict[str, Any]]:
    """Yield the keys and ids of a ledger's entities, in batches of about equal total degree."""
    query = f"""
        SELECT key, id, (sum(degree + 1) OVER (ORDER BY id) // {BATCH_DEGREE})::BIGINT AS batch
        FROM {entities} ORDER BY id
    """
    for part in entities.work.batches(query):
        ends = (part["batch"][1:] != part["batch"][:-1]).nonzero()[0] + 1
        for start, end in zip([0, *ends], [*ends, None], strict=True):
            yield {"keys": part["key"][start:end].tolist(), "ids": part["id"][start:end].tolist()}


def _delete_types(lease: Lease, ledgers: Ledgers, dead: Sequence[int]) -> None:
    if dead:
        types = f"""
            SELECT type AS ids FROM {ledgers.table("types", dead)}
            UNION SELECT unnest([id, parent]) FROM {ledgers.table("subtypes", dead)}
        """
        lease.write_all("write/delete_types", parameter_batches(ledgers.work, types))


def _settle_entities(
    lease: Lease, ledgers: Ledgers, index: Index, dead: Sequence[int], added: Sequence[int]
) -> None:
    """Delete the entity nodes that the index lacks, and rename those that it spells otherwise.

    Only three sorts can have changed: a `dead` source's, those that an `added` source shares with
    the graph, and stranded ones.
    """
    work = ledgers.work
    shared = f"SELECT id, key, name FROM {ledgers.table('entities', added)} WHERE shared"
    doubtful = f"""
        SELECT id, key, name FROM {ledgers.table("entities", dead)} UNION {shared}
        UNION SELECT id, key, '' FROM {stranded_entities(lease, work)}
    """
    blocks = index.live.base.tables[NAMES].blocks if index.live.base else 1
    in_block_order = f"SELECT id AS ids, key AS keys, name FROM ({doubtful}) ORDER BY id % {blocks}"
    gone = work.empty("ids INTEGER, keys VARCHAR")
    for batch in work.batches(in_block_order, 10_000):
        ids, keys = batch["ids"], batch["keys"]
        claims = index.entities.claims(ids.tolist())
        is_gone = [not own for own in claims]
        gone.append(ids=ids[is_gone], keys=keys[is_gone])
        respelled = {
            (str(entity), key): own[0].name
            for entity, key, name, own in zip(
                ids.tolist(), keys, batch["name"], claims, strict=True
            )
            if any(it.name != name for it in own if not it.is_alias)
        }
        if respelled:
            names = {entity: name for (entity, _), name in respelled.items()}
            lease.write("write/rename", keys=[key for _, key in respelled], names=names)
    lease.write_all("write/delete_entities", parameter_batches(work, f"FROM {gone} ORDER BY ids"))


def delete_blocks(lease: Lease, prefix: str, limit: int = BATCH_BLOCKS) -> None:
    while lease.write("write/delete_blocks", prefix=prefix, limit=limit)[0]["deleted"] == limit:
        pass
