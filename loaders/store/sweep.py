"""Deleting what is not live: replaced and dropped loads, old builds, and what dead loads left.

Every step can be repeated, so a sweep that is killed is finished by the next.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from suchlike.core.progress import Progress
from suchlike.cypher.format import block_key
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.identity import choose_spellings, stage_stranded
from suchlike.loaders.store.lease import Lease
from suchlike.loaders.store.ledger import CONTENTS, Ledgers
from suchlike.loaders.store.relationships import BATCH_ROWS, parameter_batches

BATCH_DEGREE = 20_000
BATCH_BLOCKS = 1_000


def sweep(
    lease: Lease,
    staging: Staging,
    ledgers: Ledgers,
    live: Sequence[int],
    owners: Sequence[int],
    progress: Progress,
) -> None:
    """Delete everything of `owners`, which are loads and builds."""
    with progress.stage("Tidying up"):
        loads = [owner for owner in owners if ledgers.is_complete(owner)]
        ledgers.view("live_entities", "entities", live)
        for load in loads:
            _delete_relationships(lease, staging, ledgers, load)
        ledgers.view("dead_entities", "entities", loads)
        _settle_entities(lease, staging)
        while lease.write("write/delete_types", limit=BATCH_ROWS)[0]["deleted"]:
            pass
        for owner in owners:
            # The contents go first, so that a partly deleted ledger is never read.
            _delete_blocks(lease, block_key(owner, CONTENTS, ""), 2)
            _delete_blocks(lease, f"{owner}/{CONTENTS}.", 8)
            _delete_blocks(lease, f"{owner}/", BATCH_BLOCKS)
        lease.write("write/swept", owners=list(owners))


def entity_batches(staging: Staging, view: str) -> Iterator[dict[str, Any]]:
    """The keys and ids in a view of one ledger, in batches with about as many relationships."""
    query = f"""
        SELECT key, id, (sum(degree + 1) OVER (ORDER BY id) // {BATCH_DEGREE})::BIGINT AS batch
        FROM {view} ORDER BY id
    """
    for part in staging.batches(query):
        ends = (part["batch"][1:] != part["batch"][:-1]).nonzero()[0] + 1
        for start, end in zip([0, *ends], [*ends, None], strict=True):
            yield {"keys": part["key"][start:end].tolist(), "ids": part["id"][start:end].tolist()}


def _delete_relationships(lease: Lease, staging: Staging, ledgers: Ledgers, load: int) -> None:
    ledgers.view("dead_entities", "entities", [load])
    ledgers.view("dead_subtypes", "subtypes", [load])
    for query, batches in {
        "write/delete_edges": entity_batches(staging, "dead_entities"),
        "write/delete_subtypes": parameter_batches(
            staging, "SELECT DISTINCT id AS ids FROM dead_subtypes"
        ),
    }.items():
        # Two writers that delete at the same hub only deadlock.
        for batch in batches:
            lease.write(query, load=load, **batch)


def _settle_entities(lease: Lease, staging: Staging) -> None:
    """Delete the entities that no live source has, and respell those that one spells otherwise."""
    stage_stranded(lease, staging)
    staging.db.execute(
        """
        CREATE OR REPLACE TABLE contested_ids AS
        SELECT id FROM (SELECT id, hash(name) AS spelling FROM live_entities
                        UNION ALL SELECT id, hash(name) FROM dead_entities)
        GROUP BY id HAVING min(spelling) != max(spelling);
        INSERT INTO contested_ids SELECT id FROM stranded;
        CREATE OR REPLACE TABLE contested AS FROM live_entities SEMI JOIN contested_ids USING (id);
        """
    )
    gone = """
        SELECT id AS ids, key AS keys
        FROM (SELECT id, key FROM dead_entities UNION SELECT id, key FROM stranded)
        ANTI JOIN live_entities USING (id) ORDER BY id
    """
    lease.write_all("write/delete_entities", parameter_batches(staging, gone))
    choose_spellings(staging, "contested")
    spelled = "SELECT id AS ids, key AS keys, name AS names FROM spelled"
    renamings = (
        {"keys": it["keys"], "names": dict(zip(map(str, it["ids"]), it["names"], strict=True))}
        for it in parameter_batches(staging, spelled)
    )
    lease.write_all("write/rename", renamings)


def _delete_blocks(lease: Lease, prefix: str, limit: int) -> None:
    while lease.write("write/delete_blocks", prefix=prefix, limit=limit)[0]["deleted"] == limit:
        pass
