"""Taking a finished set away."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from suchlike.graph.lookup import SET_EVIDENCE, look_up
from suchlike.graph.snapshot import Snapshot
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
    names = _listed(graph, list(dict.fromkeys(examples)))
    understood = list(dict.fromkeys(listed.entity for listed in names if listed.entity))
    unknown = [listed.name for listed in names if not listed.entity]
    near: dict[str, list[str]] = {}
    if not accepted:
        found = suggest(graph, examples, **options)
        understood, unknown, near = found.names, found.unknown, found.near
        names += [
            replace(
                listed,
                name=listed.name.replace("_", " ") if spaces else listed.name,
                role="suggestion",
                score=suggestion.score,
                confidence=suggestion.confidence,
                concepts=[concept.name for concept in suggestion.concepts],
            )
            for suggestion, listed in zip(
                found, _listed(graph, [suggestion.name for suggestion in found]), strict=True
            )
        ]
    return Gazetteer(names, understood, unknown, near, written(names, format, label))


def _listed(graph: Snapshot, names: list[str]) -> list[Listed]:
    """Each name as an example, with the entity that `suggest` takes it for, or else any other."""
    entries = [
        usable or other
        for usable, other in zip(
            look_up(graph, names, SET_EVIDENCE), look_up(graph, names), strict=True
        )
    ]
    about = graph.describe([entry.id for entry in entries if entry])

    def listed(name: str, entity_id: int) -> Listed:
        entity = about[entity_id]
        others = [other for other in (entity.name, *entity.aliases) if other != name]
        return Listed(name, "example", entity.name, others)

    return [
        listed(name, entry.id) if entry else Listed(name, "example", None, [])
        for name, entry in zip(names, entries, strict=True)
    ]


def _with_parameters_of_suggest() -> inspect.Signature:
    """A question is defined by its signature, and this one takes all that `suggest` takes."""
    own, shared = inspect.signature(gazetteer), inspect.signature(suggest).parameters
    added = [it for it in own.parameters.values() if it.name not in [*shared, "options"]]
    return own.replace(parameters=[*shared.values(), *added])


gazetteer.__signature__ = _with_parameters_of_suggest()  # type: ignore[attr-defined]
