"""The graphs of one database: which version of each to read, and when to start a question again."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, ClassVar, TypeVar

from suchlike.core.errors import SuchlikeError, UnavailableError
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.head import Head, is_live, read_head
from suchlike.graph.blocks import BlockCache
from suchlike.graph.snapshot import Snapshot
from suchlike.questions.question import Question, Result

Answer = TypeVar("Answer")

FRESH_SECONDS = 0.5  # how long another process's load can go unnoticed
QUESTIONS_BEFORE_FILLING = 3
ATTEMPTS = 10


@dataclass
class _Current:
    snapshot: Snapshot
    checked: float
    loads_seen: int
    questions: Iterator[int] = field(default_factory=lambda: count(1))


class Database:
    """Shared by every thread and graph of one connection."""

    _loads_in_process: ClassVar[int] = 0

    def __init__(self, gateway: Gateway, cache_bytes: int) -> None:
        self.gateway = gateway
        self._cache = BlockCache(gateway, cache_bytes)
        self._graphs: dict[str, _Current] = {}
        self._closing = threading.Event()
        self._fillers: list[tuple[int, threading.Thread]] = []

    @classmethod
    def note_load(cls) -> None:
        """Make every connection of this process look for a new version."""
        cls._loads_in_process += 1

    def answer(self, graph: str, question: Question[Result], arguments: dict[str, Any]) -> Result:
        return self.read(graph, lambda snapshot: question.answer(snapshot, **arguments))

    def read(self, graph: str, question: Callable[[Snapshot], Answer]) -> Answer:
        """The question's answer, wholly from one version of the graph."""
        for _ in range(ATTEMPTS):
            snapshot = self._snapshot(graph)
            try:
                answer = question(snapshot)
            except Exception as error:
                if not (snapshot.head and _may_be_from_a_sweep(error)) or self._is_live(snapshot):
                    raise
            else:
                if not snapshot.take_traversed() or self._is_live(snapshot):
                    return answer
        raise UnavailableError(f'The graph "{graph}" is changing too often to be read.')

    def close(self) -> None:
        self._closing.set()
        for process, filler in self._fillers:
            if process == os.getpid():
                filler.join()
        self.gateway.close()

    def _is_live(self, snapshot: Snapshot) -> bool:
        if is_live(self.gateway, snapshot.name, snapshot.live):
            return True
        if current := self._graphs.get(snapshot.name):
            current.checked = -FRESH_SECONDS
        return False

    def _snapshot(self, graph: str) -> Snapshot:
        current, now, loads = self._graphs.get(graph), time.monotonic(), self._loads_in_process
        if not current or now - current.checked > FRESH_SECONDS or current.loads_seen != loads:
            head = read_head(self.gateway, graph)
            if current and current.snapshot.head == head:
                current.checked, current.loads_seen = now, loads
            else:
                if current:
                    self._cache.forget(_owners(current.snapshot.head) - _owners(head))
                current = _Current(Snapshot(self.gateway, self._cache, graph, head), now, loads)
                if head and self._cache.capacity:
                    self._graphs[graph] = current
                else:
                    self._graphs.pop(graph, None)
        if next(current.questions) == QUESTIONS_BEFORE_FILLING:
            filler = threading.Thread(target=self._fill, args=[current.snapshot], daemon=True)
            self._fillers = [pair for pair in self._fillers if pair[1].is_alive()]
            self._fillers.append((os.getpid(), filler))
            filler.start()
        return current.snapshot

    def _fill(self, snapshot: Snapshot) -> None:
        with suppress(SuchlikeError):  # questions fetch what they need, and report what fails
            for table in snapshot.tables():
                table.fill_cache(self._closing)


def _owners(head: Head | None) -> set[int]:
    return {head.build, *head.loads} if head else set()


def _may_be_from_a_sweep(error: Exception) -> bool:
    """What is deleted under a question is missed as a block, as a node, or as a property."""
    if isinstance(error, UnavailableError):
        return not error.details.get("unreachable")
    return not isinstance(error, SuchlikeError)
