"""Which database is read, as whom, and which part of it."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from suchlike.core.errors import InvalidRequestError, UnavailableError
from suchlike.cypher.connection import Auth, uri_gateway
from suchlike.cypher.gateway import Gateway

THIS_DATABASE = "this database"
SCHEMES = {f"{name}{tls}" for name in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")}


@dataclass(frozen=True)
class Selection:
    """The nodes with some labels, what a query returns or, with neither, everything."""

    labels: tuple[str, ...] = ()
    query: str | None = None

    def __post_init__(self) -> None:
        if self.labels and self.query is not None:
            raise InvalidRequestError("Give labels or a query, but not both.", parameter="query")
        if self.query is not None and not self.query.strip():
            raise InvalidRequestError("The query is empty.", parameter="query")

    def __str__(self) -> str:
        """What is stored of it. A query's text may hold a secret."""
        if self.query:
            return f"the query {hashlib.sha256(self.query.encode()).hexdigest()[:12]}"
        return f"the nodes :{'|'.join(sorted(self.labels))}" if self.labels else "all nodes"


@contextmanager
def reading_from(
    uri: str | None, auth: Auth | None, own: Gateway, outcome: str = "Nothing was loaded."
) -> Iterator[tuple[Gateway, str]]:
    """A gateway to the database that is to be read, and its address without any password.

    `outcome` ends the message if the database cannot be reached.
    """
    if uri is None:
        yield own, THIS_DATABASE
        return
    address, database, typed_auth = _parts(uri)
    auth = auth or typed_auth or auth_in_environment(address)
    gateway = uri_gateway(address, auth, database)
    with closing(gateway):
        try:
            gateway.read("read/ping")
        except UnavailableError as error:
            advice = re.sub(r"NEO4J_(?=USERNAME|PASSWORD)", r"\g<0>FROM_", error.message)
            raise UnavailableError(f"{advice} {outcome}") from None
        yield gateway, f"{address}/{database}" if database else address


def _parts(uri: str) -> tuple[str, str | None, Auth | None]:
    """An address, the database that its path names, and the login before its "@".

    >>> _parts("bolt://ann:p@ss/1@db.example.org:7687/films")
    ('bolt://db.example.org:7687', 'films', ('ann', 'p@ss/1'))
    """
    scheme, _, rest = uri.strip().partition("://")
    login, _, place = rest.rpartition("@")
    host, _, database = place.partition("/")
    if scheme.lower() not in SCHEMES or not _is_host(host) or {"?", "#"} & set(place):
        # The address is not quoted: it may hold a password.
        raise InvalidRequestError(
            "The address to load from should be like bolt://localhost:7687, or "
            "neo4j+s://example.org/films to name a database.",
            parameter="uri",
        )
    user, _, password = login.partition(":")
    auth = (unquote(user), unquote(password) or _password()) if login else None
    return f"{scheme.lower()}://{host}", database.strip("/") or None, auth


def _is_host(host: str) -> bool:
    try:
        parts = urlsplit(f"//{host}")
        return bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _password() -> str:
    return os.environ.get("NEO4J_FROM_PASSWORD", "")


def auth_in_environment(address: str) -> Auth | None:
    if _password():
        return os.environ.get("NEO4J_FROM_USERNAME") or "neo4j", _password()
    # The password of the server at NEO4J_URI is never sent to another.
    own_address = os.environ.get("NEO4J_URI") or address
    password = os.environ.get("NEO4J_PASSWORD")
    if password and own_address.partition("://")[2].rstrip("/") == address.partition("://")[2]:
        return os.environ.get("NEO4J_USERNAME") or "neo4j", password
    return None
