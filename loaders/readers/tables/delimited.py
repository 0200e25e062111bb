"""Text with a separator between its cells.

`csv` alone cannot read it all: Probase has quote marks but no quoting, Excel's tab-separated
files do quote, and `fill` needs each cell as it was typed.
"""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.loaders.readers.files import CHUNK_BYTES, read_lines, uncompressed
from suchlike.loaders.readers.tables.table import BLOCK_ROWS, Row, RowBlock

SEPARATORS = "\t|;,"  # the least likely inside a name first
LINE_ENDS = "\r\n"
PROSE_SEPARATORS = 8  # lines of prose may well have fewer commas each, and all as many

_DECLARATION = re.compile(r'"?sep=([^\w"\r\n])"?[\s,;]*', re.IGNORECASE)
_INSIDE_QUOTES = r'(?:[^"]++|"")*+'
_QUOTED = re.compile(rf' *+"({_INSIDE_QUOTES})" *+')
_STAYS_OPEN = re.compile(_INSIDE_QUOTES)
_QUOTED_CELL = re.compile(
    rf'(?<![^{SEPARATORS}\r\n]) *+"{_INSIDE_QUOTES}"(?= *+(?:[{SEPARATORS}\r\n]|$))'
)
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$|^$')


class TypedRow(NamedTuple):
    """One row exactly as it was typed."""

    line: int
    cells: list[str]
    end: str


class DelimitedFile:
    """A file's dialect, and one pass over its rows."""

    def __init__(self, path: Path, encoding: str, has_prose: bool = False) -> None:
        self.name = path.name
        self._has_prose = has_prose
        self._source = read_lines(path, encoding)
        self._ahead: deque[str] = deque()
        self._done = 0
        sample = self._peek()
        declared = _DECLARATION.fullmatch(sample[0]) if sample else None
        self.declaration = self._take(1)[0] if declared else ""
        text = "".join(self._ahead)
        # Each quoted cell shrinks to one quote mark, which hides the separators in it.
        lines = [line for line in _QUOTED_CELL.sub('"', text).splitlines() if line.strip()]
        usual = "\t" if uncompressed(path).suffix.lower() in (".tsv", ".tab") else ","
        self.separator = declared[1] if declared else _find_separator(lines) or usual
        counts = Counter(line.count(self.separator) for line in lines)
        self._separators_in_row = max(counts, key=lambda n: (counts[n], n), default=0)
        with_quotes = sum('"' in map(str.strip, line.split(self.separator)) for line in lines)
        self.quotes_all = 2 * with_quotes > len(lines)
        between = re.escape(self.separator)
        self._cell = re.compile(
            rf'(?P<quoted> *+"{_INSIDE_QUOTES}" *+(?={between}|\Z))'
            rf'|(?P<open> *+"{_INSIDE_QUOTES}\Z)|[^{between}]*+'
        )

    def blocks(self) -> Iterator[RowBlock]:
        while lines := self._peek():
            first = self._done + 1
            if rows := self._simple_rows(lines):
                self._ahead.clear()
                self._done += len(lines)
                yield RowBlock(range(first, self._done + 1), rows)
                continue
            records = []
            while self._done + 1 < first + len(lines):
                records.append(self._record())
            values = [list(map(self.value, record.cells)) for record in records]
            yield RowBlock([record.line for record in records], values)

    def records(self) -> Iterator[TypedRow]:
        while self._ahead or self._peek():
            yield self._record()

    def value(self, cell: str) -> str:
        """The text that a typed cell stands for."""
        match = _QUOTED.fullmatch(cell)
        if not match:
            return cell
        if self.separator == "\t" and not (self.quotes_all or _NEEDS_QUOTES.search(match[1])):
            return cell  # no program would have added these quote marks
        return match[1].replace('""', '"')

    def typed(self, value: str) -> str:
        """The cell that stands for some text."""
        special = '"\t' if self.separator == "\t" else f'"{SEPARATORS}{self.separator}'
        if self.quotes_all or any(mark in value for mark in special):
            return '"' + value.replace('"', '""') + '"'
        return value

    def _peek(self) -> list[str]:
        """The next block's lines, which stay unread."""
        size = 0
        while len(self._ahead) < BLOCK_ROWS and size < 4 * CHUNK_BYTES:
            if not (lines := list(islice(self._source, 20))):
                break
            self._ahead.extend(lines)
            size += len("".join(lines))
        return list(self._ahead)

    def _take(self, count: int) -> list[str]:
        self._done += count
        return [self._ahead.popleft() for _ in range(count)]

    def _simple_rows(self, lines: list[str]) -> Sequence[Row] | None:
        """The rows, at C speed, if each line is one and its quoting leaves no doubt."""
        if '"' not in "".join(lines):
            # The garbage collector soon stops looking at tuples of text, and never at lists.
            return [tuple(line.rstrip(LINE_ENDS).split(self.separator)) for line in lines]
        if self.separator == "\t" and not self.quotes_all:
            return None
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
            if len(rows := list(reader)) == len(lines):
                return rows
        return None

    def _record(self) -> TypedRow:
        number, line = self._done + 1, self._take(1)[0]
        text = line.rstrip(LINE_ENDS)
        plain = TypedRow(number, text.split(self.separator), line[len(text) :])
        if '"' not in text:
            return plain
        if record := self._quoted_record(number, line):
            is_whole = len(plain.cells) == self._separators_in_row + 1 > len(record.cells)
            return plain if is_whole and self.separator == "\t" else record
        if self.separator == "\t":
            return plain
        raise BadFileError(
            f"{self.name}, line {number}: a quote opens here and is not closed in this row. "
            'Close it, or write a quote mark that belongs to a name twice, as in """Tis".',
            line=number,
        )

    def _quoted_record(self, number: int, line: str) -> TypedRow | None:
        """The row that starts with `line`; None if a quote would swallow the rows below."""
        cells: list[str] = []
        below: list[str] = []
        following = self._lines_ahead()
        text, start, was_open = line.rstrip(LINE_ENDS), 0, False
        while match := self._cell.match(text, start):
            if match.lastgroup == "open":
                more = _until_closed(following)
                if not more:
                    return None
                below += more
                line = "".join([line[start:], *more])
                text, start, was_open = line.rstrip(LINE_ENDS), 0, True
                continue
            if was_open and match.lastgroup != "quoted":
                return None
            cells.append(match[0])
            start, was_open = match.end() + 1, False
            if start > len(text):
                break
        if below and self._look_like_rows(self.separator.join(cells).splitlines()[0], below):
            return None
        self._take(len(below))
        return TypedRow(number, cells, line[len(text) :])

    def _look_like_rows(self, first: str, below: list[str]) -> bool:
        """Whether the lines of a quoted cell are rather rows between two stray quote marks."""
        if self._has_prose and self._separators_in_row < PROSE_SEPARATORS:
            return False
        whole = sum(0 < self._separators_in_row == row.count(self.separator) for row in below)
        in_first = first.rstrip(f"{self.separator} ").count(self.separator)
        if self._has_prose:
            return whole == len(below) and first.count(self.separator) == self._separators_in_row
        return 2 * whole > len(below) and in_first >= self._separators_in_row

    def _lines_ahead(self) -> Iterator[str]:
        def fresh() -> Iterator[str]:
            for line in self._source:
                self._ahead.append(line)
                yield line

        return chain(self._ahead, fresh())


def _until_closed(lines: Iterator[str]) -> list[str]:
    """The lines up to one that ends an open quote; none if that is too far away."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += len(line)
        if not _STAYS_OPEN.fullmatch(line):
            return taken
        if size > limits.CELL_CHARACTERS:
            break
    return []


def _find_separator(lines: list[str]) -> str | None:
    """The separator on most lines, unless it looks like part of a few names in one column."""
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] and (2 * counts[best] >= len(lines) or best in lines[0]) else None
