"""Taking a finished set away."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from suchlike.graph.bearers import Bearer
from suchlike.graph.identities import identities_by_id
from suchlike.graph.lookup import SET_EVIDENCE, Found, bearers_preferring
from suchlike.graph.snapshot import Snapshot
from suchlike.questions.given import Account, account
from suchlike.questions.parameters import Name
from suchlike.questions.sets import suggest
from suchlike.results.gazetteer import Format, Gazetteer, Listed, written


def gazetteer(
    graph: Snapshot,
    /,
    examples: Sequence[str],
    *,
    format: Annotated[Format, Field(description="How to write the names.")] = "names",
    accepted: Annotated[
        bool, Field(description="Write only the examples, without suggestions.")
    ] = False,
    label: Annotated[Name, Field(description="The label of spaCy's patterns.")] = "TERM",
    spaces: Annotated[
        bool, Field(description="Write the underscores of suggestions as spaces.")
    ] = False,
    **options: Any,
) -> Gazetteer:
    """Write the examples as typed, then their like: as names, as CSV or as spaCy patterns."""
    typed = list(dict.fromkeys(examples))
    usable = bearers_preferring(graph, typed, SET_EVIDENCE)
    names = _examples(graph, typed, usable)
    if accepted and typed:
        known = {name: own for name, own in zip(typed, usable, strict=True) if own}
        entities = list(dict.fromkeys(own[0].entry.id for own in known.values()))
        unknown = [name for name in typed if name not in known]
        fields = account(graph, Found(entities, unknown, {}, known, SET_EVIDENCE))
        return Gazetteer(names, content=written(names, format, label), **fields)
    found = suggest(graph, examples, **options)
    # Suggestions are looked up anew only for their aliases, which they do not carry.
    refs = [suggestion.ref for suggestion in found]
    suggested = _examples(graph, refs, bearers_preferring(graph, refs, SET_EVIDENCE))
    names += [
        replace(
            listed,
            name=suggestion.name.replace("_", " ") if spaces else suggestion.name,
            role="suggestion",
            score=suggestion.score,
            confidence=suggestion.confidence,
            concepts=[concept.name for concept in suggestion.concepts],
        )
        for suggestion, listed in zip(found, suggested, strict=True)
    ]
    shared = {name: getattr(found, name) for name in Account.__annotations__}
    return Gazetteer(names, content=written(names, format, label), **shared)


def _examples(graph: Snapshot, typed: list[str], bearers: list[list[Bearer]]) -> list[Listed]:
    """Return each typed string as an example. An id, a path or a ref gives way to the name."""
    entities = [own[0].entry.id for own in bearers if own]
    about, identities = graph.describe(entities), identities_by_id(graph, entities)

    def listed(text: str, bearer: Bearer) -> Listed:
        entity, identity = about[bearer.entry.id], identities[bearer.entry.id]
        name = entity.name if bearer.identifier or text == identity.ref else text
        aliases = [other for other in (entity.name, *entity.aliases) if other != name]
        return Listed(
            name,
            "example",
            entity.name,
            aliases,
            ref=identity.ref,
            id=identity.id,
            path=identity.path,
            hint=identity.hint,
        )

    return [
        listed(text, own[0]) if own else Listed(text, "example", None, [])
        for text, own in zip(typed, bearers, strict=True)
    ]


def _with_parameters_of_suggest() -> inspect.Signature:
    """A question is defined by its signature, and this one takes all that `suggest` takes."""
    own, shared = inspect.signature(gazetteer), inspect.signature(suggest).parameters
    added = [it for it in own.parameters.values() if it.name not in [*shared, "options"]]
    return own.replace(parameters=[*shared.values(), *added])


gazetteer.__signature__ = _with_parameters_of_suggest()  # type: ignore[attr-defined]
