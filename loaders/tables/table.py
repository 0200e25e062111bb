"""What every kind of table is read into, and what a reader asks of it."""

import datetime
import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count, islice
from typing import Literal, NamedTuple

from suchlike.core.errors import BadFileError

BLOCK_ROWS = 20_000

Cell = str | float  # a float is what the source itself holds as a number
Row = Sequence[Cell]


class Block(NamedTuple):
    """Consecutive rows, and the number by which the user knows each."""

    numbers: Sequence[int]
    rows: Sequence[Row]


@dataclass
class Sheet:
    """One grid of cells."""

    name: str
    blocks: Iterator[Block]
    separator: str | None = None  # only text files have one
    title: str | None = None  # only a workbook's sheets have one
    first_row_is_header: bool = False
    blanks_may_be_errors: bool = False

    def place(self, number: int) -> str:
        return f"{self.name}, {'line' if self.separator else 'row'} {number}"

    def error(self, number: int, cause: str) -> BadFileError:
        return BadFileError(f"{self.place(number)}: {cause}", line=number)


@dataclass
class TableInput:
    """Rows that have yet to be read."""

    name: str
    sheets: Callable[[], Iterable[Sheet]]
    columns: Sequence[str] | None = None  # what the user says each column holds
    in_field_order: bool = False  # whether rows with no header need no `columns`
    notes: list[str] = field(default_factory=list)  # what reading it left out or assumed


class Field(NamedTuple):
    """A column that a reader wants."""

    name: str
    synonyms: tuple[str, ...] = ()
    # A count or a weight is not negative, and is 1 in a table that has no such column.
    kind: Literal["name", "count", "weight", "score"] = "name"

    @property
    def required(self) -> bool:
        return self.kind in ("name", "score")


def to_cell(value: object) -> Cell:
    """A value from a workbook or a program. A missing one is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, numbers.Integral):
        return str(value)
    if isinstance(value, numbers.Real | Decimal):
        return "" if math.isnan(value) else float(value)
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def cell_text(cell: Cell) -> str:
    """A cell as a spreadsheet shows it, without padding.

    >>> cell_text(7.0), cell_text(0.5), cell_text(" 007 ")
    ('7', '0.5', '007')
    """
    return cell.strip() if isinstance(cell, str) else str(cell).removesuffix(".0")


def filled(row: Row) -> list[str]:
    return [text for text in map(cell_text, row) if text]


def in_blocks(rows: Iterable[Iterable[object]], first: int = 1) -> Iterator[Block]:
    cells = ([to_cell(value) for value in row] for row in rows)
    for start in count(first, BLOCK_ROWS):
        if not (block := list(islice(cells, BLOCK_ROWS))):
            return
        yield Block(range(start, start + len(block)), block)


def quoted(text: str) -> str:
    """A user's text, short and safe enough for a message."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
