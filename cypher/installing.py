"""Installing the procedures, where the server has APOC Extended."""

import zlib

from suchlike.cypher.gateway import Gateway, Run, statement
from suchlike.cypher.procedures import PROCEDURES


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
