"""Heavy requests take turns, so that threads and processor time are left for the light ones."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from suchlike.core import limits
from suchlike.core.errors import UnavailableError
from suchlike.web.reading import Asked

# Each of these alone is as much as a light request may take.
LIGHT_NAMES = 50
LIGHT_RESULTS = 500
LIGHT_REASONS = 5_000
LIGHT_BYTES = 32 * 2**10
LIGHT_SECONDS = 0.05

PLACES = 16  # the heavy request that runs, and those that wait


class Scales:
    """Weighs a question before it is answered. More than 1 is heavy.

    What a model costs depends on the graph, so that is learned from the questions so far.
    """

    def __init__(self) -> None:
        self._seconds: dict[tuple[str, ...], float] = {}

    def weight(self, asked: Asked) -> float:
        return max(_size(asked.arguments), self._seconds.get(_kind(asked), 0) / LIGHT_SECONDS)

    def learn(self, asked: Asked, seconds: float) -> None:
        """Keep a moving average of the processor time of small questions."""
        # `sources` and `graphs` take no arguments, and answer for any graph's name.
        if 0 < _size(asked.arguments) <= 1:
            kind = _kind(asked)
            self._seconds[kind] = 0.8 * self._seconds.get(kind, 0) + 0.2 * seconds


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


def _size(arguments: Mapping[str, Any]) -> float:
    names = sum(len(value) for value in arguments.values() if isinstance(value, list))
    results: int = arguments.get("limit", 0)
    reasons: int = results * arguments.get("reasons", 0)
    return max(names / LIGHT_NAMES, results / LIGHT_RESULTS, reasons / LIGHT_REASONS)


def _kind(asked: Asked) -> tuple[str, ...]:
    methods = (asked.arguments.get(name, "") for name in ("model", "measure"))
    return asked.graph, asked.question.name, *methods
