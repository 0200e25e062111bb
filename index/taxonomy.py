"""The isA edges of all sources, summed and packed by both ends."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from suchlike.index.edges import CONCEPTS, MEMBERS
from suchlike.index.lists import Records
from suchlike.index.packing import Packer
from suchlike.index.profiles import profiles
from suchlike.index.records import GREATEST_COUNT, LEAST_COUNT, PROFILE

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

PROFILES = "profiles"


def pack_taxonomy(packer: Packer, isa: "Table", ranked: "Table") -> dict[str, float]:
    """Pack edges (id, concept, count), and give their totals.

    `ranked` has the id, key and alphabetical rank of every entity, in that order.
    """
    work = packer.work
    summed = work.table(
        f"""
        SELECT id AS entity, concept,
               least(greatest(sum(count), {LEAST_COUNT}), {GREATEST_COUNT}) AS count
        FROM {isa} GROUP BY ALL
        """
    )
    if not len(summed):
        return {"total": 0, "with_concepts": 0}
    described, total = _profiles_by_rank(summed, ranked)
    for direction, owner, other in (CONCEPTS, "entity", "concept"), (MEMBERS, "concept", "entity"):

        def other_ends(ranks: NDArray[Any], dtype: np.dtype[np.void] = direction.dtype) -> Records:
            records, chosen = np.empty(len(ranks), dtype), described[ranks]
            for field in list(dtype.names or ())[2:]:
                records[field] = chosen[field]
            return records

        query = (
            f"SELECT {owner} AS owner, id, count, rank FROM {summed} JOIN {ranked} ON id = {other}"
        )
        packer.lists(direction.table, query, "count DESC, rank", direction.dtype, other_ends)
    summed.drop()
    described = described[(described["degree"] > 0) | (described["member_count"] > 0)]
    packer.records(PROFILES, described)
    return {"total": total, "with_concepts": int(np.count_nonzero(described["degree"]))}


def _profiles_by_rank(summed: "Table", ranked: "Table") -> tuple[Records, float]:
    """Every entity's profile, and the sum of all counts."""
    work = summed.work
    ids = work.columns(f"SELECT id FROM {ranked}")["id"]
    ranks = np.zeros(ids.max() + 1, np.int32)
    ranks[ids] = np.arange(len(ids))
    edges = work.columns(f"FROM {summed}")
    entity, concept, count = (
        ranks[edges.pop("entity")],
        ranks[edges.pop("concept")],
        edges.pop("count"),
    )
    keys = (batch["key"].tolist() for batch in work.batches(f"SELECT key FROM {ranked}"))
    fields, total = profiles(entity, concept, count, keys, len(ids)), float(count.sum())
    del entity, concept, count
    described = np.empty(len(ids), PROFILE)
    described["id"] = ids
    while fields:
        name, values = fields.popitem()
        described[name] = values
    return described, total
