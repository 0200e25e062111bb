"""What alike means to the user: the parameters `by`, `ignore` and `text`."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.core.names import name_key
from suchlike.evidence.table import aspects_of, evidence_for
from suchlike.graph.snapshot import Snapshot
from suchlike.questions.parameters import ONE_OR_MORE, Names
from suchlike.scoring.taxonomy import Query

LISTED_ASPECTS = 50
HEAVIEST = 1_000


def _as_pairs(by: Any) -> Any:
    return [f"{name}={weight}" for name, weight in by.items()] if isinstance(by, Mapping) else by


By = Annotated[
    Names,
    Field(
        max_length=limits.EXAMPLES,
        description="Compare only by these aspects, each as ASPECT or ASPECT=WEIGHT.",
    ),
    ONE_OR_MORE,
    BeforeValidator(_as_pairs),
]
Ignore = Annotated[
    Names,
    Field(max_length=limits.EXAMPLES, description="Compare by all aspects but these."),
    ONE_OR_MORE,
]
Text = Annotated[
    str | None,
    Field(
        max_length=limits.TEXT_CHARACTERS,
        description="A text that was never loaded, as one more example.",
    ),
]


def with_text(graph: Snapshot, query: Query, text: str | None, parameter: str) -> Query:
    """Return the query with a text as one more example. `parameter` is that of the examples."""
    if text is None:
        if not len(query.examples):
            raise InvalidRequestError(f"{parameter}: Give at least one name.", parameter=parameter)
        return query
    if not text.strip():
        raise InvalidRequestError("text: It cannot be blank.", parameter="text")
    query = query._replace(text=text)
    if not any(it.reads_text for it in evidence_for(graph, query)):
        raise InvalidRequestError(
            f'The graph "{graph.name}" has no documents to compare a text with. '
            "Load a corpus, or a table with --text.",
            parameter="text",
        )
    return query


def with_aspects(graph: Snapshot, query: Query, by: Sequence[str], ignore: Sequence[str]) -> Query:
    """Return the query with the weights that `by` and `ignore` give to the graph's aspects."""
    if not (by or ignore):
        return query
    known = list(dict.fromkeys(it for source in graph.sources for it in aspects_of(graph, source)))
    if graph.total and "concepts" not in known:  # edits alone can make a taxonomy
        known.append("concepts")
    weights: dict[str, float] = {}
    for typed in by:
        name, weight = _name_and_weight(typed, known)
        weights |= dict.fromkeys(_aspects_named(name, known, "by"), weight)
    for name in ignore:
        for aspect in _aspects_named(name, known, "ignore"):
            if weights.get(aspect):
                raise InvalidRequestError(
                    f'The aspect "{aspect}" is both asked for and ignored.', parameter="ignore"
                )
            weights[aspect] = 0.0
    query = query._replace(aspect_weights=weights, other_aspects=0.0 if by else 1.0)
    usable = usable_aspects(graph, query)
    if usable and not any(map(query.weight_of, usable)):
        raise InvalidRequestError(
            f"That leaves nothing to compare these by. Their aspects are: {_listed(usable)}.",
            parameter="by" if by else "ignore",
        )
    return query


def usable_aspects(graph: Snapshot, query: Query) -> list[str]:
    """Return the aspects of the evidence that knows any of the query's examples, or its text."""
    aspects = (
        aspect
        for it in evidence_for(graph, query)
        if (query.text and it.reads_text) or it.knows(query.examples).any()
        for aspect in it.aspects_of(query.examples)
    )
    return list(dict.fromkeys(aspects))


def _name_and_weight(typed: str, known: list[str]) -> tuple[str, float]:
    """Split ASPECT=WEIGHT, unless the whole is an aspect's name.

    >>> _name_and_weight("cast=2", ["cast"]), _name_and_weight("a=b", ["a=b"])
    (('cast', 2.0), ('a=b', 1.0))
    """
    name, sign, number = typed.rpartition("=")
    if not sign or name_key(typed) in map(name_key, known):
        return typed, 1.0
    try:
        weight = float(number)
    except ValueError:
        weight = math.nan
    if not 0 <= weight <= HEAVIEST:
        raise InvalidRequestError(
            f'The weight in "{typed}" should be a number from 0 to {HEAVIEST:,}.', parameter="by"
        )
    return name, weight


def _aspects_named(name: str, known: list[str], parameter: str) -> list[str]:
    named = [name] if name in known else [it for it in known if name_key(it) == name_key(name)]
    # A path is named for its end too: "product" stands for "product via invoice".
    named += [it for it in known if name_key(it).startswith(f"{name_key(name)} via ")]
    if not named:
        raise InvalidRequestError(
            f'There is no aspect "{name}". The aspects are: {_listed(known) or "none"}.',
            parameter=parameter,
        )
    return named


def _listed(aspects: list[str]) -> str:
    more = len(aspects) - LISTED_ASPECTS
    return ", ".join(aspects[:LISTED_ASPECTS]) + (f" and {more:,} more" if more > 0 else "")
