"""A load or a drop of a few rows, which goes into the overlay and leaves the base as it is.

The *ledger* of a source lists its entities and edges, and is found by the `owner` of its blocks.
So the ledgers of the added and the dropped source say what may have changed.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from suchlike.core.workspace import Table
from suchlike.cypher.gateway import Rows
from suchlike.index import edges
from suchlike.index.lists import Ids, Records, pair_keys
from suchlike.index.overlay import pack_overlay
from suchlike.index.records import CHANGE, GREATEST_COUNT, LEAST_COUNT
from suchlike.index.rules import Rules
from suchlike.index.version import StoredSource, Version
from suchlike.store.entity_tables import claims_table
from suchlike.store.next_version import Change
from suchlike.store.relationships import RELATIONSHIPS, node_table, parameter_batches

# For each relation, the base's lists of it and the column of its other end in a ledger.
_FORWARDS = {
    "isa": (edges.CONCEPTS, "concept"),
    "types": (edges.TYPES, "type"),
    "subtypes": (edges.PARENTS, "parent"),
}


def overlaid_version(
    change: Change,
    sources: Sequence[StoredSource],
    added: StoredSource | None,
    dropped: StoredSource | None,
) -> Version:
    """Return the next version, of `sources`. The relationships of `added` must be in Neo4j."""
    work, ledgers = change.work, change.ledgers
    unedited = change.index.with_rules(Rules())
    owners = [source.pack.owner for source in (added, dropped) if source]
    touched = work.table(f"SELECT DISTINCT id, key FROM {ledgers.table('entities', owners)}")
    ids = np.union1d(unedited.overlay.ids, work.columns(f"SELECT id FROM {touched}")["id"])

    before = claims_table(work, unedited, ids.tolist())
    claims = work.table(
        f"""
        FROM {before} WHERE source != {dropped.number if dropped else -1}
        UNION ALL BY NAME FROM {ledgers.claims([added.pack.owner] if added else [])}
        """
    )
    gained = _entity_count(claims) - _entity_count(before)
    totals = change.version.base.totals | {"entities": unedited.live.totals["entities"] + gained}

    loads = [source.load for source in sources]
    entity_nodes = node_table(
        work, _found(change, "read/entity_nodes", f"SELECT id AS ids, key AS keys FROM {touched}")
    )
    changes = {
        relation: _changed_edges(change, relation, owners, entity_nodes, loads)
        for relation in _FORWARDS
    }
    keys = dict(work.rows(f"FROM {touched}"))

    def base_profiles(wanted: Ids) -> Records:
        return unedited.base_profiles(wanted, lambda new: [keys[it] for it in new])

    packer = change.new_packer()
    overlay = pack_overlay(packer, unedited.overlay, ids, claims, changes, base_profiles, totals)
    return change.version.next(sources=list(sources), overlay=overlay)


def _entity_count(claims: Table) -> int:
    return int(claims.work.value(f"SELECT count(DISTINCT id) FROM {claims}"))


def _changed_edges(
    change: Change, relation: str, owners: list[int], entity_nodes: Table, loads: list[int]
) -> Records:
    """Return the edges of the ledgers of `owners`, with their counts in the base and in `loads`.

    The new counts are read from Neo4j's relationships, since the base sums the sources.
    """
    work, (direction, end) = change.work, _FORWARDS[relation]
    stated = change.ledgers.table(relation, owners)
    pairs = work.table(f'SELECT DISTINCT id AS start, {end} AS "end" FROM {stated} ORDER BY ALL')
    found = work.columns(f"FROM {pairs}")
    changes = np.zeros(len(found["start"]), CHANGE)
    if not len(changes):
        return changes
    changes["start"], changes["end"] = found["start"], found["end"]
    keys = pair_keys(changes["start"], changes["end"])

    starts = np.unique(found["start"]).astype(np.intp)
    stored = edges.base_reader(change.cache, change.version.base, direction)(starts)
    stored_keys = pair_keys(starts[stored.owners], stored.records["id"])
    _, here, there = np.intersect1d(keys, stored_keys, return_indices=True)
    changes["old"][here] = stored.records["count" if relation == "isa" else "weight"][there]

    live = np.array(_live_counts(change, relation, pairs, entity_nodes, loads)).reshape(-1, 3)
    counts = live[:, 2].clip(LEAST_COUNT, GREATEST_COUNT) if relation == "isa" else 1
    changes["new"][keys.searchsorted(pair_keys(live[:, 0], live[:, 1]))] = counts
    return changes


def _live_counts(
    change: Change, relation: str, pairs: Table, entity_nodes: Table, loads: list[int]
) -> list[list[float]]:
    relationship, starts, ends = RELATIONSHIPS[relation], entity_nodes, entity_nodes
    if relationship.to_type:
        types = f'SELECT DISTINCT unnest([start, "end"]) AS ids FROM {pairs}'
        ends = node_table(change.work, _found(change, "read/type_nodes", types))
        starts = ends if relationship.from_type else starts
    query = f"""
        SELECT a.node AS starts, b.node AS ends FROM {pairs}
        JOIN {starts} AS a ON a.id = start JOIN {ends} AS b ON b.id = "end"
    """
    found = _found(change, "read/pair_counts", query, type=relationship.type, loads=loads)
    return [pair for (row,) in found for pair in row["pairs"]]


def _found(change: Change, cypher: str, query: str, **constants: object) -> Iterator[Rows]:
    """Yield the rows of a Cypher query for each batch of a table query's result."""
    batches = (batch | constants for batch in parameter_batches(change.work, query))
    # These only read, but running them as writes checks the lease and reaches the leader.
    return change.lease.write_each(cypher, batches)
