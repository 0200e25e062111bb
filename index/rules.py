"""What a graph's edits come to, by id, and how that changes a list as it is read."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from suchlike.index.lists import Ids, IdSet, Lists, Reader, Records, as_ids, pair_keys, regrouped

Pair = tuple[int, int]


@dataclass(frozen=True)
class Fates:
    """Which ids are hidden, and which are merged into another that is neither."""

    hidden: frozenset[int] = frozenset()
    merged: dict[int, int] = field(default_factory=dict)

    @cached_property
    def gone(self) -> IdSet:
        return IdSet(as_ids([*self.hidden, *self.merged]))

    @cached_property
    def absorbed(self) -> dict[int, list[int]]:
        """For each id that others were merged into, those others."""
        parts = defaultdict(list)
        for part, whole in sorted(self.merged.items()):
            parts[whole].append(part)
        return dict(parts)

    def parts(self, number: int) -> list[int]:
        """The stored ids that an id stands for."""
        return [] if number in self.gone else [number, *self.absorbed.get(number, ())]

    def follow(self, ids: Ids) -> Ids:
        """What each id has become, with -1 for a hidden one."""
        ids = ids.copy()
        (places,) = self.gone.has(ids).nonzero()
        ids[places] = [self.merged.get(number, -1) for number in ids[places].tolist()]
        return ids


@dataclass(frozen=True)
class Rules:
    """Removals apply to the pairs that sources hold, then edges are added, and then fates apply."""

    fates: Fates = field(default_factory=Fates)
    removed: frozenset[Pair] = frozenset()  # the lower id first
    added: frozenset[Pair] = frozenset()  # entity and concept
    own_names: dict[int, str] = field(default_factory=dict)  # of entities that no source has
    gained_flags: dict[int, int] = field(default_factory=dict)  # from the parts of a merge

    @cached_property
    def between_entities(self) -> "ListRules":
        both_ways = [*self.removed, *((other, one) for one, other in self.removed)]
        return ListRules.of(self.fates, self.fates, both_ways)

    @cached_property
    def touched(self) -> IdSet:
        """The entities that have lost something, or taken another's place."""
        ends = (end for pair in self.removed for end in pair)
        return IdSet(as_ids([*self.fates.hidden, *self.fates.merged, *self.fates.absorbed, *ends]))

    @cached_property
    def kept_apart(self) -> dict[int, list[int]]:
        """For each entity, those that are never called related to it."""
        others = defaultdict(list)
        for one, other in self.removed:
            others[one].append(other)
            others[other].append(one)
        return dict(others)

    def encode(self) -> bytes:
        lists = self.fates.hidden, self.fates.merged.items(), self.removed, self.added
        maps = self.own_names.items(), self.gained_flags.items()
        return json.dumps([sorted(it) for it in (*lists, *maps)], separators=(",", ":")).encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        if not data:
            return cls()
        hidden, merged, removed, added, own_names, gained_flags = json.loads(data)
        fates = Fates(frozenset(hidden), dict(merged))
        pairs = frozenset(map(tuple, removed)), frozenset(map(tuple, added))
        return cls(fates, *pairs, dict(own_names), dict(gained_flags))


class ListRules(NamedTuple):
    """The rules for one table: the fates of its rows' ids, those of its records', and removals."""

    owners: Fates
    others: Fates
    removed: NDArray[np.int64]  # the `pair_keys` of owner and other, ascending
    with_removals: IdSet  # their owners

    @classmethod
    def of(cls, owners: Fates, others: Fates, removed: list[Pair]) -> "ListRules":
        starts, ends = np.array(removed, np.intp).reshape(-1, 2).T
        return cls(owners, others, np.sort(pair_keys(starts, ends)), IdSet(starts))

    def __bool__(self) -> bool:
        return bool(self.owners.gone or self.others.gone or self.with_removals)

    def apply(
        self, read: Reader, ids: Ids, combine: np.ufunc, added: Reader | None = None
    ) -> Lists:
        """The lists of these ids as edited. `combine` joins the weights of what is merged."""
        groups = list(map(self.owners.parts, ids.tolist()))
        parts = as_ids(part for group in groups for part in group)
        wholes = np.repeat(np.arange(len(ids)), list(map(len, groups)))
        stored = read(parts)
        owners, records = self._without_removed(parts, stored)
        reordered = len(parts) > sum(map(bool, groups))
        if added and len((more := added(parts)).records):
            owners, records = np.append(owners, more.owners), np.append(records, more.records)
            reordered = True
        owners = wholes[owners]
        if self.others.gone.has(records["id"]).any():
            others = self.others.follow(records["id"].astype(np.intp))
            kept = others >= 0
            reordered |= bool((others != records["id"])[kept].any())
            owners, records = owners[kept], records[kept]
            records["id"] = others[kept]
        if reordered:
            return regrouped(owners, records, len(ids), combine)
        return Lists(np.bincount(owners, minlength=len(ids)), records)

    def _without_removed(self, ids: Ids, lists: Lists) -> tuple[Ids, Records]:
        owners, suspect = lists.owners, self.with_removals.has(ids)
        if not suspect.any():
            return owners, lists.records
        (places,) = suspect[owners].nonzero()
        keys = pair_keys(ids[owners[places]], lists.records["id"][places])
        found = self.removed.take(self.removed.searchsorted(keys), mode="clip") == keys
        return np.delete(owners, places[found]), np.delete(lists.records, places[found])
