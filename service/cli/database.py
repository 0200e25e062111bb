"""The commands that manage Neo4j."""

import os
from contextlib import closing
from pathlib import Path

import suchlike
from suchlike.cli.common import AsJson, group, report
from suchlike.cypher.connection import managed_gateway
from suchlike.cypher.installing import install_procedures, keep_installed
from suchlike.cypher.procedures import PROCEDURES
from suchlike.cypher.server import services
from suchlike.cypher.server.managed import ManagedServer
from suchlike.terminal import TerminalProgress, note

db = group("Manage the Neo4j that suchlike runs for you.")


def _managed() -> ManagedServer:
    if os.environ.get("NEO4J_URI"):
        raise suchlike.InvalidRequestError(
            "NEO4J_URI is set, and suchlike does not manage that server. "
            "Unset it to use the managed one.",
            parameter="NEO4J_URI",
        )
    return ManagedServer()


def _start_with_procedures(server: ManagedServer) -> None:
    with closing(managed_gateway(server, TerminalProgress())) as gateway:
        keep_installed(server, gateway, TerminalProgress(), may_restart=True)


@db.command()
def start(as_json: AsJson = False) -> None:
    """Start the managed Neo4j, downloading it the first time."""
    if not os.environ.get("NEO4J_URI"):
        _start_with_procedures(ManagedServer())
    status(as_json)


@db.command()
def stop(as_json: AsJson = False) -> None:
    """Stop the managed Neo4j."""
    stopped = _managed().stop()
    text = "Neo4j has stopped." if stopped else "Neo4j was not running."
    report({"running": False, "stopped": stopped}, text, as_json)


@db.command()
def status(as_json: AsJson = False) -> None:
    """Say whether Neo4j is running, and how to get into Neo4j Browser."""
    if os.environ.get("NEO4J_URI"):
        with suchlike.connect() as kb:
            kb.gateway.read("read/ping")
            text = f"{kb.gateway.place}, from NEO4J_URI, is running."
        return report({"running": True, "managed": False}, text, as_json)
    server = ManagedServer()
    facts = {"running": False, "managed": True, "home": str(server.home)}
    if not (access := server.status()):
        return report(facts, f"Neo4j is not running. Its data is in {server.home}.", as_json)
    served = services.running(server.files)
    facts |= {
        "running": True,
        "pid": access.pid,
        "uri": access.uri,
        "browser": access.browser_url,
        "username": access.username,
        "password_file": str(server.password_file),
        "services": served,
    }
    text = f"""Neo4j is running, as process {access.pid}.
  Data      {server.home}
  Bolt      {access.uri}
  Browser   {access.browser_url}
  User      {access.username}
  Password  in the file {server.password_file}"""
    for url in served:
        text += f"\n  Service   {url}  (for a guide, type this in Browser:  :play {url}/guide)"
    if not served:
        text += "\nWhile `suchlike serve` runs, this command also shows how to open a guide."
    return report(facts, text, as_json)


@db.command()
def procedures(as_json: AsJson = False) -> None:
    """Install the procedures for Neo4j Browser. The managed Neo4j gets them by itself."""
    if os.environ.get("NEO4J_URI"):
        with suchlike.connect() as kb:
            installed = install_procedures(kb.gateway)
    else:
        server, installed = ManagedServer(), True
        server.files.installed_procedures.unlink(missing_ok=True)
        _start_with_procedures(server)
    names = [f"custom.suchlike.{name}" for name in PROCEDURES if installed]
    report({"procedures": names}, "\n".join(names), as_json)
    if not installed:
        note("This Neo4j has no APOC Extended, so it cannot hold procedures. All else works.")


@db.command()
def backup(file: Path, as_json: AsJson = False) -> None:
    """Write the managed database to a new file. Neo4j stops for the while."""
    _managed().backup(file, TerminalProgress())
    report({"backup": str(file)}, f"The database is backed up in {file}.", as_json)


@db.command()
def restore(file: Path, as_json: AsJson = False) -> None:
    """Replace the managed database, with all its graphs, by a backup. The old one is kept."""
    kept = _managed().restore(file, TerminalProgress())
    text = f"The database is restored from {file}."
    if kept:
        text += f" The one that it replaced, with all its graphs, is kept in {kept}."
    report({"restored": str(file), "replaced": kept and str(kept)}, text, as_json)
