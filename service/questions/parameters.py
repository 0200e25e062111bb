"""The parameters that several questions share, with their limits."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from suchlike.cypher import limits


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
ONE_OR_MORE = BeforeValidator(_as_list)

Examples = Annotated[
    Sequence[Name],
    Field(
        alias="example",
        min_length=1,
        max_length=limits.EXAMPLES,
        description="Names that belong to the set.",
    ),
    ONE_OR_MORE,
]
Limit = Annotated[int, Field(ge=1, le=limits.RESULTS, description="The most results to give.")]
