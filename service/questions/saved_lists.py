"""Saved lists: names that people have accepted or rejected. A list changes no other answer."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, LimitError
from suchlike.core.names import name_key
from suchlike.graph.drafting import Draft, replace_lists
from suchlike.graph.identities import identify
from suchlike.graph.lookup import SET_EVIDENCE, Found, look_up
from suchlike.graph.snapshot import Snapshot
from suchlike.graph.verdicts import (
    Standing,
    existing_list,
    meant_by,
    standings,
    stored_lists,
    visible,
)
from suchlike.index.pins import NO_ENTITY, Pin, pins_of
from suchlike.index.rules import Rules
from suchlike.questions import given
from suchlike.questions.edits import (
    DryRun,
    are_kept_apart,
    pin_concept,
    refuse_control_characters,
    shown_edits,
)
from suchlike.questions.parameters import ONE_OR_MORE, AnyExamples, Name, Names
from suchlike.results.edits import Edits, SavedList, SavedLists
from suchlike.store.curation import Curation, StoredList, Verdict

Answering = TypeVar("Answering", bound=Callable[..., Any])

ListName = Annotated[Name, Field(description="The list's name.")]
_SOME = Field(max_length=limits.EXAMPLES)


def lists(
    graph: Snapshot,
    name: Annotated[Name | None, Field(description="Only the list of this name.")] = None,
) -> SavedLists:
    """Show the saved lists, with their accepted and rejected names."""
    found = [existing_list(graph, name)] if name else stored_lists(graph)
    return SavedLists([_shown(graph, saved) for saved in found])


def lists_save(
    graph: Snapshot,
    name: ListName,
    *,
    accept: Annotated[Names, _SOME, Field(description="Names that belong."), ONE_OR_MORE] = (),
    reject: Annotated[Names, _SOME, Field(description="Names that do not."), ONE_OR_MORE] = (),
    forget: Annotated[Names, _SOME, Field(description="Names to take off."), ONE_OR_MORE] = (),
    concept: Annotated[
        Name | None, Field(description="The sense in which its names are meant, from now on.")
    ] = None,
    any_sense: Annotated[bool, Field(description="Forget the list's sense.")] = False,
) -> SavedList:
    """Start a list, or change it. Only the names given change, so two people can work on one."""
    before = stored_lists(graph, name)
    if not before:
        refuse_control_characters(name, "name")
        if not (accept or reject):
            raise InvalidRequestError(
                "A new list needs a name to accept or reject.", parameter="accept"
            )
    old = before[0] if before else StoredList(name, None, ())
    judged, taken = _judged(graph, accept, reject)
    verdicts = _updated(graph, standings(graph, old), judged, forget)
    new = StoredList(old.name, None if any_sense else concept or old.concept, verdicts)
    _refuse_too_many(graph, [old], [new])
    shown = _shown(graph, new)
    shown.namesakes = given.bearers(graph, taken)["namesakes"]
    if new != old:
        replace_lists(graph, before, [new])
    return shown


def lists_rename(
    graph: Snapshot, name: ListName, to: Annotated[Name, Field(description="Its new name.")]
) -> SavedList:
    """Rename a saved list."""
    saved = existing_list(graph, name)
    refuse_control_characters(to, "to")
    if name_key(to) != saved.key and stored_lists(graph, to):
        raise InvalidRequestError(f'There is already a list "{to}".', parameter="to")
    renamed = saved._replace(name=to)
    shown = _shown(graph, renamed)
    replace_lists(graph, [saved], [renamed])
    return shown


def lists_delete(graph: Snapshot, name: ListName) -> SavedList:
    """Delete a saved list, and give what it held."""
    saved = existing_list(graph, name)
    shown = _shown(graph, saved)
    replace_lists(graph, [saved], [])
    return shown


def lists_apply(
    graph: Snapshot,
    name: ListName,
    concept: Annotated[
        Name | None,
        Field(description="The concept, which may be new. By default, the list's name."),
    ] = None,
    *,
    dry_run: DryRun = False,
) -> Edits:
    """Put a list into a concept, for everyone: add its accepted names, and remove its rejected."""
    saved, rules = existing_list(graph, name), graph.rules
    draft = Draft(graph, dry_run=dry_run)
    target = pin_concept(draft, concept or saved.name)
    is_new = target.entity >= graph.live.next_entity
    known = {
        standing.entity: standing.verdict.accepted
        for standing in visible(graph, standings(graph, saved))
        if standing.entity is not None and standing.entity != target.entity
    }
    made = []
    for pin in draft.pins(list(known)):
        if known[pin.entity]:
            if (pin.entity, target.entity) not in rules.added:
                made.append(draft.make("add", [pin, target], saved_list=saved.name))
        elif not (is_new or are_kept_apart(rules, pin.entity, target.entity)):
            made.append(draft.make("remove", [pin, target], saved_list=saved.name))
    shown = Edits(shown_edits(graph, made), are_new=True)
    draft.commit()
    return shown


def load_lists(graph: Snapshot, file: Path) -> SavedLists:
    """Load the saved lists of an export. A list never replaces one of the same name."""
    from suchlike.loaders.export.lists import read_lists

    unedited = graph.with_rules(Rules())
    loaded = [it for it in Curation([], read_lists(file)).repinned(unedited).lists if it.verdicts]
    keys = Counter(saved.key for saved in [*stored_lists(graph), *loaded])
    if taken := [saved.name for saved in loaded if keys[saved.key] > 1]:
        raise InvalidRequestError(
            f'There is already a list "{taken[0]}". Rename or delete it. Nothing was loaded.',
            parameter="file",
        )
    _refuse_too_many(graph, [], loaded)
    shown = SavedLists([_shown(graph, saved) for saved in loaded])
    replace_lists(graph, [], loaded)
    return shown


def taking_a_saved_list(answer: Answering) -> Answering:
    """Let a question about examples and negatives take more of both, and a sense, from a list."""

    @wraps(answer)
    def extended(graph: Snapshot, examples: Sequence[str] = (), **options: Any) -> Any:
        if name := options.pop("saved_list", None):
            saved, negatives = existing_list(graph, name), options.get("negatives", ())
            accepted, rejected = _unless_mentioned(graph, saved, [*examples, *negatives])
            examples, options["negatives"] = [*accepted, *examples], [*rejected, *negatives]
            options["concept"] = options.get("concept") or saved.concept
        return answer(graph, examples, **options)

    signature = inspect.signature(answer)
    graph, examples, *options = signature.parameters.values()
    of_a_list = Field(alias="list", description="Take a saved list's accepted and rejected names.")
    parameters = [
        graph,
        examples.replace(annotation=AnyExamples, default=()),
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


def _unless_mentioned(
    graph: Snapshot, saved: StoredList, mentioned: Sequence[str]
) -> tuple[list[str], list[str]]:
    """Return a list's accepted and rejected names, less those that the request itself gives."""
    rest = _without(graph, visible(graph, standings(graph, saved)), mentioned)
    # A question would take "Co", while the graph lacks it, for CO.
    guesses = look_up(graph, [standing.text for standing in rest])
    rest = [
        it for it, guess in zip(rest, guesses, strict=True) if it.entity is not None or not guess
    ]
    return _texts(rest, accepted=True), _texts(rest, accepted=False)


def _judged(
    graph: Snapshot, accept: Sequence[str], reject: Sequence[str]
) -> tuple[list[Standing], Found]:
    """Return a verdict for each entity or unknown name, and the bearers of the known names."""
    wanted = [*((text, True) for text in accept), *((text, False) for text in reject)]
    bearers = meant_by(graph, [text for text, _ in wanted])
    known = {text: own for (text, _), own in zip(wanted, bearers, strict=True) if own}
    entities = [own[0].entry.id for own in known.values()]
    pins = dict(zip(known, pins_of(graph, entities), strict=True))
    judged: dict[int | str, list[Standing]] = {}
    for text, accepted in wanted:
        entity = pins[text].entity if text in pins else None
        same = judged.setdefault(name_key(text) if entity is None else entity, [])
        earlier = next((it for it in same if it.is_about(text, entity)), None)
        if not earlier:
            verdict = Verdict(accepted, text, pins.get(text) or Pin(NO_ENTITY, text))
            same.append(Standing(verdict, entity, text))
        elif earlier.verdict.accepted != accepted:
            alias = "" if earlier.text == text else f', as "{text}"'
            raise InvalidRequestError(
                f'"{earlier.text}" is both accepted and rejected{alias}.', parameter="reject"
            )
    found = Found(entities, [], {}, known, SET_EVIDENCE)
    return [standing for same in judged.values() for standing in same], found


def _updated(
    graph: Snapshot, earlier: list[Standing], judged: list[Standing], forget: Sequence[str]
) -> tuple[Verdict, ...]:
    """Return the verdicts after a change. One that is given again keeps its place."""
    kept = _without(graph, earlier, forget)
    for new in judged:
        same = [old for old in kept if old.is_about(new.text, new.entity)]
        if not same or any(old.verdict.accepted != new.verdict.accepted for old in same):
            kept = [*(old for old in kept if old not in same), new]
    return tuple(standing.verdict for standing in kept)


def _without(graph: Snapshot, standing: list[Standing], texts: Sequence[str]) -> list[Standing]:
    """Leave out the verdicts that `texts` name. A name with namesakes means one on the list."""
    listed = {it.entity for it in standing}
    for text, bearers in zip(texts, meant_by(graph, texts), strict=True):
        entity = next((it.entry.id for it in bearers if it.entry.id in listed), None)
        standing = [it for it in standing if not (it.text == text or it.is_about(text, entity))]
    return standing


def _refuse_too_many(graph: Snapshot, before: list[StoredList], after: list[StoredList]) -> None:
    sizes = Counter((saved.key, it.accepted) for saved in after for it in saved.verdicts)
    if max(sizes.values(), default=0) > limits.EXAMPLES:
        raise LimitError(
            f"A list may have {limits.EXAMPLES:,} accepted names, and as many rejected."
        )
    others = graph.live.verdict_count - sum(len(saved.verdicts) for saved in before)
    if others + sizes.total() > limits.EDITS:
        raise LimitError(f"A graph's lists may hold {limits.EDITS:,} names in all. Delete some.")


def _shown(graph: Snapshot, saved: StoredList) -> SavedList:
    shown = visible(graph, standings(graph, saved))
    known = {it.text: it.entity for it in shown if it.entity is not None}
    return SavedList(
        saved.name,
        _texts(shown, accepted=True),
        _texts(shown, accepted=False),
        saved.concept,
        understood=dict(zip(known, identify(graph, known.values()), strict=True)),
        gone={
            it.text: it.verdict.pin.name
            for it in shown
            if it.entity is None and not it.verdict.pin.is_by_name
        },
    )


def _texts(standing: Sequence[Standing], *, accepted: bool) -> list[str]:
    return [it.text for it in standing if it.verdict.accepted == accepted]
