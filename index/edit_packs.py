"""The pack that a graph's edits make. They are never packed into the base.

It holds the rules that a reader applies to each list, the isA edges whose counts those change,
and the unedited profiles of the ends of those edges. An edit reads only the edges at the entities
whose rules it changes, and takes the rest from the previous pack.
"""

import numpy as np

from suchlike.index.lists import Ids, IdSet, Records, as_ids, pair_keys
from suchlike.index.overlay import BASE_PROFILES, profiles_at
from suchlike.index.packing import large_blocks
from suchlike.index.profiles import changed_profiles, changed_totals
from suchlike.index.reading import CHANGED_EDGES, RULES, Index
from suchlike.index.records import CHANGE, PROFILE
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, Shape


def pack_edits(previous: Index, rules: Rules, owner: int) -> tuple[Pack, dict[str, list[bytes]]]:
    """Return the pack of `rules` over the sources of `previous`, and its blocks by table."""
    unedited = previous.with_rules(Rules(own_names=rules.own_names))
    changes = _changed_edges(previous, unedited, previous.with_rules(rules))

    def fetch_profiles(ids: Ids) -> Records:
        stored = unedited.base_profiles(ids, unedited.entities.keys)
        return unedited.overlay.profiles.refreshed(stored)

    others = as_ids([*rules.fates.absorbed, *rules.own_names])
    known = previous.edit_records(BASE_PROFILES, PROFILE)
    before = profiles_at([changes["start"], changes["end"], others], known, fetch_profiles)
    totals = changed_totals(
        unedited.live.totals, before, changed_profiles(before, changes), changes
    )
    totals["entities"] = totals.get("entities", 0) + len(rules.own_names)
    values = {
        RULES: rules.encode(),
        CHANGED_EDGES: changes.tobytes(),
        BASE_PROFILES: before.tobytes(),
    }
    blocks = {table: large_blocks(data) for table, data in values.items() if data}
    shapes = {table: Shape(len(own), len(values[table])) for table, own in blocks.items()}
    return Pack(owner, shapes, totals), blocks


def _changed_edges(previous: Index, unedited: Index, edited: Index) -> Records:
    """Return the isA edges whose counts the rules of `edited` change."""
    old_fates, fates = previous.rules.fates, edited.rules.fates
    entities, pairs = previous.rules.differences(edited.rules)
    wholes = {it.merged.get(entity, entity) for it in (old_fates, fates) for entity in entities}
    moved = as_ids(entities | wholes)
    paired = as_ids(fates.merged.get(end, end) for pair in pairs for end in pair)
    starts = np.union1d(moved, paired)

    (old_keys, old), (new_keys, new) = (_edges_at(it, starts, moved) for it in (unedited, edited))
    keys = np.union1d(old_keys, new_keys)
    fresh = np.zeros(len(keys), CHANGE)
    fresh["start"], fresh["end"] = np.divmod(keys, 2**32)
    fresh["old"][keys.searchsorted(old_keys)] = old
    fresh["new"][keys.searchsorted(new_keys)] = new

    earlier = previous.edit_records(CHANGED_EDGES, CHANGE)
    outdated = IdSet(starts).has(earlier["start"]) | IdSet(moved).has(earlier["end"])
    changes: Records = np.append(earlier[~outdated], fresh[fresh["old"] != fresh["new"]])
    return changes


def _edges_at(index: Index, starts: Ids, ends: Ids) -> tuple[Ids, Records]:
    """Return the `pair_keys` and counts of the isA edges that leave `starts` or reach `ends`."""
    outgoing, incoming = index.concepts(starts), index.members(ends)
    keys = np.append(
        pair_keys(starts[outgoing.owners], outgoing.records["id"]),
        pair_keys(incoming.records["id"], ends[incoming.owners]),
    )
    return keys, np.append(outgoing.records["count"], incoming.records["count"])
