"""One load at a time for a graph: its registration in Neo4j, and its checked writes."""

import math
import os
import queue
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

import psutil

from suchlike.core.batching import in_order
from suchlike.core.errors import LoadConflictError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.cypher.gateway import Gateway, Rows, Run
from suchlike.index.version import FORMAT, new_stamp, refuse_newer_format

Outcome = TypeVar("Outcome")

MOST_WRITERS = 4  # more mostly wait for each other's locks
HEARTBEAT_SECONDS = 2
SILENCE_OF_THE_DEAD_SECONDS = 20

_loads_under_way: set[int] = set()


class Lease:
    """The right to write one graph. `load` stamps the relationships that are written under it."""

    def __init__(self, gateway: Gateway, graph: str) -> None:
        self.gateway = gateway
        self.graph = graph
        self.load = new_stamp()
        self._free_writers: queue.SimpleQueue[int] = queue.SimpleQueue()
        for writer in range(MOST_WRITERS):
            self._free_writers.put(writer)

    def write(self, query: str, /, **parameters: Any) -> Rows:
        """Run one batch, unless the load has been revoked."""
        return self.transaction(lambda run: run(query, **parameters))

    def transaction(self, work: Callable[[Run], Outcome]) -> Outcome:
        """Run queries as one write, unless the load has been revoked. Each gets graph and load."""
        writer = self._free_writers.get()
        scope = {"graph": self.graph, "load": self.load}

        def checked(run: Run) -> Outcome:
            if not run("write/hold", writer=writer, **scope):
                raise self.revoked()
            return work(lambda query, /, **parameters: run(query, **scope | parameters))

        try:
            return self.gateway.transaction(checked)
        finally:
            self._free_writers.put(writer)

    def write_each(self, query: str, batches: Iterable[dict[str, Any]]) -> Iterator[Rows]:
        """Run a query under the lease for a few batches at a time, and yield the rows in order."""
        writers = min(MOST_WRITERS, os.cpu_count() or 1)
        pool = ThreadPoolExecutor(writers)
        try:
            futures = (pool.submit(self.write, query, **batch) for batch in batches)
            yield from in_order(futures, 2 * writers + 1)
        finally:
            pool.shutdown(cancel_futures=True)

    def write_all(self, query: str, batches: Iterable[dict[str, Any]]) -> None:
        deque(self.write_each(query, batches), maxlen=0)

    def new_owner(self) -> int:
        """The owner of some blocks to come, which a sweep deletes unless they have gone live."""
        owner = new_stamp()
        self.write("write/unswept", owner=owner)
        return owner

    def unswept(self) -> list[int]:
        """The owners of blocks that a sweep has still to look at."""
        rows = self.gateway.read("read/registration", graph=self.graph)
        if not rows or rows[0]["holder"] != self.load:
            raise self.revoked()
        return list(rows[0]["unswept"])

    def revoked(self) -> LoadConflictError:
        return LoadConflictError(
            f'Another load took over the graph "{self.graph}" while this one was stalled.'
        )


@contextmanager
def hold_graph(
    gateway: Gateway, graph: str, progress: Progress, patience: float = math.inf
) -> Iterator[Lease]:
    """Wait, for `patience` seconds at most, until no living load holds the graph. Then hold it."""
    deadline = time.monotonic() + patience
    lease = Lease(gateway, graph)
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            with suppress(UnavailableError):
                gateway.write("write/heartbeat", graph=graph, load=lease.load)

    _loads_under_way.add(lease.load)
    try:
        if not _register(lease):
            with progress.stage(f'Waiting for another load of "{graph}"'):
                while not _register(lease):
                    if time.monotonic() > deadline:
                        raise LoadConflictError(
                            f'The graph "{graph}" is being loaded. Try again when that is done.'
                        )
                    time.sleep(0.2)
        with ExitStack() as cleanup:
            cleanup.callback(_release, lease)
            cleanup.callback(finished.set)
            threading.Thread(target=beat, daemon=True).start()
            yield lease
    finally:
        _loads_under_way.discard(lease.load)


def _register(lease: Lease) -> bool:
    holder = None
    for held in lease.gateway.read("read/registration", graph=lease.graph):
        refuse_newer_format(lease.graph, held["format"])
        holder = held["holder"]
        if holder is not None and not _is_dead(held):
            return False
    registered = lease.gateway.write(
        "write/register",
        graph=lease.graph,
        format=FORMAT,
        load=lease.load,
        dead=holder,
        process=f"{os.getpid()} {socket.gethostname()}",
        writers=MOST_WRITERS,
    )
    return bool(registered)


def _is_dead(held: dict[str, Any]) -> bool:
    """A wrong yes is safe: the load that is taken for dead is revoked, and cannot go live."""
    if held["process"] is None or held["silence"] is None:
        return False  # it is being released
    if held["silence"] > 1000 * SILENCE_OF_THE_DEAD_SECONDS:
        return True
    pid, _, host = held["process"].partition(" ")
    if host != socket.gethostname():
        return False
    if int(pid) == os.getpid():
        return held["holder"] not in _loads_under_way
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


def _release(lease: Lease) -> None:
    # If Neo4j is gone, the next load finds this one dead. The read finds that out quickly.
    # So it does after a second Ctrl-C, which can leave the driver's buffer in use.
    with suppress(UnavailableError, BufferError):
        lease.gateway.read("read/ping")
        lease.gateway.write("write/release", graph=lease.graph, load=lease.load)
