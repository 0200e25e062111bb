"""Readying a newly started server for its first questions, while it has nothing else to do.

A fresh Java plans a query many times slower than a practised one. This runs as a process of its
own, so that the command that started the server need not wait, and it ends with the server.
"""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import neo4j
import psutil
from neo4j.exceptions import DriverError, Neo4jError

from suchlike.cypher.gateway import FOLDER, statement
from suchlike.cypher.server import process
from suchlike.cypher.server.managed import Access, ManagedServer

IDLE_PERCENT = 30  # of one core
IDLE_SECONDS = 0.2


def warm_in_background(server: ManagedServer) -> None:
    command = [sys.executable, "-m", __name__, str(server.home)]
    process.detach(command, dict(os.environ), server.files.warming_log)


def _warm(server: ManagedServer, access: Access) -> None:
    from suchlike.cypher.server.class_archive import ClassArchive
    from suchlike.cypher.server.jars import fetch, listed_jars

    with neo4j.GraphDatabase.driver(access.uri, auth=(access.username, access.password)) as driver:
        for query, parameters in queries_to_plan():
            while psutil.Process(access.pid).cpu_percent(IDLE_SECONDS) > IDLE_PERCENT:
                pass
            # A query may name an index or a procedure that this database does not have yet.
            with suppress(Neo4jError), driver.session(notifications_min_severity="OFF") as session:
                session.run(f"EXPLAIN {query}", parameters).consume()
    archive = ClassArchive(fetch(listed_jars()), server.files.class_list)
    archive.make(server.files.java_options, lambda: process.is_alive(access.pid))


def queries_to_plan() -> list[tuple[str, dict[str, Any]]]:
    """What questions and loads run, with parameters. The slowest to plan comes first."""
    texts = [
        statement(f"{folder}/{file.stem}")
        for folder in ("read", "write")
        for file in sorted((FOLDER / folder).glob("*.cypher"))
    ]
    paths = statement("browser/paths")
    as_why_asks = _example_parameters(paths) | {"from": "", "to": "", "nodes": [["", 0], ["", 0]]}
    return [(paths, as_why_asks), *((text, _example_parameters(text)) for text in texts)]


def _example_parameters(query: str) -> dict[str, Any]:
    """Neo4j keeps a plan for the types of its parameters.

    >>> _example_parameters('// :param {graph: "demo", limit: 5}')
    {'graph': 'demo', 'limit': 5}
    """
    example = re.search(r"^// :param (.*)", query, re.MULTILINE)
    return json.loads(re.sub(r"(\w+):", r'"\1":', example[1])) if example else {}


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    managed = ManagedServer(Path(sys.argv[1]))
    if running := managed.status():
        with suppress(psutil.NoSuchProcess, DriverError):  # the server has stopped
            _warm(managed, running)
