"""The queries in `browser/`, installed as procedures where the server has APOC Extended."""

from typing import Any, NamedTuple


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
