"""How long jobs report what they are doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Progress:
    """Reports nothing; the command line overrides it to draw bars."""

    @contextmanager
    def stage(self, label: str, total: float | None = None) -> Iterator[Advance]:
        """One step of a job. The function it yields takes the amount just finished."""
        yield lambda amount: None


SILENT = Progress()
