"""The net effect of a graph's edits, by entity id, and how it changes a list as it is read."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from suchlike.index.lists import Ids, IdSet, Lists, Reader, Records, as_ids, pair_keys, regrouped

Pair = tuple[int, int]


def _as_array(pairs: Collection[Pair]) -> Ids:
    return np.fromiter(chain.from_iterable(pairs), np.intp, 2 * len(pairs)).reshape(-1, 2)


@dataclass(frozen=True)
class Fates:
    """The hidden ids, and each merged id with the visible id that absorbed it."""

    hidden: frozenset[int] = frozenset()
    merged: dict[int, int] = field(default_factory=dict)

    @cached_property
    def gone(self) -> IdSet:
        return IdSet(as_ids([*self.hidden, *self.merged]))

    @cached_property
    def absorbed(self) -> dict[int, list[int]]:
        """Map each id to the ids that were merged into it."""
        parts = defaultdict(list)
        for part, whole in sorted(self.merged.items()):
            parts[whole].append(part)
        return dict(parts)

    def parts(self, number: int) -> list[int]:
        """Return an id and the ids merged into it, or none if it is hidden or merged itself."""
        return [] if number in self.gone else [number, *self.absorbed.get(number, ())]

    def follow(self, ids: Ids) -> Ids:
        """Replace each merged id by the id that absorbed it, and each hidden one by -1."""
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
    # For each entity that absorbed others, the union of its and their `entities.Flag`s.
    gained_flags: dict[int, int] = field(default_factory=dict)
    # Lower id, higher id and predicate of each removed fact, in both wordings: "cast", "cast of".
    removed_facts: frozenset[tuple[int, int, str]] = frozenset()

    @cached_property
    def between_entities(self) -> "ListRules":
        both_ways = np.concatenate([self._removed_pairs, self._removed_pairs[:, ::-1]])
        return ListRules.of(self.fates, self.fates, both_ways)

    @cached_property
    def added_pairs(self) -> Ids:
        return _as_array(self.added)

    @cached_property
    def _removed_pairs(self) -> Ids:
        return _as_array(self.removed)

    @cached_property
    def touched(self) -> IdSet:
        """The entities that are hidden, take part in a merge, or have lost an edge."""
        ends = chain.from_iterable(self.removed_predicates)
        others = as_ids([*self.fates.hidden, *self.fates.merged, *self.fates.absorbed, *ends])
        return IdSet(np.append(others, self._removed_pairs))

    @cached_property
    def removed_predicates(self) -> dict[Pair, list[str]]:
        """For each pair that has lost some of its facts, the lower id first, their predicates."""
        predicates = defaultdict(list)
        for one, other, predicate in sorted(self.removed_facts):
            predicates[one, other].append(predicate)
        return dict(predicates)

    @cached_property
    def kept_apart(self) -> dict[int, list[int]]:
        """Map each entity to the entities that `edit remove` has parted from it."""
        others = defaultdict(list)
        for one, other in self.removed:
            others[one].append(other)
            others[other].append(one)
        return dict(others)

    def differences(self, other: "Rules") -> tuple[set[int], set[Pair]]:
        """Return the entities and the pairs (lower id first) that `other` treats otherwise."""
        entities = set(self.fates.hidden ^ other.fates.hidden)
        entities.update(part for part, _ in self.fates.merged.items() ^ other.fates.merged.items())
        pairs = set(self.removed ^ other.removed)
        pairs.update((min(pair), max(pair)) for pair in self.added ^ other.added)
        pairs.update(fact[:2] for fact in self.removed_facts ^ other.removed_facts)
        return entities, pairs

    def encode(self) -> bytes:
        lists = self.fates.hidden, self.fates.merged.items(), self.removed, self.added
        more = self.own_names.items(), self.gained_flags.items(), self.removed_facts
        return json.dumps(list(map(list, (*lists, *more))), separators=(",", ":")).encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        if not data:
            return cls()
        hidden, merged, removed, added, own_names, gained, *newer = json.loads(data)
        facts = newer[0] if newer else []  # format 2 had none
        fates = Fates(frozenset(hidden), dict(merged))
        pairs = frozenset(map(tuple, removed)), frozenset(map(tuple, added))
        return cls(fates, *pairs, dict(own_names), dict(gained), frozenset(map(tuple, facts)))


class ListRules(NamedTuple):
    """The rules for one table of lists."""

    owners: Fates  # of the ids that have a list
    others: Fates  # of the ids in the lists
    removed: NDArray[np.int64]  # the `pair_keys` of owner and other, ascending
    with_removals: IdSet  # their owners

    @classmethod
    def of(cls, owners: Fates, others: Fates, removed: list[Pair] | Ids) -> "ListRules":
        starts, ends = np.array(removed, np.intp).reshape(-1, 2).T
        return cls(owners, others, np.sort(pair_keys(starts, ends)), IdSet(starts))

    def __bool__(self) -> bool:
        return bool(self.owners.gone or self.others.gone or self.with_removals)

    def apply(
        self, read: Reader, ids: Ids, combine: np.ufunc, added: Reader | None = None
    ) -> Lists:
        """Return the edited lists of `ids`. `combine` joins the weights of merged records."""
        groups = list(map(self.owners.parts, ids.tolist()))
        parts = as_ids(part for group in groups for part in group)
        wholes = np.repeat(np.arange(len(ids)), list(map(len, groups)))
        stored = read(parts)
        owners, records = self._without_removed(parts, stored)
        # Merged or added records are out of order, and may repeat an id.
        needs_regrouping = len(parts) > sum(map(bool, groups))
        if added and len((more := added(parts)).records):
            owners, records = np.append(owners, more.owners), np.append(records, more.records)
            needs_regrouping = True
        owners = wholes[owners]
        if self.others.gone.has(records["id"]).any():
            others = self.others.follow(records["id"].astype(np.intp))
            kept = others >= 0
            needs_regrouping |= bool((others != records["id"])[kept].any())
            owners, records = owners[kept], records[kept]
            records["id"] = others[kept]
        if needs_regrouping:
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
