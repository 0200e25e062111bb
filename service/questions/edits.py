"""Corrections that last: they are kept by name, and outlast the reload of any source."""

from typing import Annotated, Literal

from pydantic import Field

from suchlike.core.errors import InvalidRequestError, UnknownEditError
from suchlike.core.names import are_distinct_symbols, name_key
from suchlike.graph.drafting import Draft
from suchlike.graph.lookup import ANYTHING, MEMBERS, is_hidden, look_up, refusal_of
from suchlike.graph.snapshot import Snapshot
from suchlike.index.edits import Action, Outcome, StoredEdit, read_outcome
from suchlike.index.rules import Rules
from suchlike.questions.parameters import Name
from suchlike.results.edits import Edit, Edits, Undone


def edits(graph: Snapshot) -> Edits:
    """List the edits, the oldest first."""
    outcome = read_outcome(graph)
    return Edits([_shown(edit, outcome) for edit in outcome.edits])


def edit_add(
    graph: Snapshot,
    entity: Annotated[Name, Field(description="The member. It may be new.")],
    concept: Annotated[Name, Field(description="Its concept. It may be new.")],
) -> Edit:
    """Add an isA edge."""
    draft = Draft(graph)
    plural_of_a_concept = look_up(graph, [concept], MEMBERS)[0]
    ends = [_exactly(graph, entity), _exactly(graph, concept)]
    if (
        ends[1] is None
        and plural_of_a_concept
        and not _is_other_symbol(concept, plural_of_a_concept.spelling)
    ):
        ends[1] = plural_of_a_concept.id
    entities = []
    for name, end in zip((entity, concept), ends, strict=True):
        if end is None and is_hidden(graph, name):
            raise refusal_of(graph, [name])
        entities.append(draft.new_entity(name) if end is None else end)
    _refuse_one_entity(entity, concept, entities, "concept")
    return _make(draft, "add", entities, in_force=tuple(entities) in graph.rules.added)


def edit_remove(
    graph: Snapshot,
    a: Annotated[Name, Field(description="One name.")],
    b: Annotated[Name, Field(description="The other.")],
) -> Edit:
    """Remove the isA edge, mention, fact and relatedness between two names."""
    entities, rules = _known(graph, [a, b]), graph.rules
    _refuse_one_entity(a, b, entities, "b")
    ones, others = map(rules.fates.parts, entities)
    pairs = {(min(one, other), max(one, other)) for one in ones for other in others}
    added = {(min(pair), max(pair)) for pair in rules.added}
    return _make(Draft(graph), "remove", entities, in_force=pairs <= rules.removed - added)


def edit_hide(graph: Snapshot, name: Annotated[Name, Field(description="The name.")]) -> Edit:
    """Hide a name from every answer."""
    return _make(Draft(graph), "hide", _known(graph, [name]), in_force=False)


def edit_merge(
    graph: Snapshot,
    name: Annotated[Name, Field(description="The name that becomes an alias.")],
    into: Annotated[Name, Field(description="The name that stays, with all that both had.")],
) -> Edit:
    """Merge one name into another."""
    entities = _known(graph, [name, into])
    merged, target = (_merged_away(graph, it) for it in (name, into))
    if merged is not None and entities[0] != entities[1]:
        (whole,) = graph.names(entities[:1])
        raise InvalidRequestError(
            f'"{name}" is already merged into "{whole}". Undo that, or merge "{whole}".',
            parameter="name",
        )
    if merged is None and target is not None and entities[0] == entities[1]:
        raise InvalidRequestError(
            f'"{into}" is already merged into "{name}", so this would go in a circle. '
            "Undo that first.",
            parameter="into",
        )
    _refuse_one_entity(name, into, entities, "into")
    return _make(Draft(graph), "merge", entities, in_force=False)


def edit_undo(
    graph: Snapshot,
    id: Annotated[int | Literal["all"], Field(description='The id of an edit, or "all".')],
) -> Undone:
    """Undo an edit."""
    draft = Draft(graph)
    chosen = [edit for edit in draft.before.edits if id in (edit.id, "all")]
    if not chosen and id != "all":
        raise UnknownEditError(
            f'The graph "{graph.name}" has no edit {id}. `suchlike edit list` shows its edits.'
        )
    for edit in chosen:
        draft.undo(edit)
    draft.commit()
    return Undone([_shown(edit, draft.before) for edit in chosen])


def _make(draft: Draft, action: Action, entities: list[int], *, in_force: bool) -> Edit:
    """Make an edit. One that is `in_force` already is given back instead, if it was made alike."""
    before = draft.before
    if in_force:
        for edit, own in zip(before.edits[::-1], before.entities[::-1], strict=True):
            alike = own == entities or (action == "remove" and own == entities[::-1])
            if edit.action == action and alike and not edit.typed:
                return _shown(edit, before)
    edit = draft.make(action, entities)
    return _shown(edit, draft.commit())


def _shown(edit: StoredEdit, outcome: Outcome) -> Edit:
    saved_list = edit.typed[1] if edit.typed else None
    return Edit(edit.id, edit.action, edit.names, edit.made, edit.id in outcome.idle, saved_list)


def _exactly(graph: Snapshot, name: str) -> int | None:
    """The entity of a name. An edit is not for a guess, so a plural is not its singular here."""
    (entry,) = look_up(graph, [name], ANYTHING, singulars=False)
    return entry.id if entry and not _is_other_symbol(name, entry.spelling) else None


def _is_other_symbol(name: str, spelling: str) -> bool:
    return name_key(name) == name_key(spelling) and are_distinct_symbols(name, spelling)


def _known(graph: Snapshot, names: list[str]) -> list[int]:
    entries = look_up(graph, names, ANYTHING, singulars=False)
    if unknown := [name for name, entry in zip(names, entries, strict=True) if entry is None]:
        raise refusal_of(graph, unknown)
    return [entry.id for entry in entries if entry]


def _merged_away(graph: Snapshot, name: str) -> int | None:
    """The entity that a name stood for before it was merged into another, if it was."""
    merged = graph.rules.fates.merged
    if not merged:
        return None
    unedited = graph.with_rules(Rules(own_names=graph.rules.own_names))
    (before,) = look_up(unedited, [name], ANYTHING, singulars=False)
    (now,) = look_up(graph, [name], ANYTHING, singulars=False)
    is_merged = before and now and merged.get(before.id) == now.id
    return before.id if before and is_merged else None


def _refuse_one_entity(one: str, other: str, entities: list[int], parameter: str) -> None:
    if entities[0] == entities[1]:
        raise InvalidRequestError(
            f'"{one}" and "{other}" are the same entity.', parameter=parameter
        )
