"""Giving up on a call that blocks.

Neo4j enforces a query's time limit itself, which a frozen server cannot do, and its driver has no
limit of its own. So the call runs in another thread, which can be left behind.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")
Inbox = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]

_idle_threads: list[Inbox] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle_threads.clear)


def within(seconds: float, call: Callable[[], Outcome]) -> Outcome:
    """What the call returns or raises, or else `TimeoutError`."""
    try:
        inbox = _idle_threads.pop()
    except IndexError:
        inbox = SimpleQueue()
        # Unlike an executor's, a daemon thread that is stuck does not keep the program alive.
        threading.Thread(target=_serve, args=[inbox], daemon=True).start()
    outcome: Future[Outcome] = Future()
    inbox.put((call, outcome))
    return outcome.result(seconds)


def _serve(inbox: Inbox) -> None:
    while True:
        _run(*inbox.get())
        _idle_threads.append(inbox)


def _run(call: Callable[[], Outcome], outcome: Future[Outcome]) -> None:
    try:
        outcome.set_result(call())
    except Exception as error:
        outcome.set_exception(error)
