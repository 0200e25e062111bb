"""The columns that a reader wants from a table, checked, a batch at a time."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from operator import itemgetter
from typing import Any

import numpy as np

from suchlike.cypher import limits
from suchlike.cypher.errors import BadFileError, LimitError
from suchlike.loaders.tables.headers import Layout, choose_layout, find_header, label
from suchlike.loaders.tables.numerals import NumberReader
from suchlike.loaders.tables.table import (
    Block,
    Cell,
    Field,
    Row,
    Sheet,
    Table,
    cell_text,
    filled,
    quoted,
)

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = "\ufeff\u200b"


def read_columns(table: Table, fields: Sequence[Field]) -> Iterator[dict[str, Any]]:
    """Batches by field name: a list of text for a name, an array of floats for a number.

    >>> from suchlike.loaders.tables import rows_table
    >>> table = rows_table([{"Score": "-0,5", "Word": " cat "}])
    >>> list(read_columns(table, [Field("word"), Field("score", kind="score")]))
    [{'word': ['cat'], 'score': array([-0.5])}]
    """
    sheet, head, header = _choose_sheet(table, fields)
    layout = choose_layout(table, sheet, head, fields, header)
    if unused := _unused_titles(layout, fields):
        table.notes.append(f"{sheet.name}: these columns were not read: {unused}.")
    reader = _BlockReader(sheet, layout, fields)
    first = Block(head.numbers[layout.start :], head.rows[layout.start :])
    is_empty = True
    for block in chain([first], sheet.blocks):
        if batch := reader.read(block):
            is_empty = False
            yield batch
    if is_empty:
        raise BadFileError(f"{sheet.name} has a header but no rows.")


def _choose_sheet(table: Table, fields: Sequence[Field]) -> tuple[Sheet, Block, Layout | None]:
    sheets = []
    for sheet in table.sheets():
        if head := next((block for block in sheet.blocks if any(map(filled, block.rows))), None):
            sheets.append((sheet, head, find_header(sheet, head, fields)))
    if not sheets:
        raise BadFileError(f"{table.name} is empty.")
    chosen = [found for found in sheets if found[2]] or sheets
    if len(chosen) > 1:
        titles = ", ".join(sheet.name.removeprefix(f"{table.name}, ") for sheet, _, _ in chosen)
        raise BadFileError(
            f"{table.name} has several sheets that could be the table: {titles}. Save the right "
            f"one alone, or give only it the header {', '.join(field.name for field in fields)}."
        )
    if len(sheets) > 1:
        table.notes.append(f"{chosen[0][0].name} was read; no other sheet has the header.")
    return chosen[0]


def _unused_titles(layout: Layout, fields: Sequence[Field]) -> str:
    """Worth telling only when one of them may be the count under another name."""
    if len(layout.positions) == len(fields):
        return ""
    used = layout.positions.values()
    rest = [cell for index, cell in enumerate(layout.header) if index not in used]
    return ", ".join(map(quoted, filled(rest)[:10]))


class _BlockReader:
    """Checks whole columns at once, and looks at single rows only where something is odd."""

    def __init__(self, sheet: Sheet, layout: Layout, fields: Sequence[Field]) -> None:
        self.sheet, self.layout, self.fields = sheet, layout, fields
        self.numbers = {f: NumberReader(f, sheet.separator) for f in fields if f.kind != "name"}
        self.titles = self._labels(layout.header) if layout.header else None

    def read(self, block: Block) -> dict[str, Any] | None:
        if set(map(len, block.rows)) != {self.layout.width}:
            block = self._tidy(block)
        batch = self._batch(block)
        if isinstance(batch, Exception) or self._may_repeat_header(batch):
            block = self._tidy(block)
            batch = self._batch(block)
        if isinstance(batch, Exception):
            raise batch
        return batch if block.rows else None

    def _labels(self, row: Row) -> list[str]:
        cells = [*row, *[""] * self.layout.width]
        return [label(cell_text(cells[index])) for index in self.layout.positions.values()]

    def _may_repeat_header(self, batch: dict[str, Any]) -> bool:
        field, index = next(
            item for item in self.layout.positions.items() if item[0].kind == "name"
        )
        title = "".join(map(cell_text, self.layout.header[index : index + 1]))
        return bool(title) and title.lower() in map(str.lower, batch[field.name])

    def _tidy(self, block: Block) -> Block:
        """The block without empty rows and repeated headers, with every row as wide as the rest."""
        width, first = self.layout.width, next(iter(self.layout.positions.values()))
        title = "".join(map(cell_text, self.layout.header[first : first + 1])).lower()
        rows, kept = [], []
        for number, row in zip(*block, strict=True):
            if len(row) > width and (extra := filled(row[width:])):
                raise self.sheet.error(number, self._too_wide(extra[0]))
            row = row if len(row) == width else [*row, *[""] * width][:width]
            name = cell_text(row[first]).strip(_INVISIBLE)
            repeats = name.lower() == title and self._labels(row) == self.titles
            kept.append(not repeats and bool(name or filled(row)))
            rows.append(row)
        return Block(list(compress(block.numbers, kept)), list(compress(rows, kept)))

    def _too_wide(self, extra: str) -> str:
        source = "the header has" if self.layout.header else "were named"
        advice = "Give each column a name, or - in --columns to skip it."
        if self.sheet.separator not in (None, "\t"):
            advice = f'Put quotes around a cell that has "{self.sheet.separator}" in it. {advice}'
        return f"there are more cells than {source}, from {quoted(extra)} on. {advice}"

    def _batch(self, block: Block) -> dict[str, Any] | Exception:
        """The block's columns, or the error for its first bad row."""
        batch: dict[str, Any] = {}
        faults: list[tuple[int, str, bool]] = []
        for field in self.fields:
            if field not in self.layout.positions:
                batch[field.name] = np.ones(len(block.rows))
                continue
            cells = list(map(itemgetter(self.layout.positions[field]), block.rows))
            read = self._names if field.kind == "name" else self._values
            batch[field.name], fault = read(field, cells)
            faults += fault
        if not faults:
            return batch
        index, cause, is_limit = min(faults, key=itemgetter(0))
        error = self.sheet.error(block.numbers[index], cause)
        return LimitError(error.message, **error.details) if is_limit else error

    def _names(self, field: Field, cells: list[Any]) -> tuple[Any, list[tuple[int, str, bool]]]:
        names = list(map(str.strip if self.sheet.separator else cell_text, cells))
        longest = max(map(len, names), default=0)
        if all(names) and longest <= limits.NAME_CHARACTERS and "".join(names).isprintable():
            return names, []
        names = [name.strip(_INVISIBLE).strip() for name in names]
        for index, name in enumerate(names):
            if not name:
                return names, [(index, f"the {field.name} is missing.", False)]
            if len(name) > limits.NAME_CHARACTERS:
                cause = f"is longer than {limits.NAME_CHARACTERS:,} characters."
                return names, [(index, f"the {field.name} {quoted(name)} {cause}", True)]
            if control := _CONTROL.search(name):
                cause = "has a control character. Remove it."
                if control[0] in "\r\n":
                    cause = "has a line break. Remove it, or look for a quote that is not closed."
                return names, [(index, f"the {field.name} {quoted(name)} {cause}", False)]
        return names, []

    def _values(self, field: Field, cells: list[Cell]) -> tuple[Any, list[tuple[int, str, bool]]]:
        values, causes = self.numbers[field].read(cells)
        if field.kind == "count" and not self.sheet.blanks_may_be_errors:
            for blank in [cell for cell in causes if not cell_text(cell)]:
                values[blank] = 1
                del causes[blank]
        if not causes:
            return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells)), []
        index, cell = next((index, cell) for index, cell in enumerate(cells) if cell in causes)
        cause = f"{quoted(cell_text(cell))} {causes[cell]}"
        if not cell_text(cell):
            doubt = ", or is a formula with no result" * self.sheet.blanks_may_be_errors
            cause = f"is missing{doubt}."
        return None, [(index, f"the {field.name} {cause}", False)]
