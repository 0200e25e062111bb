"""Where partition functions run: in this process, on this machine's cores, or on Dask."""

import os
import pickle
import signal
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, TypeVar

import loky
import psutil

from suchlike.core.batching import in_order
from suchlike.core.errors import UnavailableError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

TASKS_AHEAD = 3  # for each core


def cores() -> int:
    """The cores that this process may use, within a container's quota too."""
    return int(loky.cpu_count())


class Workers:
    """Runs everything in this process."""

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        """`function(shared, item)` for each item, in order. `shared` travels once to a worker."""
        return (function(shared, item) for item in items)

    def close(self) -> None:
        pass


class Processes(Workers):
    """A process for each core. They are neither forked nor made to import the user's script."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # loky takes the list of a large wiki's names for a leak, and replaces the worker once.
        warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
        self._pool = loky.ProcessPoolExecutor(
            cores(),
            initializer=_follow,
            initargs=(os.getpid(),),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )
        with _children_ignore_interrupts():
            self._pool.submit(int)  # the first task starts the processes

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        path = self._folder / f"shared-{uuid.uuid4().hex}"
        path.write_bytes(pickle.dumps(shared))
        submit = partial(self._pool.submit, call, function, path)
        try:
            yield from in_order(map(submit, items), TASKS_AHEAD * cores())
        except BrokenExecutor:
            raise UnavailableError(
                "A worker process was killed, most likely for lack of memory. "
                "Free some, or use fewer cores, as with LOKY_MAX_CPU_COUNT=2."
            ) from None

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


def call(function: Callable[[Any, Item], Result], shared: Path | bytes, item: Item) -> Result:
    return function(_unpickled(shared), item)


@lru_cache(maxsize=1)
def _unpickled(shared: Path | bytes) -> Any:
    return pickle.loads(shared.read_bytes() if isinstance(shared, Path) else shared)


@contextmanager
def _children_ignore_interrupts() -> Iterator[None]:
    """Ctrl-C reaches a terminal's every process, even one that is still importing."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    resource_tracker.ensure_running()  # or it would start below, and clear the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it however it ends."""

    def watch() -> None:
        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
