"""gunicorn, set up for this service."""

import socket
import sys
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from flask import Flask
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.http import errors, message
from gunicorn.workers.gthread import ThreadWorker

from suchlike.core import limits
from suchlike.web.failures import refusal

_STATUSES = {
    errors.LimitRequestLine: HTTPStatus.REQUEST_URI_TOO_LONG,
    errors.LimitRequestHeaders: HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
}


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> Any:
        """Wait here for a client to close. gunicorn waits in the one thread that accepts.

        What the client is still sending is read, or a reset would cost it our refusal.
        """
        keep_open = super().handle(conn)
        if keep_open is False:
            with suppress(OSError):
                util.close_graceful(conn.sock.dup(), max_drain=limits.REQUEST_BYTES)
                conn.sock.shutdown(socket.SHUT_RD)
        return keep_open

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """Refuse malformed HTTP in our error shape. gunicorn would log it, with any token in it."""
        if not isinstance(exc, errors.ParseException):
            super().handle_error(req, client, addr, exc)
            return
        status = _STATUSES.get(type(exc), HTTPStatus.BAD_REQUEST)
        body = refusal(status)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, settings: dict[str, Any]) -> None:
        self._app, self._settings = app, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def run(app: Flask, listener: socket.socket, workers: int, threads: int) -> None:
    # The setting alone allows 8 kB, which a few hundred examples pass, or no limit at all.
    message.MAX_REQUEST_LINE = limits.URL_BYTES
    # A light request waits this long for a heavy one, each time that it lets go of the GIL.
    sys.setswitchinterval(0.001)
    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": Worker,
        "threads": threads,
        "keepalive": 75,  # longer than clients and proxies keep one, so that they close first
        "graceful_timeout": 5,
        "limit_request_line": limits.URL_BYTES,
        "loglevel": "warning",
        "control_socket_disable": True,
    }
    Server(app, settings).run()
