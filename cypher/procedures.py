"""The queries in `browser/`, installed as procedures where the server has APOC Extended."""

import zlib
from typing import Any, NamedTuple

from suchlike.cypher.gateway import Gateway, Run, statement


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


def fingerprint() -> str:
    """Changes when a release changes a procedure."""
    texts = (it.signature + statement(f"browser/{name}") for name, it in PROCEDURES.items())
    return str(zlib.crc32("".join(texts).encode()))


def install_procedures(gateway: Gateway) -> bool:
    """Install or renew `custom.suchlike.*`, and say whether the server can have them."""
    (server,) = gateway.read("read/server")
    if not server["has_apoc"]:
        return False

    def install(run: Run) -> None:
        for name, procedure in PROCEDURES.items():
            text = statement(f"browser/{name}")
            run(
                "write/install_procedure",
                signature=f"suchlike.{name}{procedure.signature}",
                statement=text,
                database=gateway.database or "neo4j",
                description=text.partition("\n")[0].removeprefix("// "),
            )

    gateway.transaction(install, database="system")
    return True
