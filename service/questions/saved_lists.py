"""Saved lists: concepts made of edits. An accepted name is added, and a rejected one removed."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any, TypeVar

from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, LimitError, UnknownListError
from suchlike.core.names import name_key
from suchlike.graph.drafting import Draft
from suchlike.graph.lookup import ANYTHING, SET_EVIDENCE, look_up
from suchlike.graph.snapshot import Snapshot
from suchlike.index.edits import GONE, Action, StoredEdit, read_outcome
from suchlike.questions.parameters import ONE_OR_MORE, Name, Names
from suchlike.results.edits import SavedList, SavedLists

Answering = TypeVar("Answering", bound=Callable[..., Any])

ListName = Annotated[Name, Field(description="The list's name.")]
_SOME = Field(max_length=limits.EXAMPLES)


def lists(
    graph: Snapshot,
    name: Annotated[Name | None, Field(description="Only the list of this name.")] = None,
) -> SavedLists:
    """Show the saved lists, with their accepted and rejected names."""
    edits = read_outcome(graph).edits
    found = [_existing(graph, edits, name)] if name else _verdicts_by_list(edits).values()
    return SavedLists(sorted(map(_shown, found), key=lambda it: name_key(it.name)))


def lists_save(
    graph: Snapshot,
    name: ListName,
    *,
    accept: Annotated[Names, _SOME, Field(description="Names that belong."), ONE_OR_MORE] = (),
    reject: Annotated[Names, _SOME, Field(description="Names that do not."), ONE_OR_MORE] = (),
    forget: Annotated[Names, _SOME, Field(description="Names to take off."), ONE_OR_MORE] = (),
) -> SavedList:
    """Start a list, or change it. Only the names given change, so two people can work on one."""
    if both := set(accept) & set(reject):
        raise InvalidRequestError(
            f'"{min(both)}" is both accepted and rejected.', parameter="reject"
        )
    draft = Draft(graph)
    earlier = _verdicts_by_list(draft.before.edits).get(name_key(name), [])
    if not (earlier or accept or reject):
        raise InvalidRequestError(
            "A new list needs a name to accept or reject.", parameter="accept"
        )
    wanted: dict[str, Action] = dict.fromkeys(accept, "add")
    wanted.update(dict.fromkeys(reject, "remove"))
    changed, kept = {*forget, *wanted}, []
    for edit in earlier:
        if wanted.get(edit.typed[0]) == edit.action or edit.typed[0] not in changed:
            wanted.pop(edit.typed[0], None)
            kept.append(edit.action)
        else:
            draft.undo(edit)
    actions = [*kept, *wanted.values()]
    if max(actions.count("add"), actions.count("remove")) > limits.EXAMPLES:
        raise LimitError(
            f"A list may have {limits.EXAMPLES:,} accepted names, and as many rejected."
        )
    _judge(draft, earlier[0].typed[1] if earlier else name, list(wanted.items()))
    verdicts = _verdicts_by_list(draft.commit().edits).get(name_key(name))
    return _shown(verdicts) if verdicts else SavedList(name, [], [])


def lists_rename(
    graph: Snapshot, name: ListName, to: Annotated[Name, Field(description="Its new name.")]
) -> SavedList:
    """Rename a saved list."""
    draft = Draft(graph)
    verdicts = _existing(graph, draft.before.edits, name)
    if name_key(to) != name_key(name) and name_key(to) in _verdicts_by_list(draft.before.edits):
        raise InvalidRequestError(f'There is already a list "{to}".', parameter="to")
    for edit in verdicts:
        draft.undo(edit)
    _judge(draft, to, [(edit.typed[0], edit.action) for edit in verdicts])
    return _shown(_verdicts_by_list(draft.commit().edits)[name_key(to)])


def lists_delete(graph: Snapshot, name: ListName) -> SavedList:
    """Delete a saved list, and give what it held."""
    draft = Draft(graph)
    verdicts = _existing(graph, draft.before.edits, name)
    for edit in verdicts:
        draft.undo(edit)
    draft.commit()
    return _shown(verdicts)


def taking_a_saved_list(answer: Answering) -> Answering:
    """A question about examples and negatives that can take more of both from a saved list."""

    @wraps(answer)
    def extended(graph: Snapshot, examples: Sequence[str] = (), **options: Any) -> Any:
        if name := options.pop("saved_list", None):
            (saved,) = lists(graph, name)
            negatives = options.get("negatives", ())
            # What the request itself says of a name comes first, and then the list's acceptance.
            examples = [*_without(saved.accepted, negatives), *examples]
            options["negatives"] = [*_without(saved.rejected, examples), *negatives]
        if not examples:
            raise InvalidRequestError("example: Give at least one name.", parameter="example")
        return answer(graph, examples, **options)

    signature = inspect.signature(answer)
    graph, examples, *options = signature.parameters.values()
    members = Field(
        alias="example", max_length=limits.EXAMPLES, description="Names that belong to the set."
    )
    of_a_list = Field(alias="list", description="Take a saved list's accepted and rejected names.")
    parameters = [
        graph,
        examples.replace(annotation=Annotated[Names, members, ONE_OR_MORE], default=()),
        *options,
        inspect.Parameter(
            "saved_list",
            inspect.Parameter.KEYWORD_ONLY,
            annotation=Annotated[Name | None, of_a_list],
            default=None,
        ),
    ]
    extended.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return extended  # type: ignore[return-value]


def _without(names: Sequence[str], others: Sequence[str]) -> list[str]:
    keys = set(map(name_key, others))
    return [name for name in names if name_key(name) not in keys]


def _judge(draft: Draft, name: str, verdicts: list[tuple[str, Action]]) -> None:
    """A name that the graph lacks stays on the list as an idle edit, and becomes no entity."""
    graph, typed = draft.graph, [it for it, _ in verdicts]
    (known,) = look_up(graph, [name], ANYTHING, singulars=False)
    accepts = any(action == "add" for _, action in verdicts)
    concept = known.id if known else draft.new_entity(name) if accepts else GONE
    entries = zip(look_up(graph, typed, SET_EVIDENCE), look_up(graph, typed), strict=True)
    for (member, action), (usable, other) in zip(verdicts, entries, strict=True):
        entry = usable or other
        draft.make(action, [entry.id if entry else GONE, concept], [member, name])


def _verdicts_by_list(edits: Sequence[StoredEdit]) -> dict[str, list[StoredEdit]]:
    by_key: dict[str, list[StoredEdit]] = {}
    for edit in edits:
        if edit.typed:
            by_key.setdefault(name_key(edit.typed[1]), []).append(edit)
    return by_key


def _existing(graph: Snapshot, edits: Sequence[StoredEdit], name: str) -> list[StoredEdit]:
    by_key = _verdicts_by_list(edits)
    if name_key(name) not in by_key:
        names = ", ".join(verdicts[0].typed[1] for verdicts in by_key.values()) or "none"
        raise UnknownListError(
            f'The graph "{graph.name}" has no list "{name}". Its lists are: {names}.'
        )
    return by_key[name_key(name)]


def _shown(verdicts: Sequence[StoredEdit]) -> SavedList:
    accepted, rejected = (
        [edit.typed[0] for edit in verdicts if edit.action == action]
        for action in ("add", "remove")
    )
    return SavedList(verdicts[0].typed[1], accepted, rejected)
