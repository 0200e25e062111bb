"""Installing the procedures, where the server has APOC Extended."""

import zlib

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Progress
from suchlike.cypher.gateway import Gateway, Run, statement
from suchlike.cypher.procedures import PROCEDURES
from suchlike.cypher.schema import prepare
from suchlike.cypher.server.managed import ManagedServer

# What APOC says for good, once two installs have run at the same time.
SIGNS_OF_DOUBLES = ("MultipleFoundException", "More than one element")


def keep_installed(
    server: ManagedServer, gateway: Gateway, progress: Progress, *, may_restart: bool
) -> None:
    """See that the managed server has this release's procedures. A repair needs a restart."""
    record = server.files.installed_procedures
    if record.exists() and record.read_text() == fingerprint():
        return
    before = server.status()
    try:
        install_procedures(gateway)
    except UnavailableError as error:
        if not (may_restart and any(sign in error.message for sign in SIGNS_OF_DOUBLES)):
            raise
        server.renew_system_database(before, progress)
        install_procedures(gateway)
    record.write_text(fingerprint())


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

    def install_alone(run: Run) -> None:
        run("write/lock_procedures")
        gateway.transaction(install, database="system")

    prepare(gateway)
    gateway.transaction(install_alone)
    return True
