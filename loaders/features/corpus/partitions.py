"""The text of a corpus, which waits on disk between the passes that workers make over it."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.workers import Result, Shared, Workers
from suchlike.loaders.readers.pages import Numbering

Integers = NDArray[np.int64]
Columns = dict[str, NDArray[Any]]


@dataclass
class Partition:
    """The text and links of a batch of pages. Places are offsets into `text`."""

    text: str  # each page lies between two line breaks
    starts: Integers  # where each page starts
    links: Integers  # a row for each link: page, target, start, end
    # These are the pages' own, end to end.
    literal_spans: Integers  # rows of start, end
    other_links: Integers  # rows of start, end
    headings: Integers  # rows of start, end
    enumerations: Integers  # a row for each item: the number of its enumeration, start, end
    source_lines: Integers  # rows of place, line
    numberings: list[Numbering]
    titles: list[str]  # "" for an untitled page
    descriptions: list[str]
    other_texts: list[str]
    # The entity of each page, once the titles have been resolved.
    pages: Integers = field(default_factory=lambda: np.zeros(0, np.int64))

    def page_at(self, places: Integers) -> Integers:
        """Return the entity of the page in which each place lies."""
        return self.pages[np.searchsorted(self.starts, places, "right") - 1]

    def lines_at(self, places: Integers) -> list[int | None]:
        """Return the line of its file on which each place stands, where the format tells."""
        rows = self.source_lines[:, 0].searchsorted(places, "right") - 1
        since, lines = np.vstack([self.source_lines, [-1, 0]])[rows].T
        page_starts = self.starts[np.searchsorted(self.starts, places, "right") - 1]
        return [line or None for line in np.where(since >= page_starts, lines, 0).tolist()]


@dataclass(frozen=True)
class Partitions:
    """The partitions of a corpus, each in a file. Tables call a partition's number `part`."""

    files: Sequence[Path]
    page_entities: Table  # part, page, entity
    workers: Workers
    progress: Progress

    def __len__(self) -> int:
        return len(self.files)

    def map(
        self, label: str, function: Callable[[Shared, Partition], Result], shared: Shared
    ) -> Iterator[Result]:
        """`function(shared, partition)` for each partition in order, as a step of the progress."""
        return self._run(label, function, shared, (() for _ in self.files))

    def map_with_rows(
        self,
        label: str,
        function: Callable[[Shared, Partition, Columns], Result],
        shared: Shared,
        table: Table,
    ) -> Iterator[Result]:
        """As `map`, but the function also takes the rows of `table` for its partition."""
        rows = ((rows_of(table, part),) for part in range(len(self)))
        return self._run(label, function, shared, rows)

    def _run(
        self,
        label: str,
        function: Callable[..., Result],
        shared: Any,
        arguments: Iterable[tuple[Any, ...]],
    ) -> Iterator[Result]:
        jobs = (
            (file.read_bytes(), rows_of(self.page_entities, part)["entity"], own)
            for part, (file, own) in enumerate(zip(self.files, arguments, strict=True))
        )
        with self.progress.stage(label, len(self)) as advance:
            for result in self.workers.map(_on_partition, (function, shared), jobs):
                yield result
                advance(1)


def rows_of(table: Table, part: int) -> Columns:
    return table.work.columns(f"FROM {table} WHERE part = {part}")


def _on_partition(
    task: tuple[Callable[..., Result], Any], job: tuple[bytes, Integers, tuple[Any, ...]]
) -> Result:
    (function, shared), (pickled, pages, arguments) = task, job
    partition = replace(pickle.loads(pickled), pages=pages.astype(np.int64))
    return function(shared, partition, *arguments)


def append_part(table: Table, part: int, rows: Columns) -> None:
    """Add the rows that one partition gave, with its number."""
    if rows:
        table.append(**rows, part=np.full(len(next(iter(rows.values()))), part))


def columns(names: str, rows: Sequence[tuple[Any, ...]]) -> Columns:
    """Rows as arrays, by name; there are none if there are no rows.

    >>> columns("page name", [(0, "Mars"), (1, None)])
    {'page': array([0, 1]), 'name': array(['Mars', None], dtype=object)}
    """
    return {
        name: np.array(values, object if isinstance(values[0], str | None) else None)
        for name, values in zip(names.split(), zip(*rows, strict=True), strict=False)
    }


def ranges(first: Integers, sizes: Integers) -> Integers:
    """Runs of consecutive numbers, end to end.

    >>> ranges(np.array([5, 9, 0]), np.array([2, 0, 1]))
    array([5, 6, 0])
    """
    numbers: Integers = np.arange(sizes.sum()) + np.repeat(first - sizes.cumsum() + sizes, sizes)
    return numbers
