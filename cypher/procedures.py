"""The queries in `browser/`, installed as procedures where the server has APOC Extended."""

from suchlike.cypher.gateway import Gateway, Run, statement

SIGNATURES = {
    "candidates": "(graph :: STRING, names :: LIST OF STRING, limit = 10 :: INTEGER)"
    " :: (name :: STRING, score :: FLOAT, concepts :: LIST OF STRING)",
    "concepts": "(graph :: STRING, names :: LIST OF STRING, limit = 10 :: INTEGER)"
    " :: (name :: STRING, examples :: INTEGER, count :: NUMBER)",
    "related": "(graph :: STRING, name :: STRING, limit = 10 :: INTEGER)"
    " :: (name :: STRING, score :: FLOAT, source :: STRING)",
    "paths": "(graph :: STRING, from :: STRING, to :: STRING, limit = 5 :: INTEGER,"
    " ids = [] :: LIST OF INTEGER) :: (path :: PATH, score :: FLOAT)",
}


def install_procedures(gateway: Gateway) -> bool:
    """Install or renew `custom.suchlike.*`, and say whether the server can have them."""
    (server,) = gateway.read("read/server")
    if not server["has_apoc"]:
        return False

    def install(run: Run) -> None:
        for name, signature in SIGNATURES.items():
            text = statement(f"browser/{name}")
            run(
                "write/install_procedure",
                signature=f"suchlike.{name}{signature}",
                statement=text,
                database=gateway.database or "neo4j",
                description=text.partition("\n")[0].removeprefix("// "),
            )

    gateway.transaction(install, database="system")
    return True
