"""The graphs of one database: which version of each to read, and when to start a question again."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

from suchlike.core import limits
from suchlike.core.errors import OlderFormatError, SuchlikeError, UnavailableError, UnknownNameError
from suchlike.core.progress import SILENT, Progress
from suchlike.cypher.gateway import Gateway
from suchlike.graph.announcements import announce_change, last_change
from suchlike.graph.snapshot import Snapshot
from suchlike.index.blocks import BlockCache
from suchlike.index.features import BYTES
from suchlike.index.version import Version, read_version
from suchlike.questions.question import Question, Result
from suchlike.results.stale import MayBeStale, stale_remarks
from suchlike.store.editing import GraphMovedError

Answer = TypeVar("Answer")

FRESH_SECONDS = 0.5  # how long a change that was made on another machine can go unnoticed
QUESTIONS_BEFORE_FILLING = 3
ATTEMPTS = 10
ONE_QUESTION_BYTES = 8 * 2**20  # without a cache, a question keeps its own blocks until it ends
# No question reads these tables, or only once for a version.
NEVER_FILLED = ("ledger", "profiles", "base_profiles")


@dataclass
class _Current:
    snapshot: Snapshot
    checked: float
    change_seen: object
    questions: Iterator[int] = field(default_factory=lambda: count(1))


class Database:
    """Shared by every thread and graph of one connection."""

    def __init__(self, gateway: Gateway, cache_bytes: int, progress: Progress = SILENT) -> None:
        self.gateway = gateway
        self._progress = progress
        self._cache = BlockCache(gateway, cache_bytes)
        self._graphs: dict[str, _Current] = {}
        self._editing = threading.Lock()  # edits that take turns need not be made twice
        self._closing = threading.Event()
        self._fillers: list[tuple[int, threading.Thread]] = []

    def answer(self, graph: str, question: Question[Result], arguments: dict[str, Any]) -> Result:
        run = self._edit if question.writes else self.read
        return run(graph, lambda snapshot: _answer(snapshot, question, arguments))

    def read(self, graph: str, question: Callable[[Snapshot], Answer]) -> Answer:
        """The question's answer, wholly from one version of the graph."""
        for _ in range(ATTEMPTS):
            snapshot = self._snapshot(graph)
            try:
                answer = question(snapshot)
            except Exception as error:
                if not (snapshot.version and _may_be_from_a_sweep(error)) or self._is_live(
                    snapshot
                ):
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

    def _edit(self, graph: str, edit: Callable[[Snapshot], Answer]) -> Answer:
        """Make an edit of the newest version, and make it again if another change comes first."""
        deadline = time.monotonic() + limits.EDIT_SECONDS
        while (patience := deadline - time.monotonic()) > 0:
            try:
                with self._editing:
                    self._distrust(graph)
                    answer = self.read(graph, edit)
            except GraphMovedError as moved:
                if read_version(self.gateway, graph, moved.version) is moved.version:
                    from suchlike.store.change import wait_for_loads

                    wait_for_loads(self.gateway, graph, self._progress, patience)
            else:
                announce_change()
                return answer
        raise UnavailableError(f'The graph "{graph}" is changing too often to be edited.')

    def _is_live(self, snapshot: Snapshot) -> bool:
        if self._read_version(snapshot.name, snapshot.version) is snapshot.version:
            return True
        self._distrust(snapshot.name)
        return False

    def _distrust(self, graph: str) -> None:
        if current := self._graphs.get(graph):
            current.checked = -FRESH_SECONDS

    def _read_version(self, graph: str, known: Version | None) -> Version | None:
        try:
            return read_version(self.gateway, graph, known)
        except OlderFormatError as refusal:
            from suchlike.store.migration import migrate

            migrate(self.gateway, graph, self._progress, refusal)
        return read_version(self.gateway, graph)

    def _snapshot(self, graph: str) -> Snapshot:
        current, now, change = self._graphs.get(graph), time.monotonic(), last_change()
        if not current or now - current.checked > FRESH_SECONDS or current.change_seen != change:
            known = current.snapshot.version if current else None
            version = self._read_version(graph, known)
            if current and version is known:
                current.checked, current.change_seen = now, change
            else:
                if known:
                    self._cache.forget(known.owners - (version.owners if version else set()))
                if not (version and self._cache.capacity):
                    self._graphs.pop(graph, None)
                    return Snapshot(BlockCache(self.gateway, ONE_QUESTION_BYTES), graph, version)
                current = _Current(Snapshot(self._cache, graph, version), now, change)
                self._graphs[graph] = current
        if next(current.questions) == QUESTIONS_BEFORE_FILLING:
            filler = threading.Thread(target=self._fill, args=[current.snapshot.live], daemon=True)
            self._fillers = [pair for pair in self._fillers if pair[1].is_alive()]
            self._fillers.append((os.getpid(), filler))
            filler.start()
        return current.snapshot

    def _fill(self, version: Version) -> None:
        with suppress(SuchlikeError):  # questions fetch what they need, and report what fails
            for pack in version.packs:
                for table in pack.tables:
                    if not (table.startswith(NEVER_FILLED) or table.endswith(BYTES)):
                        self._cache.fill(pack, table, self._closing)


def _answer(graph: Snapshot, question: Question[Result], arguments: dict[str, Any]) -> Result:
    """Answer a question, and say so if the graph is older than the user's files."""
    try:
        answer = question.answer(graph, **arguments)
    except UnknownNameError as error:
        for remark in stale_remarks(graph.staleness.now()):
            error.add_sentence(remark)
        raise
    if isinstance(answer, MayBeStale) and not answer.stale:
        answer.stale = graph.staleness.recent()
    return answer


def _may_be_from_a_sweep(error: Exception) -> bool:
    """What is deleted under a question is missed as a block, as a node, or as a property."""
    if isinstance(error, UnavailableError):
        return not error.details.get("unreachable")
    return not isinstance(error, SuchlikeError | GraphMovedError)
