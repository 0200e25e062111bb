"""The queries in `browser/`, installed as procedures where the server has APOC Extended."""

from functools import cache
from typing import Any, NamedTuple

from suchlike.core import limits
from suchlike.core.names import name_key


class Procedure(NamedTuple):
    required: str
    defaults: dict[str, Any]
    outputs: str

    @property
    def signature(self) -> str:
        types = {int: "INTEGER", list: "LIST OF ANY"}
        optional = (f"{name} = {it} :: {types[type(it)]}" for name, it in self.defaults.items())
        return f"(graph :: STRING, {self.required}, {', '.join(optional)}) :: ({self.outputs})"


PROCEDURES = {
    "candidates": Procedure(
        "names :: LIST OF STRING",
        {"limit": 10},
        "name :: STRING, score :: FLOAT, concepts :: LIST OF STRING",
    ),
    "concepts": Procedure(
        "names :: LIST OF STRING",
        {"limit": 10},
        "name :: STRING, examples :: INTEGER, count :: NUMBER",
    ),
    "related": Procedure(
        "entity :: STRING", {"limit": 10}, "name :: STRING, score :: FLOAT, source :: STRING"
    ),
    "paths": Procedure(
        "from :: STRING, to :: STRING", {"limit": 5, "nodes": []}, "path :: PATH, score :: FLOAT"
    ),
}


@cache
def key_folds() -> list[str]:
    """What turns a name in lower case into its `name_key`, as "old|new" to replace in order.

    A graph's node keeps them, so that the procedures find a name by the one definition.
    """
    letters = (chr(code) for code in range(0x10000) if not 0xD800 <= code < 0xE000)
    unusual = (it for it in letters if it.casefold() != it.lower() or it.isspace() or it == "_")
    folds = {it.lower(): name_key(f"|{it}|")[1:-1] for it in unusual}
    halvings = limits.NAME_CHARACTERS.bit_length()  # of a run of spaces
    return [f"{old}|{new}" for old, new in folds.items() if old != new] + ["  | "] * halvings
