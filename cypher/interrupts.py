"""Keeping Ctrl-C out of Neo4j's driver.

An interrupt in mid-message leaves a connection half read. The driver then waits on it for ever, or
raises an error of its own in place of the interrupt.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferring_interrupts() -> Iterator[None]:
    """Hold a Ctrl-C back until the block ends. A second one takes effect at once."""
    usual = signal.getsignal(signal.SIGINT)
    # Python handles signals in the main thread alone.
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return

    pressed = False

    def remember(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, remember)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)
