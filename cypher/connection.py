"""Which Neo4j to use: the one named, the one in the environment, or the managed one."""

import os
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import neo4j

from suchlike.core.errors import InvalidRequestError, UnavailableError
from suchlike.core.progress import SILENT, Progress
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.installing import fingerprint, install_procedures
from suchlike.cypher.server.managed import ManagedServer

Auth = tuple[str, str]


def open_gateway(
    target: Any = None,
    auth: Auth | None = None,
    database: str | None = None,
    progress: Progress = SILENT,
) -> Gateway:
    """A gateway to a Bolt URI, a `neo4j.Driver`, a `py2neo.Graph` or, by default, NEO4J_URI."""
    target = target if target is not None else os.environ.get("NEO4J_URI") or None
    if target is None:
        return managed_gateway(ManagedServer(), progress)
    database = database or os.environ.get("NEO4J_DATABASE") or None
    if isinstance(target, neo4j.Driver):
        return Gateway(lambda: target, database, owns_driver=False)
    if isinstance(target, str):
        password = os.environ.get("NEO4J_PASSWORD")
        if auth is None and password:
            auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password)
        return _gateway(target, auth, database)
    if type(target).__module__.startswith("py2neo"):
        profile = target.service.profile
        security = "" if not profile.secure else "+s" if profile.verify else "+ssc"
        if profile.protocol == "bolt":
            uri = f"{'neo4j' if profile.routing else 'bolt'}{security}://{profile.address}"
            return _gateway(uri, profile.auth, target.name or database)
    raise InvalidRequestError(
        "Connect to a URL, a neo4j.Driver, or a py2neo.Graph that uses Bolt.", parameter="target"
    )


def managed_gateway(server: ManagedServer, progress: Progress = SILENT) -> Gateway:
    """A gateway to the managed server, which is started if it is not running."""
    access = server.start(progress)
    gateway = _gateway(access.uri, (access.username, access.password), "neo4j")
    installed = server.home / "installed-procedures"
    # A question does not need the procedures, so a failure is left for the next command to mend.
    with suppress(UnavailableError, OSError):
        if access.launched or not installed.exists() or installed.read_text() != fingerprint():
            install_procedures(gateway)
            installed.write_text(fingerprint())
    return gateway


def _gateway(uri: str, auth: Auth | None, database: str | None) -> Gateway:
    try:
        parts = urlsplit(uri)
        usable = parts.hostname and parts.port != 0 and "@" not in uri
    except ValueError:
        usable = False
    if not usable:
        # The address is not quoted: it may hold a password.
        raise InvalidRequestError(
            "The address of Neo4j should be like bolt://localhost:7687, with the user name and "
            "password in NEO4J_USERNAME and NEO4J_PASSWORD.",
            parameter="target",
        )
    open_driver = partial(
        neo4j.GraphDatabase.driver,
        uri,
        auth=auth,
        connection_timeout=4,
        connection_acquisition_timeout=8,
        max_transaction_retry_time=6,
        initial_retry_delay=0.1,
        telemetry_disabled=True,
    )
    return Gateway(open_driver, database, place=f"Neo4j at {parts.scheme}://{parts.netloc}")
