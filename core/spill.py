"""The folder into which a load spills. A killed load's folder is deleted by the next load."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = "suchlike-spill-"
IN_USE = "in-use"


@contextmanager
def spill_folder() -> Iterator[Path]:
    for marker in Path(tempfile.gettempdir()).glob(f"{PREFIX}*/{IN_USE}"):
        # The system frees the lock of a process that dies. Another user's folder is an OSError.
        with suppress(OSError):
            with _lock(marker.parent).acquire(blocking=False):
                pass
            shutil.rmtree(marker.parent)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as name,
        _lock(Path(name)),
    ):
        (Path(name) / IN_USE).touch()
        yield Path(name)


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "lock")
