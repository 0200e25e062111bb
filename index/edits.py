"""A graph's edits, the entities that their names stand for now, and the pack that they make.

Edits are never packed into the base. Their pack holds the rules that a reader applies to each
list, and the profiles of the names whose edges those change. It is made anew with each version.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from suchlike.core.names import are_distinct_symbols, name_key, url_key
from suchlike.index.entities import Flag, abilities
from suchlike.index.lists import Ids, Records, as_ids, pair_keys
from suchlike.index.packing import large_blocks
from suchlike.index.profiles import changed_profiles, changed_totals
from suchlike.index.reading import RULES, Index
from suchlike.index.records import CHANGE
from suchlike.index.rules import Fates, Pair, Rules
from suchlike.index.taxonomy import PROFILES
from suchlike.index.version import Pack, Shape

EDITS = "edits"
GONE = -1  # in place of the id of a name that is not in the graph

Action = Literal["add", "remove", "hide", "merge"]


class StoredEdit(NamedTuple):
    """An edit by name. The ids and URLs tell namesakes apart."""

    id: int
    action: Action
    names: list[str]  # as the graph spelled them
    urls: list[str]
    entities: list[int]  # the ids that the names had
    first_newer: int  # entities from this id on came after the edit
    made: str  # ISO 8601
    typed: list[str]  # for a verdict of a saved list: the name and the list's, as they were given


@dataclass
class Outcome:
    """What some edits come to in one version of a graph."""

    edits: list[StoredEdit] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)
    entities: list[list[int]] = field(default_factory=list)  # for each edit, those of its names
    idle: set[int] = field(default_factory=set)  # the ids of the edits that can do nothing


def read_outcome(index: Index) -> Outcome:
    if not index.live.edits:
        return Outcome()
    edits, entities, idle = json.loads(index.cache.whole(index.live.edits, EDITS))
    return Outcome(list(map(StoredEdit._make, edits)), index.rules, entities, set(idle))


def work_out(index: Index, edits: list[StoredEdit]) -> Outcome:
    """Apply edits in order to the sources of an index."""
    unedited = index.with_rules(Rules())
    added = {
        entity: name
        for edit in reversed(edits)
        if edit.action == "add"
        # A saved list is kept by its edits, and its members only by the sources.
        for entity, name in list(zip(edit.entities, edit.names, strict=True))[bool(edit.typed) :]
    }
    in_sources = unedited.names(list(added))
    own_names = {it: added[it] for it, name in zip(added, in_sources, strict=True) if not name}
    named = index.with_rules(Rules(own_names=own_names))
    entities = _find_entities(named, edits)

    state, idle = _State(), set()
    for edit, own in zip(edits, entities, strict=True):
        if GONE in own or not state.apply(edit.action, own):
            idle.add(edit.id)
    fates = state.fates()
    gained = {
        whole: abilities(it for claims in named.entities.claims([whole, *parts]) for it in claims)
        for whole, parts in fates.absorbed.items()
    }
    rules = Rules(fates, frozenset(state.removed), frozenset(state.added), own_names, gained)
    return Outcome(edits, rules, entities, idle)


def _find_entities(index: Index, edits: Sequence[StoredEdit]) -> list[list[int]]:
    """An entity keeps its id while any source has it. One that came back is found by name."""
    ids = list({entity for edit in edits for entity in edit.entities} - {GONE})
    present = {entity for entity, name in zip(ids, index.names(ids), strict=True) if name}
    found = [[it if it in present else GONE for it in edit.entities] for edit in edits]
    lost = [
        (own, at, edit)
        for own, edit in zip(found, edits, strict=True)
        for at, it in enumerate(own)
        if it == GONE
    ]
    by_name = index.spellings.entries([name_key(edit.names[at]) for _, at, edit in lost])
    by_url = index.spellings.entries([url_key(edit.urls[at]) for _, at, edit in lost])
    for (own, at, edit), named, addressed in zip(lost, by_name, by_url, strict=True):
        name = edit.names[at]
        namesakes = sorted(
            (entry.spelling != name, -entry.degree, entry.id)
            for entry in named
            if not entry.flags & (Flag.ALIAS | Flag.URL | Flag.PART)
            and entry.id >= edit.first_newer
            and name_key(entry.spelling) == name_key(name)
            and not are_distinct_symbols(entry.spelling, name)
        )
        same_url = [entry.id for entry in addressed if entry.flags & Flag.URL]
        own[at] = next(iter(same_url + [entity for *_, entity in namesakes]), GONE)
    return found


class _State:
    """The edits so far. Each acts on all that earlier ones have merged into its names."""

    def __init__(self) -> None:
        self.removed: set[Pair] = set()
        self.added: set[Pair] = set()
        self._hidden: set[int] = set()
        self._merged: dict[int, int] = {}
        self._absorbed: dict[int, list[int]] = {}

    def apply(self, action: Action, entities: list[int]) -> bool:
        """Whether the edit could be applied."""
        wholes = [self._merged.get(entity, entity) for entity in entities]
        if len(set(wholes)) < len(wholes):
            return False
        if action == "hide":
            self._hidden.update(self._parts(wholes[0]))
        elif action == "add":
            self.added.add((entities[0], entities[1]))
        elif action == "remove":
            for one, other in self._pairs(*wholes):
                self.removed.add((min(one, other), max(one, other)))
                self.added -= {(one, other), (other, one)}
        elif self._hidden.isdisjoint(wholes):
            parts, whole = self._parts(wholes[0]), wholes[1]
            self._absorbed.pop(wholes[0], None)
            self._absorbed.setdefault(whole, []).extend(parts)
            self._merged |= dict.fromkeys(parts, whole)
        else:
            return False
        return True

    def fates(self) -> Fates:
        merged = {part: whole for part, whole in self._merged.items() if part not in self._hidden}
        return Fates(frozenset(self._hidden), merged)

    def _parts(self, whole: int) -> list[int]:
        return [whole, *self._absorbed.get(whole, ())]

    def _pairs(self, one: int, other: int) -> Iterator[Pair]:
        return ((a, b) for a in self._parts(one) for b in self._parts(other))


def pack_edits(index: Index, outcome: Outcome, owner: int) -> tuple[Pack, dict[str, list[bytes]]]:
    """The pack of an outcome, and its blocks by table. It has none if there are no edits."""
    if not outcome.edits:
        return Pack(), {}
    rules = outcome.rules
    unedited = index.with_rules(Rules(own_names=rules.own_names))
    changes = _changed_edges(unedited, index.with_rules(rules))
    ends = np.union1d(changes["start"], changes["end"])
    ends = np.union1d(ends, as_ids([*rules.fates.absorbed, *rules.own_names])).astype(np.intp)
    before = unedited.overlay.profiles.refreshed(
        unedited.base_profiles(ends, unedited.entities.keys)
    )
    after = changed_profiles(before, changes)
    totals = changed_totals(unedited.live.totals, before, after, changes)
    totals["entities"] = totals.get("entities", 0) + len(rules.own_names)
    values = {
        RULES: rules.encode(),
        PROFILES: after.tobytes(),
        EDITS: json.dumps([outcome.edits, outcome.entities, sorted(outcome.idle)]).encode(),
    }
    blocks = {table: large_blocks(data) for table, data in values.items() if data}
    shapes = {table: Shape(len(own), len(values[table])) for table, own in blocks.items()}
    return Pack(owner, shapes, totals), blocks


def _changed_edges(unedited: Index, edited: Index) -> Records:
    """The isA edges whose counts the rules change."""
    rules = edited.rules
    moved = as_ids({*rules.fates.hidden, *rules.fates.merged, *rules.fates.absorbed})
    paired = (end for pair in rules.removed for end in pair), (start for start, _ in rules.added)
    starts = np.union1d(moved, as_ids(it for ends in paired for it in ends))
    (old_keys, old), (new_keys, new) = (_edges_at(it, starts, moved) for it in (unedited, edited))
    keys = np.union1d(old_keys, new_keys)
    changes = np.zeros(len(keys), CHANGE)
    changes["start"], changes["end"] = np.divmod(keys, 2**32)
    changes["old"][keys.searchsorted(old_keys)] = old
    changes["new"][keys.searchsorted(new_keys)] = new
    changed: Records = changes[changes["old"] != changes["new"]]
    return changed


def _edges_at(index: Index, starts: Ids, ends: Ids) -> tuple[Ids, Records]:
    """The `pair_keys` and counts of the edges from some entities, and to some concepts."""
    outgoing, incoming = index.concepts(starts), index.members(ends)
    keys = np.append(
        pair_keys(starts[outgoing.owners], outgoing.records["id"]),
        pair_keys(incoming.records["id"], ends[incoming.owners]),
    )
    return keys, np.append(outgoing.records["count"], incoming.records["count"])
