"""What every kind of table is read into."""

import datetime
import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, islice
from typing import Any, NamedTuple

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError
from suchlike.loaders.readers.json_lines import Fraction

BLOCK_ROWS = 20_000
PRINTED_NUMBERS = 32  # a longer list of them is no list that anyone would split

_INVISIBLE = "\ufeff\u200b"


class Nested(str):
    """The printed form of a cell that holds a dict or the like, and so is no name or text."""


class Floats(Nested):
    """A cell that holds a list of fractions, such as an embedding."""

    numbers: Sequence[Any]


# A float is what the source itself holds as a number, and a tuple what it holds as a list.
Cell = str | float | tuple[str, ...]
Row = Sequence[Cell]


class RowBlock(NamedTuple):
    """Consecutive rows, and the number by which the user knows each."""

    numbers: Sequence[int]
    rows: Sequence[Row]


@dataclass
class Sheet:
    """One grid of cells."""

    name: str
    blocks: Iterator[RowBlock]
    separator: str | None = None  # only text files have one
    title: str | None = None  # only a workbook's sheets have one
    first_row_is_header: bool = False
    blanks_may_be_errors: bool = False
    is_hidden: bool = False

    def row_name(self, number: int) -> str:
        return f"{'line' if self.separator else 'row'} {number}"

    def place(self, number: int) -> str:
        return f"{self.name}, {self.row_name(number)}"

    def error(self, number: int, cause: str) -> BadFileError:
        return BadFileError(f"{self.place(number)}: {cause}", line=number)

    def texts(self, cells: Iterable[Cell]) -> list[str]:
        """Return cells as text, without the spaces and invisible marks around them."""
        as_text: Callable[..., str] = str.strip if self.separator else cell_text
        texts = list(map(as_text, cells))
        joined = "".join(texts)
        if any(mark in joined for mark in _INVISIBLE):
            return [text.strip(_INVISIBLE).strip() for text in texts]
        return texts


@dataclass(frozen=True)
class Hints:
    """What the user says of a table that does not explain itself."""

    header_row: int | None = None  # 0 if there is no header
    sheet: str | None = None
    decimal: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InvalidRequestError('The decimal mark is "." or ",".', parameter="decimal")
        if self.header_row is not None and self.header_row < 0:
            raise InvalidRequestError(
                "The header's row is 1 or more, or 0 if there is none.", parameter="header_row"
            )


NO_HINTS = Hints()


@dataclass
class TableInput:
    """Rows that have yet to be read."""

    name: str
    sheets: Callable[[bool], Iterable[Sheet]]  # is told whether cells may hold running text
    hints: Hints = NO_HINTS
    columns: Sequence[str] | None = None  # the field that the user says each column holds
    in_field_order: bool = False  # whether rows with no header need no `columns`


def to_cell(value: object) -> Cell:
    """Return the cell for a value from a workbook or a program. A missing one is empty.

    >>> to_cell(["tool", None, 7]), to_cell(float("nan")), to_cell(True)
    (('tool', '7'), '', 'TRUE')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | numbers.Integral):  # the first is much quicker to tell
        return str(value)
    if isinstance(value, float | numbers.Real | Decimal):
        return "" if math.isnan(value) else float(value)
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        return f"{cell_text(round(value.total_seconds() / 60, 4))} min"
    if isinstance(value, Mapping | bytes):
        return Nested(value)
    if isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0:
        return _list_cell(list(value))  # type: ignore[call-overload]
    return str(value)


def _list_cell(items: list[Any]) -> Cell:
    """A list of objects stands for their names, as in [{"id": 18, "name": "Drama"}]."""
    if any(map(_is_fraction, items)):
        floats = Floats(
            f"[{', '.join(map(str, items))}]" if len(items) <= PRINTED_NUMBERS else "[…]"
        )
        floats.numbers = items
        return floats
    cells = [to_cell(it.get("name", it) if isinstance(it, Mapping) else it) for it in items]
    if any(isinstance(cell, Nested | tuple) for cell in cells):
        return Nested(items)
    return tuple(filled(cells))


def _is_fraction(item: object) -> bool:
    if isinstance(item, int) or not isinstance(item, numbers.Real):
        return isinstance(item, Fraction)
    return float(item) % 1 > 0


def cell_text(cell: Cell) -> str:
    """A cell as a spreadsheet shows it, without padding. A list has an item on each line.

    >>> cell_text(7.0), cell_text(0.5), cell_text(" 007 ")
    ('7', '0.5', '007')
    """
    if isinstance(cell, str):
        return cell.strip()
    return "\n".join(cell) if isinstance(cell, tuple) else str(cell).removesuffix(".0")


def filled(row: Row) -> list[str]:
    return [text for text in map(cell_text, row) if text]


def check_width(name: str, columns: int) -> None:
    if columns > limits.TABLE_COLUMNS:
        raise LimitError(
            f"{name} has more than {limits.TABLE_COLUMNS:,} columns. Save those that matter alone."
        )


def in_blocks(rows: Iterable[Iterable[object]], first: int = 1) -> Iterator[RowBlock]:
    cells = (tuple(map(to_cell, row)) for row in rows)
    for start in count(first, BLOCK_ROWS):
        if not (block := list(islice(cells, BLOCK_ROWS))):
            return
        yield RowBlock(range(start, start + len(block)), block)


def quoted(text: str) -> str:
    """A user's text, short and safe enough for a message."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def quoted_row(row: Row) -> str:
    return quoted(", ".join(filled(row)))


def listed(texts: Sequence[str], most: int = 30) -> str:
    """Return texts in quotes for a message, cut short after `most`.

    >>> listed(["a", "b", "c"], most=2)
    '"a", "b" and 1 more'
    """
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more
