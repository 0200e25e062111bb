"""Which Neo4j to use: the one named, the one in the environment, or the managed one."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import neo4j

from suchlike.core.errors import InvalidRequestError, UnavailableError
from suchlike.core.progress import SILENT, Progress
from suchlike.cypher.bookmarks import RecentBookmarks
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.installing import keep_installed
from suchlike.cypher.server.managed import Access, ManagedServer
from suchlike.cypher.warming import warm_in_background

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
        return uri_gateway(target, auth, database)
    if type(target).__module__.startswith("py2neo"):
        profile = target.service.profile
        security = "" if not profile.secure else "+s" if profile.verify else "+ssc"
        if profile.protocol == "bolt":
            uri = f"{'neo4j' if profile.routing else 'bolt'}{security}://{profile.address}"
            return uri_gateway(uri, profile.auth, target.name or database)
    raise InvalidRequestError(
        "Connect to a URL, a neo4j.Driver, or a py2neo.Graph that uses Bolt.", parameter="target"
    )


def managed_gateway(server: ManagedServer, progress: Progress = SILENT) -> Gateway:
    """A gateway to the managed server, which is started if it is not running."""
    access = server.start(progress)
    gateway = ManagedGateway(server, access)
    # A question does not need the procedures, so a failure is left for the next command to mend.
    with suppress(UnavailableError, OSError):
        keep_installed(server, gateway, progress, may_restart=access.launched)
        if access.launched:
            warm_in_background(server)
    return gateway


class ManagedGateway(Gateway):
    """Follows the managed server through restarts, which can change its port and its data."""

    def __init__(self, server: ManagedServer, access: Access) -> None:
        self._server, self._access = server, access
        self._last_change = -1
        self._following = threading.Lock()
        super().__init__(self._open, "neo4j", place=f"Neo4j at {access.uri}")

    def _open(self) -> neo4j.Driver:
        return _opener(self._access.uri, (self._access.username, self._access.password))()

    def _follow_server(self) -> None:
        change = self._server.last_change()
        if change == self._last_change:
            return
        with self._following:
            access = self._server.status()
            if access and access.pid != self._access.pid:
                self._access, self.place = access, f"Neo4j at {access.uri}"
                self._bookmarks = RecentBookmarks()
                self.close()
            self._last_change = change


def uri_gateway(uri: str, auth: Auth | None, database: str | None) -> Gateway:
    """A gateway that takes nothing from the environment."""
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
    return Gateway(_opener(uri, auth), database, place=f"Neo4j at {parts.scheme}://{parts.netloc}")


def _opener(uri: str, auth: Auth | None) -> Callable[[], neo4j.Driver]:
    return partial(
        neo4j.GraphDatabase.driver,
        uri,
        auth=auth,
        connection_timeout=4,
        connection_acquisition_timeout=8,
        max_transaction_retry_time=6,
        initial_retry_delay=0.1,
        telemetry_disabled=True,
    )
