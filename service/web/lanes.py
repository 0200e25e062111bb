"""Heavy requests take turns, so that threads and processor time are left for the light ones."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from suchlike.core import limits
from suchlike.core.errors import UnavailableError
from suchlike.web.reading import Asked

# Each of these alone is as much as a light request may take.
LIGHT_NAMES = 50
LIGHT_RESULTS = 500
LIGHT_REASONS = 5_000
LIGHT_BYTES = 32 * 2**10

PLACES = 16  # the heavy request that runs, and those that wait


def weight(asked: Asked) -> float:
    """What a question will cost, where more than 1 is heavy."""
    arguments = asked.arguments
    names = sum(len(value) for value in arguments.values() if isinstance(value, list))
    results: int = arguments.get("limit", 0)
    reasons: int = results * arguments.get("reasons", 0)
    size = max(names / LIGHT_NAMES, results / LIGHT_RESULTS, reasons / LIGHT_REASONS)
    # Only the default model bounds how much of the graph it reads.
    return size if arguments.get("model", "default") == "default" else 1 + size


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
