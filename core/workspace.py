"""Tables that may outgrow memory: a DuckDB database that spills into a temporary folder."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.core.spill import spill_folder

THREADS = min(os.cpu_count() or 1, 4)  # each needs memory that cannot be spilled
MEMORY_LIMIT = f"{1200 + 200 * THREADS}MB"
BATCH_ROWS = 200_000
NAMES_PER_JOIN = 1_000_000  # a join and a grouping of more names together exhaust the memory

Column = Sequence[Any] | NDArray[Any]
Columns = dict[str, NDArray[Any]]
Parameters = Mapping[str, Any] | None


@dataclass(frozen=True)
class Table:
    """A handle on a table or a view. Put in a query, as in f"FROM {table}", it is its name."""

    work: "Workspace"
    name: str
    is_view: bool = False

    def __str__(self) -> str:
        return self.name

    def __len__(self) -> int:
        return int(self.work.value(f"SELECT count(*) FROM {self}"))

    def append(self, **columns: Column) -> None:
        """Add rows, given as columns: NumPy arrays, or sequences of text."""
        arrays = {
            name: column if isinstance(column, np.ndarray) else np.array(column, dtype=object)
            for name, column in columns.items()
        }
        if arrays and len(next(iter(arrays.values()))):
            self.work.db.register("appended", arrays)
            self.work.db.execute(f"INSERT INTO {self} BY NAME SELECT * FROM appended")
            self.work.db.unregister("appended")

    def insert(self, query: str, parameters: Parameters = None) -> None:
        self.work.db.execute(f"INSERT INTO {self} {query}", parameters)

    def drop(self) -> None:
        """Free its memory before the load ends."""
        self.work.db.execute(f"DROP {'VIEW' if self.is_view else 'TABLE'} IF EXISTS {self}")


class Workspace:
    """Where one job keeps its tables and files, and what it has to tell the user."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.report = Report()
        self.db = duckdb.connect(
            config={
                "memory_limit": MEMORY_LIMIT,
                "threads": THREADS,
                "temp_directory": str(folder / "spill"),
                # In DuckDB 2.0 it takes two columns of one view for the same, in a UNION.
                "disabled_optimizers": "common_subplan",
                "autoinstall_known_extensions": False,
            }
        )
        self.db.execute("SET enable_progress_bar = false")
        self._names = (f"table_{number}" for number in count())

    def empty(self, columns: str) -> Table:
        """A new table with columns such as "entity INTEGER, name VARCHAR"."""
        table = Table(self, next(self._names))
        self.db.execute(f"CREATE TABLE {table} ({columns})")
        return table

    def table(self, query: str, parameters: Parameters = None) -> Table:
        """A query's result, in its order."""
        table = Table(self, next(self._names))
        self.db.execute(f"CREATE TABLE {table} AS {query}", parameters)
        return table

    def view(self, query: str) -> Table:
        """A query that runs each time it is read, and takes no memory."""
        view = Table(self, next(self._names), is_view=True)
        self.db.execute(f"CREATE VIEW {view} AS {query}")
        return view

    def parquet(self, files: Sequence[Path]) -> Table:
        """A view of some Parquet files, end to end."""
        view = Table(self, next(self._names), is_view=True)
        self.db.read_parquet(list(map(str, files))).create_view(view.name)
        return view

    def rows(self, query: str, parameters: Parameters = None) -> list[tuple[Any, ...]]:
        return self.db.execute(query, parameters).fetchall()

    def value(self, query: str, parameters: Parameters = None) -> Any:
        """The one value of a query that gives one row."""
        return self.rows(query, parameters)[0][0]

    def columns(self, query: str) -> Columns:
        """A whole result, which has to fit in memory."""
        return _arrays(self.db.execute(query).fetchnumpy())

    def batches(self, query: str, rows: int = BATCH_ROWS) -> Iterator[Columns]:
        """A query's result in order, as columns of at most `rows` rows.

        The query runs at once, and any one thread may read its batches afterwards.
        """
        table = self.table(query)
        starts, cursor = range(0, len(table), rows), self.db.cursor()

        def scan() -> Iterator[Columns]:
            for start in starts:
                part = f"FROM {table} WHERE rowid >= {start} AND rowid < {start + rows}"
                yield _arrays(cursor.execute(part).fetchnumpy())
            cursor.execute(f"DROP TABLE {table}").close()

        return scan()

    def mapped(self, query: str, function: Callable[[str], str]) -> Table:
        """A table (text, mapped) of the distinct values in a query's one column."""
        table = self.empty("text VARCHAR, mapped VARCHAR")
        for batch in self.batches(f"SELECT DISTINCT text FROM ({query}) AS query(text)"):
            table.append(text=batch["text"], mapped=list(map(function, batch["text"])))
        return table


def _arrays(fetched: Mapping[str, Any]) -> Columns:
    return {name: np.asarray(column) for name, column in fetched.items()}


@contextmanager
def temporary_workspace() -> Iterator[Workspace]:
    """An empty workspace in a folder that is deleted afterwards."""
    try:
        with spill_folder() as folder:
            work = Workspace(folder)
            try:
                yield work
            finally:
                work.db.interrupt()  # after Ctrl-C, closing would wait for the query
                work.db.close()
    except duckdb.OutOfMemoryException as error:  # also when the disk has no room to spill to
        raise BadFileError(
            f"The load ran out of memory, or of room in {tempfile.gettempdir()}: "
            + str(error).partition("\n")[0]
        ) from error
    except (OSError, duckdb.IOException) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise BadFileError(
            f"The spill folder in {tempfile.gettempdir()} could not be used: {cause}. "
            "Make room there, or point TMPDIR at a larger disk."
        ) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # how DuckDB reports Ctrl-C
            raise KeyboardInterrupt from None
        raise
