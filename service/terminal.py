"""Notes and progress on standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from suchlike.core.progress import Advance, Progress
from suchlike.display import printable

QUIET_SECONDS = 2


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


class TerminalProgress(Progress):
    """A bar in a terminal. Elsewhere, a line for each stage that takes a while."""

    @contextmanager
    def stage(self, label: str, total: float | None = None) -> Iterator[Advance]:
        label = printable(label)
        if not (sys.stderr and sys.stderr.isatty()):
            line = threading.Timer(QUIET_SECONDS, note, [f"{label}..."])
            line.start()
            try:
                yield lambda amount: None
            finally:
                line.cancel()
            return

        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        ) as bars:
            task = bars.add_task(label, total=total)
            yield lambda amount: bars.advance(task, amount)
