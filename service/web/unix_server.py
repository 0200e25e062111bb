"""gunicorn, set up for this service."""

import os
import signal
import socket
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.http import errors, message
from gunicorn.workers.gthread import ThreadWorker

from suchlike.core import limits
from suchlike.web.failures import refusal

STOP_SIGNALS = {signal.SIGINT, signal.SIGQUIT, signal.SIGTERM}
LINGER_SECONDS = 2

_STATUSES = {
    errors.LimitRequestLine: HTTPStatus.REQUEST_URI_TOO_LONG,
    errors.LimitRequestHeaders: HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
}


class Worker(ThreadWorker):  # type: ignore[misc]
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
        _linger(client)


def _after_request(_worker: Any, _request: Any, environ: dict[str, Any], response: Any) -> None:
    if response is not None and response.headers_sent and response.should_close():
        _linger(environ["gunicorn.socket"])


def _linger(client: socket.socket) -> None:
    """Wait here for the client to close, since gunicorn would wait in the one thread that accepts.

    What the client is still sending is read, or a reset would cost it our refusal.
    """
    deadline = time.monotonic() + LINGER_SECONDS
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        client.settimeout(LINGER_SECONDS)
        while client.recv(2**16) and time.monotonic() < deadline:
            pass
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)


def _hold_signals_while_forking() -> None:
    """A new worker would die of a signal, or miss it, before it has its own handlers."""
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS),
        after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS),
    )


def _take_signals(_worker: Any) -> None:
    """Leave Ctrl-C to the master, whose own signal would else kill a worker that is exiting."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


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
        "post_worker_init": _take_signals,
        "post_request": _after_request,
    }
    _hold_signals_while_forking()
    Server(app, settings).run()
