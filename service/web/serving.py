"""`suchlike serve`: the application on a production server."""

import errno
import os
import socket
import sys
from contextlib import AbstractContextManager, nullcontext, suppress

from flask import Flask

from suchlike.connecting import connect
from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, UnavailableError
from suchlike.cypher.server import services
from suchlike.cypher.server.managed import ManagedServer
from suchlike.knowledge_base import KnowledgeBase
from suchlike.protocol import API, checked_token, is_loopback
from suchlike.terminal import note
from suchlike.web.app import create_app
from suchlike.web.lanes import PLACES

MOST_WORKERS = 4  # by default, since each has a cache of its own
THREADS = PLACES + 16


def serve(*, host: str, port: int, graph: str, public: bool, workers: int | None) -> None:
    """Serve until interrupted."""
    token = checked_token(os.environ.get("SUCHLIKE_TOKEN"))
    if not (is_loopback(host) or token or public):
        raise InvalidRequestError(
            f'Other machines could reach "{host}". Set SUCHLIKE_TOKEN to a secret that clients '
            "must send, or give --public to answer anyone.",
            parameter="host",
        )
    with _listen(host, port) as listener, connect(graph=graph) as kb, suppress(KeyboardInterrupt):
        _note_outage(kb)
        app = create_app(kb, token=token, public=public)
        url = _url(*listener.getsockname()[:2])
        with _shown_in_status(url):
            note(f'Serving the graph "{graph}" at {url} (API: {url}{API}/docs). Ctrl-C stops it.')
            _run(app, listener, workers)


def _run(app: Flask, listener: socket.socket, workers: int | None) -> None:
    if sys.platform == "win32":
        import waitress

        waitress.serve(
            app,
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=2 * limits.REQUEST_BYTES,  # so that our refusal comes first
        )
    else:
        from suchlike.web.unix_server import run

        run(app, listener, workers or min(os.cpu_count() or 1, MOST_WORKERS), THREADS)


def _shown_in_status(url: str) -> AbstractContextManager[None]:
    if os.environ.get("NEO4J_URI"):
        return nullcontext()
    return services.recorded(ManagedServer().files, url)


def _listen(host: str, port: int) -> socket.socket:
    """Listening here, not in the server, gives the real port and one plain error."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UnavailableError(f"Port {port} is in use. Choose another with --port.") from None
        raise UnavailableError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None


def _note_outage(kb: KnowledgeBase) -> None:
    try:
        kb.gateway.read("read/ping")
    except UnavailableError as error:
        note(f"{error.message} Questions get a 503 until it answers.")
    kb.gateway.close()  # each worker opens connections of its own


def _url(address: str, port: int) -> str:
    """
    >>> _url("127.0.0.1", 8000), _url("2001:db8::1", 80)
    ('http://localhost:8000', 'http://[2001:db8::1]:80')
    """
    if address in ("127.0.0.1", "::1", "0.0.0.0", "::"):
        address = "localhost"
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
