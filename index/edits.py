"""A graph's edits, and the rules that they come to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from suchlike.index.entities import abilities
from suchlike.index.pins import Pin
from suchlike.index.reading import Index
from suchlike.index.rules import Fates, Pair, Rules

Action = Literal["add", "remove", "hide", "merge"]


class StoredEdit(NamedTuple):
    id: int
    action: Action
    pins: tuple[Pin, ...]
    made: str  # ISO 8601
    # For the removal of one fact: its predicate as it was given, then as its other end reads it.
    predicates: tuple[str, ...] = ()
    saved_list: str | None = None  # the list that it was applied from

    @property
    def entities(self) -> list[int]:
        return [pin.entity for pin in self.pins]

    def kept_names(self) -> Iterator[tuple[int, str]]:
        """Yield the entities that are in the graph only because this edit adds an edge to them.

        A row or a page that has left its source is not kept as a member, or it could never leave.
        """
        if self.action == "add":
            member, concept = self.pins
            for pin in [member, concept] if member.is_by_name else [concept]:
                if not pin.in_sources:
                    yield pin.entity, pin.name


def apply_edits(index: Index, rules: Rules, edits: Iterable[StoredEdit]) -> tuple[Rules, set[int]]:
    """Return `rules` with further edits applied in order, and the ids of the idle ones."""
    edits, idle = list(edits), set()
    kept = {entity: name for edit in reversed(edits) for entity, name in edit.kept_names()}
    own_names = kept | rules.own_names
    state = _State(rules)
    for edit in edits:
        is_known = all(pin.in_sources or pin.entity in own_names for pin in edit.pins)
        if not (is_known and state.apply(edit)):
            idle.add(edit.id)
    fates = state.fates()
    gained = _gained_flags(index.with_rules(Rules(own_names=own_names)), rules, fates)
    pairs = frozenset(state.removed), frozenset(state.added)
    return Rules(fates, *pairs, own_names, gained, frozenset(state.removed_facts)), idle


def replay_around(
    index: Index, edits: Sequence[StoredEdit], entities: set[int]
) -> tuple[Rules, set[int]]:
    """As `apply_edits` from no rules, where the rules of `index` differ only at `entities`.

    It replays the hides and merges, and only those other edits that reach the entities.
    """
    reached, rules = _merged_with(edits, entities), index.rules
    elsewhere = Rules(
        removed=frozenset(filter(reached.isdisjoint, rules.removed)),
        added=frozenset(filter(reached.isdisjoint, rules.added)),
        own_names={it: name for it, name in rules.own_names.items() if it not in reached},
        removed_facts=frozenset(filter(reached.isdisjoint, rules.removed_facts)),
    )
    replayed = (
        edit
        for edit in edits
        if edit.action in ("hide", "merge")
        or edit.pins[0].entity in reached
        or edit.pins[1].entity in reached
    )
    return apply_edits(index, elsewhere, replayed)


def _merged_with(edits: Sequence[StoredEdit], entities: set[int]) -> set[int]:
    """Return the `entities` with all that any chain of merges joins to them, idle or not."""
    partners = defaultdict(list)
    for one, other in (edit.entities for edit in edits if edit.action == "merge"):
        partners[one].append(other)
        partners[other].append(one)
    reached, frontier = set(entities), entities
    while frontier := {it for entity in frontier for it in partners.get(entity, ())} - reached:
        reached |= frontier
    return reached


def _gained_flags(index: Index, earlier: Rules, fates: Fates) -> dict[int, int]:
    """Return what each merged entity can be asked, by all its parts."""
    if fates is earlier.fates:
        return earlier.gained_flags
    unchanged = {
        whole: earlier.gained_flags[whole]
        for whole, parts in fates.absorbed.items()
        if earlier.fates.absorbed.get(whole) == parts
    }
    return unchanged | {
        whole: abilities(it for claims in index.entities.claims([whole, *parts]) for it in claims)
        for whole, parts in fates.absorbed.items()
        if whole not in unchanged
    }


class _State:
    """The edits so far. Each acts on all that earlier ones have merged into its entities."""

    def __init__(self, rules: Rules) -> None:
        self.removed, self.added = set(rules.removed), set(rules.added)
        self.removed_facts = set(rules.removed_facts)
        self._earlier = rules.fates
        self._hidden, self._merged = set(rules.fates.hidden), dict(rules.fates.merged)
        self._absorbed = dict(rules.fates.absorbed)

    def apply(self, edit: StoredEdit) -> bool:
        """Apply an edit, and return whether it could be."""
        entities = edit.entities
        wholes = [self._merged.get(entity, entity) for entity in entities]
        if len(set(wholes)) < len(wholes):
            return False
        if edit.action == "hide":
            self._hidden.update(self._parts(wholes[0]))
        elif edit.action == "add":
            self.added.add((entities[0], entities[1]))
        elif edit.predicates:
            facts = product(self._pairs(*wholes), edit.predicates)
            self.removed_facts.update((*pair, predicate) for pair, predicate in facts)
        elif edit.action == "remove":
            for pair in self._pairs(*wholes):
                self.removed.add(pair)
                self.added -= {pair, pair[::-1]}
        elif self._hidden.isdisjoint(wholes):
            parts, whole = self._parts(wholes[0]), wholes[1]
            self._absorbed.pop(wholes[0], None)
            self._absorbed[whole] = [*self._absorbed.get(whole, ()), *parts]
            self._merged |= dict.fromkeys(parts, whole)
        else:
            return False
        return True

    def fates(self) -> Fates:
        merged = {part: whole for part, whole in self._merged.items() if part not in self._hidden}
        fates = Fates(frozenset(self._hidden), merged)
        return self._earlier if fates == self._earlier else fates

    def _parts(self, whole: int) -> list[int]:
        return [whole, *self._absorbed.get(whole, ())]

    def _pairs(self, one: int, other: int) -> Iterator[Pair]:
        """Yield each pair of their parts, the lower id first."""
        return ((min(it), max(it)) for it in product(self._parts(one), self._parts(other)))
