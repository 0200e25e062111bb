"""Checking the rows of a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from suchlike.core import limits
from suchlike.core.errors import LimitError
from suchlike.loaders.tables.headers import Placement, label
from suchlike.loaders.tables.numerals import NumberReader
from suchlike.loaders.tables.table import (
    Block,
    Cell,
    Field,
    Row,
    Sheet,
    cell_text,
    filled,
    quoted,
)

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = "\ufeff\u200b"


class _Fault(NamedTuple):
    row: int  # within the block
    cause: str
    is_limit: bool = False


class BlockReader:
    """Checks whole columns at once, and looks at single rows only where something is odd."""

    def __init__(self, sheet: Sheet, layout: Placement, fields: Sequence[Field]) -> None:
        self.had_blank_count = False
        self._sheet, self._layout, self._fields = sheet, layout, fields
        self._numbers = {f: NumberReader(f, sheet.separator) for f in fields if f.kind != "name"}
        self._titles = self._labels(layout.header)
        self._key = layout.positions[fields[0]]  # a column of names, by which to spot odd rows
        self._key_title = "".join(filled(layout.header[self._key : self._key + 1])).lower()

    def read(self, block: Block) -> dict[str, Any] | None:
        """The block's columns by field name, or None if it has no data."""
        faults: list[_Fault] = []
        if not self._is_tidy(block):
            block = self._tidy(block, faults)
        batch: dict[str, Any] = {}
        for field in self._fields:
            if field in self._layout.positions:
                cells = list(map(itemgetter(self._layout.positions[field]), block.rows))
                read = self._names if field.kind == "name" else self._values
                batch[field.name] = read(field, cells, faults)
            else:
                batch[field.name] = np.ones(len(block.rows))
        if faults:
            fault = min(faults, key=lambda fault: fault.row)
            error = self._sheet.error(block.numbers[fault.row], fault.cause)
            raise LimitError(error.message, **error.details) if fault.is_limit else error
        return batch if block.rows else None

    def _texts(self, cells: Iterable[Any]) -> list[str]:
        """Cells as text, without the spaces and invisible marks around them."""
        texts = list(map(str.strip if self._sheet.separator else cell_text, cells))
        joined = "".join(texts)
        if any(mark in joined for mark in _INVISIBLE):
            return [text.strip(_INVISIBLE).strip() for text in texts]
        return texts

    def _labels(self, row: Row) -> list[str]:
        return [
            label(cell_text(row[at])) for at in self._layout.positions.values() if at < len(row)
        ]

    def _is_tidy(self, block: Block) -> bool:
        if set(map(len, block.rows)) != {self._layout.width}:
            return False
        keys = self._texts(map(itemgetter(self._key), block.rows))
        return all(keys) and not (self._key_title and self._key_title in map(str.lower, keys))

    def _tidy(self, block: Block, faults: list[_Fault]) -> Block:
        """The block without empty rows and repeated headers, with all rows of one width."""
        width = self._layout.width
        even = [row if len(row) == width else [*row, *[""] * width][:width] for row in block.rows]
        numbers: list[int] = []
        rows: list[Row] = []
        keys = self._texts(map(itemgetter(self._key), even))
        for number, typed, row, key in zip(*block, even, keys, strict=True):
            if len(typed) > width and (extra := filled(typed[width:])):
                faults.append(_Fault(len(rows), self._too_wide(extra[0])))
            elif not (key or any(self._texts(row))) or (
                key and key.lower() == self._key_title and self._labels(row) == self._titles
            ):
                continue
            numbers.append(number)
            rows.append(row)
        return Block(numbers, rows)

    def _too_wide(self, extra: str) -> str:
        source = "the header has" if self._layout.header else "were named"
        advice = "Give each column a name, or - in --columns to skip it."
        if self._sheet.separator not in (None, "\t"):
            advice = f'Put quotes around a cell that has "{self._sheet.separator}" in it. {advice}'
        return f"there are more cells than {source}, from {quoted(extra)} on. {advice}"

    def _names(self, field: Field, cells: list[Cell], faults: list[_Fault]) -> Any:
        names = self._texts(cells)
        longest = max(map(len, names), default=0)
        if not all(names) or longest > limits.NAME_CHARACTERS or not "".join(names).isprintable():
            faults += islice(_name_faults(field, names), 1)
        return names

    def _values(self, field: Field, cells: list[Cell], faults: list[_Fault]) -> Any:
        values, causes = self._numbers[field].read(cells)
        for blank in [cell for cell in causes if not cell_text(cell)]:
            if self._sheet.blanks_may_be_errors:
                causes[blank] = "is missing, or is a formula with no result."
            elif field.kind == "count":
                values[blank], self.had_blank_count = 1, True
                del causes[blank]
            else:
                causes[blank] = "is missing."
        if not causes:
            return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))
        row, cell = next((row, cell) for row, cell in enumerate(cells) if cell in causes)
        shown = f"{quoted(text)} " if (text := cell_text(cell)) else ""
        faults.append(_Fault(row, f"the {field.name} {shown}{causes[cell]}"))
        return None


def _name_faults(field: Field, names: list[str]) -> Iterator[_Fault]:
    for row, name in enumerate(names):
        if not name:
            yield _Fault(row, f"the {field.name} is missing.")
        elif len(name) > limits.NAME_CHARACTERS:
            cause = f"is longer than {limits.NAME_CHARACTERS:,} characters."
            yield _Fault(row, f"the {field.name} {quoted(name)} {cause}", is_limit=True)
        elif control := _CONTROL.search(name):
            cause = "has a control character. Remove it."
            if control[0] in "\r\n":
                cause = "has a line break. Remove it, or look for a quote that is not closed."
            yield _Fault(row, f"the {field.name} {quoted(name)} {cause}")
