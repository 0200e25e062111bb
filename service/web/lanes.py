"""Heavy requests take turns, so that threads and processor time are left for the light ones."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from suchlike.cypher import limits
from suchlike.cypher.errors import UnavailableError

# Each of these alone is as much as a light request may ask for.
LIGHT_NAMES = 50
LIGHT_RESULTS = 500
LIGHT_REASONS = 5_000
LIGHT_BYTES = 32 * 2**10

PLACES = 8  # the heavy request that runs, and those that wait


def weight(arguments: Mapping[str, Any]) -> float:
    """A question's likely cost, from its checked arguments. More than 1 is heavy.

    >>> weight({"examples": ["China", "India"], "limit": 10, "model": "default"}) < 1
    True
    >>> weight({"examples": ["China", "India"], "limit": 10, "model": "rem+fg+no"}) > 1
    True
    """
    names = sum(len(value) for value in arguments.values() if isinstance(value, list))
    results: int = arguments.get("limit", 0)
    return max(
        names / LIGHT_NAMES,
        results / LIGHT_RESULTS,
        results * int(arguments.get("reasons", 0)) / LIGHT_REASONS,
        # The other models score every candidate, or walk the graph.
        0 if arguments.get("model", "default") == "default" else 2,
    )


class HeavyLane:
    """One heavy request runs in a process. A few wait, and the rest are refused at once."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(PLACES)
        self._turn = threading.Lock()

    def entered_if(self, heavy: bool) -> AbstractContextManager[None]:
        return self._entered() if heavy else nullcontext()

    @contextmanager
    def _entered(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise _busy()
        try:
            if not self._turn.acquire(timeout=limits.QUERY_SECONDS):
                raise _busy()
            try:
                yield
            finally:
                self._turn.release()
        finally:
            self._places.release()


def _busy() -> UnavailableError:
    return UnavailableError(
        "The service is busy with other large questions. Ask again shortly.", retry_after=1
    )
