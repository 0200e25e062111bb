"""What loads and drops have changed since the base was packed.

It has the names and spellings of the entities that they touched, in tables like the base's. It also
has the edges whose counts changed, and for each entity at either end of one its new *profile*: the
sums over its edges that the set models divide by. A reader holds those two in memory.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from suchlike.index.blocks import BlockCache
from suchlike.index.edges import Direction, EdgesInMemory, NewerProfiles
from suchlike.index.entities import pack_names
from suchlike.index.lists import Ids, IdSet, Records, pair_keys
from suchlike.index.packing import Packer
from suchlike.index.profiles import changed_profiles, changed_totals
from suchlike.index.records import CHANGE, PROFILE
from suchlike.index.spellings import pack_spellings
from suchlike.index.version import Pack

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

RELATIONS = ("isa", "types", "subtypes")
BASE_PROFILES = "base_profiles"  # of the ends of changed edges, as they were before the changes


class Overlay:
    """An overlay as it is read. That of an empty pack changes nothing."""

    def __init__(self, cache: BlockCache, pack: Pack) -> None:
        self._cache, self._pack = cache, pack
        self._edges: dict[str, EdgesInMemory] = {}

    @cached_property
    def ids(self) -> Ids:
        """The entities whose names are here, and no longer in the base."""
        return np.frombuffer(self._cache.whole(self._pack, "ids"), "<u4").astype(np.intp)

    @cached_property
    def changed(self) -> IdSet:
        return IdSet(self.ids)

    @cached_property
    def profiles(self) -> NewerProfiles:
        return NewerProfiles(self._records("profiles", PROFILE))

    def base_profiles(self) -> Records:
        return self._records(BASE_PROFILES, PROFILE)

    def changes(self, relation: str) -> Records:
        return self._records(f"changes.{relation}", CHANGE)

    def edges(self, direction: Direction) -> EdgesInMemory:
        if direction.table not in self._edges:
            changes = self.changes(direction.relation)
            edges = EdgesInMemory(direction, changes["start"], changes["end"], changes["new"])
            self._edges[direction.table] = edges
        return self._edges[direction.table]

    def _records(self, table: str, dtype: np.dtype[np.void]) -> Records:
        return np.frombuffer(self._cache.whole(self._pack, table), dtype)


def pack_overlay(
    packer: Packer,
    previous: Overlay,
    ids: Ids,
    claims: "Table",
    changes: Mapping[str, Records],
    base_profiles: Callable[[Ids], Records],
    totals: dict[str, float],
) -> Pack:
    """Pack the overlay that follows `previous`.

    `claims` holds every live source's names for the entities `ids`. `changes` holds each relation's
    newly changed edges, with the base's counts as the old ones. `totals` are the base's, with the
    number of entities already brought up to date.
    """
    packer.whole("ids", ids.astype("<u4").tobytes())
    pack_names(packer, claims)
    pack_spellings(packer, claims)
    merged = {name: _latest(previous.changes(name), changes[name]) for name in RELATIONS}
    for name, records in merged.items():
        packer.whole(f"changes.{name}", records.tobytes())

    isa = merged["isa"]
    before = profiles_at([isa["start"], isa["end"]], previous.base_profiles(), base_profiles)
    after = changed_profiles(before, isa)
    packer.whole(BASE_PROFILES, before.tobytes())
    packer.whole("profiles", after.tobytes())
    rows = len(ids) + sum(map(len, merged.values()))
    return packer.finish(changed_totals(totals, before, after, isa) | {"rows": rows})


def profiles_at(ends: list[Ids], known: Records, fetch: Callable[[Ids], Records]) -> Records:
    """Return the profiles of the `ends` in order of id, fetching only those not `known`."""
    wanted = np.concatenate(ends).astype(np.intp)
    fetched = fetch(np.unique(wanted[~IdSet(known["id"]).has(wanted)]))
    profiles = np.append(known.compress(IdSet(wanted).has(known["id"])), fetched)
    in_order: Records = profiles.take(profiles["id"].argsort(kind="stable"))
    return in_order


def _latest(earlier: Records, later: Records) -> Records:
    """The last change of each edge, unless it leaves the edge as the base has it."""
    both = np.append(later, earlier)
    latest = both[np.unique(pair_keys(both["start"], both["end"]), return_index=True)[1]]
    kept: Records = latest[latest["old"] != latest["new"]]
    return kept
