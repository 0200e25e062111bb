"""Ports, memory and the configuration files."""

import os
import re
import socket
import sys
from contextlib import ExitStack
from importlib.resources import files
from string import Template

import psutil

from suchlike.core.errors import UnavailableError
from suchlike.cypher.server.home import Home, State, write_private

MEGABYTES = {"k": 1 / 1024, "m": 1, "g": 1024, "t": 1024**2}


def heap_megabytes() -> int:
    return _megabytes("SUCHLIKE_HEAP", least=256, most=8192)


def page_cache_megabytes() -> int:
    return _megabytes("SUCHLIKE_PAGE_CACHE", least=16, most=32768)


def _megabytes(variable: str, least: int, most: int) -> int:
    """The size that the variable gives, or else a quarter of the machine's memory."""
    text = os.environ.get(variable, "").strip()
    if not text:
        return max(least, min(most, psutil.virtual_memory().total // 4 // 2**20))
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([kmgt])(?:i?b)?", text.lower())
    size = int(float(match[1]) * MEGABYTES[match[2]]) if match else 0
    if size < least:
        raise UnavailableError(
            f'{variable} is "{text}". Give a size of at least {least}m, such as 512m or 4g.'
        )
    return size


def free_ports(last: State) -> State:
    """The ports of the last run where they are still free, so that clients can reconnect."""
    with ExitStack() as held:

        def claim(port: int) -> int:
            probe = held.enter_context(socket.socket())
            if sys.platform != "win32":  # As Java does: closed connections do not hold a port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                probe.bind(("127.0.0.1", 0))
            return int(probe.getsockname()[1])

        return State(claim(last.bolt_port), claim(last.http_port))


def write_settings(home: Home, ports: State) -> None:
    template = files("suchlike.cypher.server").joinpath("neo4j.conf").read_text("ascii")
    settings = Template(template).substitute(
        bolt_port=ports.bolt_port,
        http_port=ports.http_port,
        page_cache=f"{page_cache_megabytes()}m",
    )
    home.conf.mkdir(exist_ok=True)
    write_private(home.conf / "neo4j.conf", settings)
    write_private(home.conf / "apoc.conf", "apoc.custom.procedures.refresh=1000\n")
