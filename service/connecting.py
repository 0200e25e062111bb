"""Opening a knowledge base. Imports wait for the call, so that `import suchlike` is quick."""

import os
from typing import TYPE_CHECKING, Any

from suchlike.core.errors import InvalidRequestError
from suchlike.core.progress import Progress

if TYPE_CHECKING:
    from suchlike.knowledge_base import KnowledgeBase

DEFAULT_CACHE_MB = 512


def connect(
    target: Any = None,
    *,
    graph: str = "default",
    auth: tuple[str, str] | None = None,
    database: str | None = None,
    token: str | None = None,
    cache_mb: int | None = None,
    progress: Progress | None = None,
) -> "KnowledgeBase":
    """Open one graph.

    `target` is a suchlike service's URL, a Bolt URI, a `neo4j.Driver` or a `py2neo.Graph`. Without
    one, NEO4J_URI is used, or else the managed Neo4j, which is started if need be.
    """
    from suchlike.cypher.connection import open_gateway
    from suchlike.database import Database
    from suchlike.knowledge_base import KnowledgeBase
    from suchlike.terminal import TerminalProgress

    if isinstance(target, str) and target.lower().startswith(("http://", "https://")):
        from suchlike.client import Client

        return KnowledgeBase(Client(target, token or os.environ.get("SUCHLIKE_TOKEN")), graph)
    megabytes = (
        os.environ.get("SUCHLIKE_CACHE_MB", DEFAULT_CACHE_MB) if cache_mb is None else cache_mb
    )
    if not str(megabytes).isdecimal():
        raise InvalidRequestError("The cache's size is a whole number of MB.", parameter="cache_mb")
    progress = progress or TerminalProgress()
    gateway = open_gateway(target, auth, database, progress)
    return KnowledgeBase(Database(gateway, int(megabytes) * 2**20, progress), graph, progress)
