"""Where `suchlike serve` runs on a home, so that `db status` can say so."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from suchlike.cypher.server.home import Home, write_private


@contextmanager
def recorded(home: Home, url: str) -> Iterator[None]:
    pid = os.getpid()
    record = home.services / str(pid)
    home.services.mkdir(exist_ok=True)
    write_private(record, url)
    try:
        yield
    finally:
        if os.getpid() == pid:  # forked workers leave by this way too
            record.unlink(missing_ok=True)


def running(home: Home) -> list[str]:
    """The address of each service. One that was killed has left its record behind."""
    urls = []
    for record in sorted(home.services.glob("*")):
        with suppress(psutil.Error, ValueError, OSError):
            # A process that began after the record was written has only inherited the pid.
            if psutil.Process(int(record.name)).create_time() < record.stat().st_mtime + 1:
                urls.append(record.read_text("utf-8"))
    return urls
