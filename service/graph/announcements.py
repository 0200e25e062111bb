"""Telling this user's processes on this machine that some graph has changed.

They would otherwise notice only when they next ask Neo4j for the version, and the answer that
follows an edit could come from a worker that has not.
"""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_in_process = 0


@cache
def _file() -> Path:
    return user_cache_path("suchlike") / "last-change"


def announce_change() -> None:
    global _in_process
    _in_process += 1
    with suppress(OSError):  # without a cache folder, others notice a little later
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().touch()
        os.utime(_file(), ns=(time.time_ns(),) * 2)


def last_change() -> object:
    """A value that differs after each announcement."""
    try:
        return _in_process, _file().stat().st_mtime_ns
    except OSError:
        return _in_process
