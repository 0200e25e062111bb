"""Corrections that last: each stays with its entities through the reload of any source."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from suchlike.core.errors import InvalidRequestError, UnknownEditError
from suchlike.core.names import has_control_character, name_key
from suchlike.graph.audience import refuse_guests
from suchlike.graph.bearers import Bearer, is_other_symbol
from suchlike.graph.drafting import Draft, stored_edits
from suchlike.graph.facts import predicates_between
from suchlike.graph.identities import identities_by_id, told_apart
from suchlike.graph.lookup import ANYTHING, MEMBERS, is_hidden, look_up, ranked_bearers, refusal_of
from suchlike.graph.snapshot import Snapshot
from suchlike.index.edits import Action, StoredEdit, replay_around
from suchlike.index.pins import Pin
from suchlike.index.rules import Rules
from suchlike.questions.given import BEARERS_SHOWN
from suchlike.questions.parameters import Name
from suchlike.results.edits import Edit, Edits, Undone

DryRun = Annotated[bool, Field(description="Answer as if it were done, but change nothing.")]


def edits(graph: Snapshot) -> Edits:
    """List the edits, the oldest first."""
    refuse_guests()
    return Edits(_with_states(graph, stored_edits(graph)))


def edit_add(
    graph: Snapshot,
    entity: Annotated[Name, Field(description="The member. It may be new.")],
    concept: Annotated[Name, Field(description="Its concept. It may be new.")],
    *,
    dry_run: DryRun = False,
) -> Edit:
    """Add an isA edge."""
    draft = Draft(graph, dry_run=dry_run)
    member = _known_or_new(draft, entity, _exactly(graph, entity, "entity"), "entity")
    pins = [member, pin_concept(draft, concept)]
    _refuse_one_entity(entity, concept, pins, "concept")
    return _make(draft, "add", pins, in_force=(member.entity, pins[1].entity) in graph.rules.added)


def edit_remove(
    graph: Snapshot,
    a: Annotated[Name, Field(description="One name.")],
    b: Annotated[Name, Field(description="The other.")],
    *,
    predicate: Annotated[
        Name | None, Field(description='Remove only their fact of this predicate, such as "cast".')
    ] = None,
    dry_run: DryRun = False,
) -> Edit:
    """Remove the isA edge, mention, fact and relatedness between two names."""
    draft = Draft(graph, dry_run=dry_run)
    pins = _known(draft, a=a, b=b)
    _refuse_one_entity(a, b, pins, "b")
    one, other = (pin.entity for pin in pins)
    if predicate is None:
        return _make(draft, "remove", pins, in_force=are_kept_apart(graph.rules, one, other))
    removed = graph.rules.removed_predicates.get((min(one, other), max(one, other)), [])
    if predicate in removed:
        return _make(draft, "remove", pins, [predicate], in_force=True)
    readings = predicates_between(graph, one, other)
    chosen = [pair for pair in readings if name_key(predicate) in map(name_key, pair)]
    if not chosen:
        known = ", ".join(sorted({pair[0] for pair in readings})) or "none"
        raise InvalidRequestError(
            f'No fact "{predicate}" joins "{a}" and "{b}". Those that do are: {known}.',
            parameter="predicate",
        )
    predicates = dict.fromkeys([predicate, *(reading for pair in chosen for reading in pair)])
    return _make(draft, "remove", pins, list(predicates))


def edit_hide(
    graph: Snapshot,
    name: Annotated[Name, Field(description="The name.")],
    *,
    dry_run: DryRun = False,
) -> Edit:
    """Hide a name from every answer."""
    draft = Draft(graph, dry_run=dry_run)
    return _make(draft, "hide", _known(draft, name=name))


def edit_merge(
    graph: Snapshot,
    name: Annotated[Name, Field(description="The name that becomes an alias.")],
    into: Annotated[Name, Field(description="The name that stays, with all that both had.")],
    *,
    dry_run: DryRun = False,
) -> Edit:
    """Merge one name into another."""
    draft = Draft(graph, dry_run=dry_run)
    pins = _known(draft, name=name, into=into)
    are_one = pins[0].entity == pins[1].entity
    if _is_merged_away(graph, name):
        if not are_one:
            whole = pins[0].name
            raise InvalidRequestError(
                f'"{name}" is already merged into "{whole}". Undo that, or merge "{whole}".',
                parameter="name",
            )
    elif are_one and _is_merged_away(graph, into):
        raise InvalidRequestError(
            f'"{into}" is already merged into "{name}", so this would go in a circle. '
            "Undo that first.",
            parameter="into",
        )
    _refuse_one_entity(name, into, pins, "into")
    return _make(draft, "merge", pins)


def edit_undo(
    graph: Snapshot,
    id: Annotated[int | Literal["all"], Field(description='The id of an edit, or "all".')],
    *,
    dry_run: DryRun = False,
) -> Undone:
    """Undo an edit. Saved lists stay as they are."""
    draft = Draft(graph, dry_run=dry_run)
    chosen = [edit for edit in stored_edits(graph) if id in (edit.id, "all")]
    if not chosen and id != "all":
        raise UnknownEditError(f'The graph "{graph.name}" has no edit {id}.')
    undone = Undone(_with_states(graph, chosen))
    for edit in chosen:
        draft.undo(edit)
    draft.commit()
    return undone


def pin_concept(draft: Draft, concept: str) -> Pin:
    """Pin a concept by its name or its plural, or else as a new entity."""
    entity = _exactly(draft.graph, concept, "concept", MEMBERS)
    if entity is None:
        (singular,) = look_up(draft.graph, [concept], MEMBERS)
        if singular and not is_other_symbol(concept, Bearer(singular)):
            entity = singular.id
    return _known_or_new(draft, concept, entity, "concept")


def are_kept_apart(rules: Rules, one: int, other: int) -> bool:
    """Whether a removal is in force between all the parts of two entities."""
    return all(
        (min(a, b), max(a, b)) in rules.removed and rules.added.isdisjoint([(a, b), (b, a)])
        for a in rules.fates.parts(one)
        for b in rules.fates.parts(other)
    )


def shown_edits(
    graph: Snapshot, stored: Sequence[StoredEdit], idle: Sequence[int] | set[int] = ()
) -> list[Edit]:
    """Return edits as results, naming their entities as they are without any edit."""
    present = {pin.entity for edit in stored for pin in edit.pins if pin.in_sources}
    identities = identities_by_id(graph.unedited, present)

    def shown(edit: StoredEdit) -> Edit:
        known = [identities.get(pin.entity) for pin in edit.pins]
        return Edit(
            edit.id,
            edit.action,
            [pin.name for pin in edit.pins],
            edit.made,
            edit.id in idle,
            edit.saved_list,
            refs=[it.ref if it else pin.ref for it, pin in zip(known, edit.pins, strict=True)],
            hints=[it.hint if it else None for it in known],
            predicate=next(iter(edit.predicates), None),
        )

    return list(map(shown, stored))


def _with_states(graph: Snapshot, chosen: Sequence[StoredEdit]) -> list[Edit]:
    entities = {entity for edit in chosen for entity in edit.entities}
    _, idle = replay_around(graph, stored_edits(graph), entities)
    return shown_edits(graph, chosen, idle)


def _make(
    draft: Draft,
    action: Action,
    pins: list[Pin],
    predicates: Sequence[str] = (),
    *,
    in_force: bool = False,
) -> Edit:
    """Make an edit. If it is `in_force` and an earlier edit says the same, return that instead."""
    graph, entities = draft.graph, [pin.entity for pin in pins]
    orders = [entities, entities[::-1]] if action == "remove" else [entities]
    for edit in reversed(stored_edits(graph)) if in_force else ():
        same_facts = predicates[0] in edit.predicates if predicates else not edit.predicates
        if edit.action == action and edit.entities in orders and same_facts:
            return shown_edits(graph, [edit])[0]
    (made,) = shown_edits(graph, [draft.make(action, pins, predicates)])
    draft.commit()
    return made


def _exactly(graph: Snapshot, name: str, parameter: str, prefer: int = ANYTHING) -> int | None:
    """Return the one entity of a name, taking only bearers with the flags `prefer` if any has them.

    An edit never acts on a guess: a plural is not its singular, and namesakes are refused.
    """
    (bearers,) = ranked_bearers(graph, [name], singulars=False)
    entries = [bearer.entry for bearer in bearers if not is_other_symbol(name, bearer)]
    entities = [it.id for it in entries if it.has(prefer)] or [it.id for it in entries]
    if len(entities) > 1:
        rivals = told_apart(graph, entities[:BEARERS_SHOWN])
        raise InvalidRequestError(
            f'"{name}" has {len(entities):,} bearers. Give the ref of the one that you mean: '
            f"{'; '.join(map(str, rivals))}.",
            parameter=parameter,
            namesakes={name: [rival.to_dict() for rival in rivals]},
        )
    return entities[0] if entities else None


def _known(draft: Draft, **names: str) -> list[Pin]:
    """Pin the entity of each parameter's name, which must be in the graph."""
    found = [_exactly(draft.graph, name, parameter) for parameter, name in names.items()]
    if unknown := [name for name, it in zip(names.values(), found, strict=True) if it is None]:
        raise refusal_of(draft.graph, unknown)
    return draft.pins([entity for entity in found if entity is not None])


def _known_or_new(draft: Draft, name: str, entity: int | None, parameter: str) -> Pin:
    if entity is not None:
        return draft.pins([entity])[0]
    is_ref = name.startswith(tuple(f"{it}:" for it in draft.graph.identifiers.sources))
    if is_ref or is_hidden(draft.graph, name):
        raise refusal_of(draft.graph, [name])
    refuse_control_characters(name, parameter)
    return draft.new_entity(name)


def refuse_control_characters(name: str, parameter: str) -> None:
    if has_control_character(name):
        raise InvalidRequestError(
            f"{parameter}: {name!r} has a control character. Remove it.", parameter=parameter
        )


def _is_merged_away(graph: Snapshot, name: str) -> bool:
    """Whether the name is that of an entity that has been merged into another."""
    if not (merged := graph.rules.fates.merged):
        return False
    (before,) = look_up(graph.unedited, [name], singulars=False)
    (now,) = look_up(graph, [name], singulars=False)
    return bool(before and now and merged.get(before.id) == now.id)


def _refuse_one_entity(one: str, other: str, pins: list[Pin], parameter: str) -> None:
    if pins[0].entity == pins[1].entity:
        raise InvalidRequestError(
            f'"{one}" and "{other}" are the same entity.', parameter=parameter
        )
