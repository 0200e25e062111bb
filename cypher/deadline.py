"""Giving up on a call that blocks.

Neo4j enforces a query's time limit itself, which a frozen server cannot do, and its driver has no
limit of its own. So the call runs in another thread, which can be left behind.
"""

import os
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")
Reply = SimpleQueue[tuple[Any, Exception | None]]  # a `Future` would add a tenth to a quick query
Inbox = SimpleQueue[tuple[Callable[[], Any], Reply]]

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
    reply: SimpleQueue[tuple[Outcome, Exception | None]] = SimpleQueue()
    inbox.put((call, reply))
    try:
        outcome, error = reply.get(timeout=seconds)
    except Empty:
        raise TimeoutError from None
    if error:
        raise error
    return outcome


def _serve(inbox: Inbox) -> None:
    while True:
        _run(*inbox.get())
        _idle_threads.append(inbox)


def _run(call: Callable[[], Any], reply: Reply) -> None:
    try:
        reply.put((call(), None))
    except Exception as error:
        reply.put((None, error))
