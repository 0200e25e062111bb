"""The fields that a reader wants from a table, checked, as a table in a workspace."""

import math
from collections.abc import Sequence
from itertools import product
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import SuchlikeError
from suchlike.core.progress import SILENT, Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Column, Table, Workspace
from suchlike.loaders.readers.tables.fields import Field
from suchlike.loaders.readers.tables.headers import Positions, find_fields
from suchlike.loaders.readers.tables.name_cells import checked_names
from suchlike.loaders.readers.tables.numerals import DecimalEvidence, readings
from suchlike.loaders.readers.tables.table import (
    Cell,
    Floats,
    Nested,
    Row,
    RowBlock,
    Sheet,
    TableInput,
    cell_text,
    quoted,
)

LARGEST_NUMBER = 1e30


class ReadFields(NamedTuple):
    sheet: Sheet
    rows: Table  # line, and a column named for each field


def read_fields(
    given: TableInput, fields: Sequence[Field], work: Workspace, progress: Progress = SILENT
) -> ReadFields:
    """Read fields of names, and at most one of numbers. `work.report` says what was read."""
    body, positions = find_fields(given, fields, work.report)
    sheet = body.opened.sheet
    names = [field for field in fields if field.kind == "name"]
    number = next((field for field in fields if field.kind != "name"), None)
    numbers = None
    if number and number in positions:
        title = number.title_in(body.titles.get(positions[number], ""))
        is_count = number.kind == "count" and title not in number.loose_synonyms
        mark = DecimalEvidence(sheet, number.name, given.hints.decimal, is_count)
        numbers = _NumberColumn(sheet, number, mark, work.report)
    # The last row may settle the decimal mark, so each number is kept under both until the end.
    rows = work.empty(
        "line INTEGER, with_point DOUBLE DEFAULT 1, with_comma DOUBLE, "
        + ", ".join(f'"{field.name}" VARCHAR' for field in names)
    )
    with progress.stage(f"Reading {given.name}") as advance:
        for block in body.blocks(work.report):
            if not sheet.separator:
                block = _row_for_each_item(sheet, block, {it: positions[it] for it in names})
            rows.append(**_checked(sheet, block, positions, numbers, work.report))
            advance(len(block.rows))
    kept, dropped = "with_point", "with_comma"
    if numbers and numbers.mark.decide() == ",":
        kept, dropped = dropped, kept
    work.db.execute(f"ALTER TABLE {rows} DROP {dropped}")
    change = f'RENAME {kept} TO "{number.name}"' if number else f"DROP {kept}"
    work.db.execute(f"ALTER TABLE {rows} {change}")
    return ReadFields(sheet, rows)


def _row_for_each_item(sheet: Sheet, block: RowBlock, names: Positions) -> RowBlock:
    """The block with a row for each name in a cell that holds a list of them."""
    kinds = {type(row[at]) for at in names.values() for row in block.rows}
    if not kinds & {tuple, Nested, Floats}:
        return block
    numbers: list[int] = []
    rows: list[Row] = []
    for number, row in zip(*block, strict=True):
        choices: list[Sequence[Cell]] = [[cell] for cell in row]
        for field, at in names.items():
            if isinstance(cell := row[at], Nested):
                raise sheet.error(number, f"the {field.name} {quoted(cell)} is not text.")
            if isinstance(cell, tuple):
                choices[at] = cell or [""]
        rows += product(*choices)
        numbers += [number] * (len(rows) - len(numbers))
    return RowBlock(numbers, rows)


def _checked(
    sheet: Sheet,
    block: RowBlock,
    positions: Positions,
    numbers: "_NumberColumn | None",
    report: Report,
) -> dict[str, Column]:
    """A block's columns. Of the faults in them, that in the first row is raised."""
    columns: dict[str, Column] = {"line": np.array(block.numbers, np.int32)}
    faults = []
    for field, at in positions.items():
        cells = list(map(itemgetter(at), block.rows))
        try:
            if field.kind == "name":
                columns[field.name] = checked_names(
                    sheet, block.numbers, sheet.texts(cells), field.name, report, field.may_be_empty
                )
            elif numbers:
                columns["with_point"], columns["with_comma"] = numbers.read(block.numbers, cells)
        except SuchlikeError as fault:
            faults.append(fault)
    if faults:
        raise min(faults, key=lambda fault: fault.details["line"])
    return columns


class _NumberColumn:
    def __init__(self, sheet: Sheet, field: Field, mark: DecimalEvidence, report: Report) -> None:
        self.mark = mark
        self._sheet, self._field, self._report = sheet, field, report

    def read(self, rows: Sequence[int], cells: list[Cell]) -> NDArray[np.float64]:
        """Two arrays: the values if the decimal mark is a point, and if it is a comma."""
        first_rows = dict(zip(reversed(cells), reversed(rows), strict=True))
        distinct = sorted(first_rows, key=first_rows.__getitem__)
        values = np.array([self._values(first_rows[cell], cell) for cell in distinct])
        if blanks := [cell for cell in distinct if not cell_text(cell)]:
            self._report.count(
                "Rows with no count were counted once",
                self._sheet.row_name(first_rows[blanks[0]]),
                sum(map(cells.count, blanks)),
            )
        places = dict(zip(distinct, range(len(distinct)), strict=True))
        return values.T.take(np.fromiter(map(places.__getitem__, cells), np.intp), axis=1)

    def _values(self, row: int, cell: Cell) -> tuple[float, float]:
        text, values = cell_text(cell), readings(cell)
        cause: str | None
        if not text and self._sheet.blanks_may_be_errors:
            cause = "is missing, or is a formula with no result."
        elif not text:
            if self._field.kind == "count":
                return 1.0, 1.0
            cause = "is missing."
        elif not values:
            cause = "is not a number."
            if not any(map(str.isdigit, text)):
                cause += f" If its column is not the {self._field.name}, skip it in --columns."
        elif not max(map(abs, values.values())) <= LARGEST_NUMBER:
            cause = "is too large."
        elif self._field.kind != "score" and min(values.values()) < 0:
            cause = "is negative."
        else:
            cause = self.mark.see(row, text, values)
        if cause:
            shown = f"{quoted(text)} " if text else ""
            raise self._sheet.error(row, f"the {self._field.name} {shown}{cause}")
        return values.get(".", math.nan), values.get(",", math.nan)
