"""Edges between entities, by either end: the base, with the overlay and the edits laid over it."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.index.blocks import BlockCache
from suchlike.index.lists import Ids, IdSet, Lists, Reader, Records, pair_keys, regrouped
from suchlike.index.packing import PackedTable
from suchlike.index.records import CONCEPT, MEMBER, WEIGHTED
from suchlike.index.rules import ListRules
from suchlike.index.version import Pack

ADDED_COUNT = 1.0  # of an edge that an edit adds


class Direction(NamedTuple):
    """A packed table of edges, with a row for each of their starts or for each of their ends."""

    relation: str  # its edges' table in a ledger
    table: str
    dtype: np.dtype[np.void]
    backwards: bool = False


CONCEPTS = Direction("isa", "concepts", CONCEPT)
MEMBERS = Direction("isa", "members", MEMBER, backwards=True)
TYPES = Direction("types", "types", WEIGHTED)
INSTANCES = Direction("types", "instances", WEIGHTED, backwards=True)
PARENTS = Direction("subtypes", "parents", WEIGHTED)
CHILDREN = Direction("subtypes", "children", WEIGHTED, backwards=True)


class EdgesInMemory:
    """A few edges in memory, read as a packed table is. Their records hold an id and a count."""

    def __init__(
        self, direction: Direction, starts: NDArray[Any], ends: NDArray[Any], counts: NDArray[Any]
    ) -> None:
        owners, others = (ends, starts) if direction.backwards else (starts, ends)
        order = np.lexsort((others, owners))
        self.owners = IdSet(owners)
        self._owners, self._others, self._counts = owners[order], others[order], counts[order]
        self._dtype = direction.dtype

    @classmethod
    def added(cls, direction: Direction, pairs: Ids) -> "EdgesInMemory":
        starts, ends = pairs.T
        return cls(direction, starts, ends, np.full(len(starts), ADDED_COUNT))

    def __call__(self, ids: Ids) -> Lists:
        if not self.owners.has(ids).any():
            return Lists(np.zeros(len(ids), np.intp), np.zeros(0, self._dtype))
        wanted = ids.astype(self._owners.dtype)
        first = self._owners.searchsorted(wanted)
        lengths = self._owners.searchsorted(wanted, "right") - first
        places = np.arange(lengths.sum()) + np.repeat(first - lengths.cumsum() + lengths, lengths)
        records = np.zeros(len(places), self._dtype)
        records["id"], records[_count_field(records)] = self._others[places], self._counts[places]
        return Lists(lengths, records)


def base_reader(cache: BlockCache, base: Pack, direction: Direction) -> Reader:
    return partial(PackedTable(cache, base, direction.table).lists, dtype=direction.dtype)


def overlaid(read: Reader, changed: EdgesInMemory) -> Reader:
    """A reader in which the changed edges have their new counts."""

    def lists(ids: Ids) -> Lists:
        stored, new = read(ids), changed(ids)
        if not len(new.records):
            return stored
        stored_keys, new_keys = (pair_keys(it.owners, it.records["id"]) for it in (stored, new))
        unchanged = ~np.isin(stored_keys, new_keys)
        present = new.records[_count_field(new.records)] > 0
        owners = np.append(stored.owners[unchanged], new.owners[present])
        records = np.append(stored.records[unchanged], new.records[present])
        return regrouped(owners, records, len(ids), np.add)

    return lists


def edited(read: Reader, rules: ListRules, added: EdgesInMemory | None) -> Reader:
    """A reader that obeys the edits. A merge adds up counts, and joins nothing to itself."""

    def lists(ids: Ids) -> Lists:
        found = rules.apply(read, ids, np.add, added)
        if not any(number in rules.owners.absorbed for number in ids.tolist()):
            return found
        owners = found.owners
        kept = found.records["id"] != ids[owners]
        return Lists(np.bincount(owners[kept], minlength=len(ids)), found.records[kept])

    return lists


class NewerProfiles:
    """The profiles, in order of id, of the names whose edges have changed since the base."""

    def __init__(self, records: Records) -> None:
        self.records, self.ids = records, IdSet(records["id"])
        self._sorted = np.ascontiguousarray(records["id"])

    def of(self, ids: NDArray[Any]) -> Records:
        return self.records[self._sorted.searchsorted(ids.astype(self._sorted.dtype))]

    def refreshed(self, records: Records) -> Records:
        """Records in which what is said of these names is up to date."""
        (places,) = self.ids.has(records["id"]).nonzero()
        if not len(places):
            return records
        records, newer = records.copy(), self.of(records["id"][places])
        for field in records.dtype.names or ():
            if field != "count":
                records[field][places] = newer[field]
        return records


def profiled(read: Reader, layers: list[NewerProfiles]) -> Reader:
    """A reader of isA edges whose other ends have their newest profiles."""

    def lists(ids: Ids) -> Lists:
        lengths, records = read(ids)
        for profiles in layers:
            records = profiles.refreshed(records)
        return Lists(lengths, records)

    return lists


def _count_field(records: Records) -> str:
    return list(records.dtype.fields or ())[1]
