"""The parameters that several questions share, with their limits."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, get_args, get_origin

from pydantic import BeforeValidator, FailFast, Field, GetPydanticSchema, StringConstraints

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.scoring.measures import MeasureName


def _as_list(names: Any) -> Any:
    """One name is a list of one, and any collection of names, a pandas column too, a list."""
    if isinstance(names, str):
        return [names]
    return list(names) if hasattr(names, "__iter__") and not isinstance(names, dict) else names


def _filled(name: Any) -> Any:
    if isinstance(name, str) and not name.strip():
        raise ValueError("A name cannot be blank")
    return name


Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=limits.NAME_CHARACTERS),
    BeforeValidator(_filled),
]
# Checked as a list, which can stop at the first fault: a report on each would take gigabytes.
Names = Annotated[Sequence[Name], GetPydanticSchema(lambda _, build: build(list[Name])), FailFast()]
ONE_OR_MORE = BeforeValidator(_as_list)

Examples = Annotated[
    Names,
    Field(
        alias="example",
        min_length=1,
        max_length=limits.EXAMPLES,
        description="Names that belong to the set.",
    ),
    ONE_OR_MORE,
]
# With a text, no name is needed.
AnyExamples = Annotated[
    Names,
    Field(alias="example", max_length=limits.EXAMPLES, description="Names that belong to the set."),
    ONE_OR_MORE,
]
WithCells = Annotated[bool, Field(description="Give each row's cells too.")]
_Candidates = Annotated[list[Name], Field(max_length=limits.CANDIDATES, fail_fast=True)]
Within = Annotated[
    Sequence[Name] | None,
    GetPydanticSchema(lambda _, build: {"type": "nullable", "schema": build(_Candidates)}),
    Field(description="Rank only these candidates."),
    ONE_OR_MORE,
]
Limit = Annotated[int, Field(ge=1, le=limits.RESULTS, description="The most results to give.")]
Measure = Annotated[MeasureName, Field(description="The measure of relatedness.")]


def takes_list(annotation: Any) -> bool:
    """Whether a parameter of this type takes several values.

    >>> takes_list(Examples), takes_list(Within), takes_list(Name | None)
    (True, True, False)
    """
    return get_origin(annotation) is Sequence or any(map(takes_list, get_args(annotation)))


def checked_label(label: Any, parameter: str) -> str:
    """The name of a graph or a source."""
    most = limits.LABEL_CHARACTERS
    usable = rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{1,{most}}}"
    if not (isinstance(label, str) and label.strip() and re.fullmatch(usable, label)):
        raise InvalidRequestError(
            f"{parameter}: Its name should be 1 to {most} printable characters.",
            parameter=parameter,
        )
    return label
