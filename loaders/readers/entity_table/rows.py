"""A table's rows in the workspace, with the role that the user gave each column."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple, Self

import numpy as np

from suchlike.core.errors import InvalidRequestError
from suchlike.core.progress import Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Column, Table, Workspace
from suchlike.loaders.readers.tables import TableInput
from suchlike.loaders.readers.tables.name_cells import checked_names, on_one_line
from suchlike.loaders.readers.tables.numerals import TOTAL_LABEL, readings
from suchlike.loaders.readers.tables.table import Floats, Nested, RowBlock, Sheet, listed, quoted
from suchlike.loaders.readers.tables.texts import TitledTable, open_titled, storable
from suchlike.loaders.readers.vectors import VectorReader

Titles = str | Sequence[str] | None


def title_list(given: Titles) -> list[str]:
    """Several titles are a list, or one text with commas between them."""
    parts = given.split(",") if isinstance(given, str) else given or ()
    return [str(title) for title in parts if str(title).strip()]


class Roles(NamedTuple):
    """The titles of the columns that are not plain attributes."""

    name: str
    id: str | None
    split: list[str]
    text: list[str]
    ignore: list[str]
    vector: str | None = None

    @classmethod
    def of(
        cls,
        name: str,
        id: str | None = None,
        split: Titles = None,
        text: Titles = None,
        ignore: Titles = None,
        vector: str | None = None,
    ) -> Self:
        lists = title_list(split), title_list(text), title_list(ignore)
        return cls(str(name), None if id is None else str(id), *lists, vector)


@dataclass
class Attribute:
    """A column of attributes."""

    position: int
    title: str
    is_split: bool  # the user says that its cells are lists
    has_lists: bool = False  # the source holds them as lists, which are read an item on each line

    @classmethod
    def of(cls, position: int, title: str, is_split: bool = False) -> Self:
        return cls(position, on_one_line(title)[:100], is_split)


class TableRows(NamedTuple):
    sheet: Sheet
    cells: Table  # line, name, id, text, vector, and c0, c1... for the attribute at each position
    attributes: list[Attribute]


def read_rows(given: TableInput, roles: Roles, work: Workspace, progress: Progress) -> TableRows:
    table = open_titled(given, [roles.name], work.report)
    keys = {"name": table.position(roles.name)}
    if roles.id is not None:
        keys["id"] = table.position(roles.id)
    if roles.vector is not None:
        keys["vector"] = table.position(roles.vector)
    split, text, ignored = (
        sorted(set(map(table.position, titles)))
        for titles in (roles.split, roles.text, roles.ignore)
    )
    _check_roles(table, [*keys.values(), *text], split, ignored)
    _report_roles(table, keys, text, ignored, work.report)
    attributes = [
        Attribute.of(at, title, at in split)
        for at, title in enumerate(table.titles)
        if at not in (*keys.values(), *text, *ignored)
    ]
    return stage_rows(table, attributes, work, progress, keys, text)


def stage_rows(
    table: TitledTable,
    attributes: list[Attribute],
    work: Workspace,
    progress: Progress,
    keys: Mapping[str, int] = {},
    text: Sequence[int] = (),
) -> TableRows:
    """Copy rows into the workspace. `keys` has the "name", "id" and "vector" columns."""
    sheet, vectors = table.body.opened.sheet, VectorReader()
    cells = work.empty(
        "line INTEGER, name VARCHAR, id VARCHAR, text VARCHAR, vector BLOB"
        + "".join(f", c{attribute.position} VARCHAR" for attribute in attributes)
    )
    with progress.stage(f"Reading {sheet.name}") as advance:
        for block in table.body.blocks(work.report):
            columns: dict[str, Column] = {
                role: _vectors(sheet, block, at, vectors)
                if role == "vector"
                else _names(sheet, block, at, role, work.report)
                for role, at in keys.items()
            }
            if text:
                parts = (sheet.texts(map(itemgetter(at), block.rows)) for at in text)
                columns["text"] = storable(list(map("\n".join, zip(*parts, strict=True))))
            for attribute in attributes:
                columns[f"c{attribute.position}"] = _values(sheet, block, attribute, work.report)
            cells.append(line=np.array(block.numbers), **columns)
            advance(len(block.rows))
    rows = TableRows(sheet, cells, attributes)
    _leave_out_totals(rows, "name" if keys else f"c{attributes[0].position}")
    return rows


def _leave_out_totals(rows: TableRows, label: str) -> None:
    """Delete a last row that has a word such as Total in the column `label`.

    Total may be a company, so one of the row's cells has to be its column's sum.
    """
    cells, work = rows.cells, rows.cells.work
    ((line, name),) = work.rows(f"SELECT max(line), arg_max({label}, line) FROM {cells}")
    if not TOTAL_LABEL.fullmatch(name):
        return
    for attribute in rows.attributes:
        column = work.columns(f"SELECT c{attribute.position} AS cell FROM {cells} ORDER BY line")
        if _ends_in_its_sum(column["cell"].tolist()):
            work.db.execute(f"DELETE FROM {cells} WHERE line = {line}")
            work.report.say(f"The row of totals, {rows.sheet.row_name(line)}, was left out.")
            return


def _ends_in_its_sum(cells: list[str]) -> bool:
    """
    >>> _ends_in_its_sum(["1,5", "", "2", "3,5"]), _ends_in_its_sum(["1", "2", "4"])
    (True, False)
    """
    *above, last = map(readings, cells)
    for mark, total in last.items():
        numbers = [values[mark] for values in above if mark in values]
        if len(numbers) > 1 and total and math.isclose(sum(numbers), total, rel_tol=1e-3):
            return True
    return False


def _check_roles(table: TitledTable, used: list[int], split: list[int], ignored: list[int]) -> None:
    for option, positions, others in ("split", split, used), ("ignore", ignored, used + split):
        for at in set(positions).intersection(others):
            raise InvalidRequestError(
                f"The column {quoted(table.titles[at])} is named by --{option} and by another "
                "option. Give it one role.",
                parameter=option,
            )


def _report_roles(
    table: TitledTable, keys: dict[str, int], text: list[int], ignored: list[int], report: Report
) -> None:
    def titles(positions: Sequence[int]) -> str:
        return listed([table.titles[at] for at in positions])

    used = [f"{titles([at])} as the {role}" for role, at in keys.items()]
    used += [f"{titles(text)} as text"] if text else []
    remark = f"{table.body.opened.sheet.name}: read {', '.join(used)}."
    report.say(remark + (f" Ignored: {titles(ignored)}." if ignored else ""))


def _names(sheet: Sheet, block: RowBlock, at: int, role: str, report: Report) -> list[str]:
    cells = list(map(itemgetter(at), block.rows))
    if not sheet.separator:
        for row, cell in zip(block.numbers, cells, strict=True):
            if isinstance(cell, Nested | tuple):
                raise sheet.error(row, f"the {role} {quoted(str(cell))} is not text.")
    return checked_names(sheet, block.numbers, sheet.texts(cells), role, report)


def _vectors(sheet: Sheet, block: RowBlock, at: int, reader: VectorReader) -> list[bytes]:
    vectors = []
    for number, cell in zip(block.numbers, map(itemgetter(at), block.rows), strict=True):
        try:
            vectors.append(reader.read(cell.numbers if isinstance(cell, Floats) else cell))
        except ValueError as error:
            raise sheet.error(number, str(error)) from None
    return vectors


def _values(sheet: Sheet, block: RowBlock, attribute: Attribute, report: Report) -> list[str]:
    cells = list(map(itemgetter(attribute.position), block.rows))
    if sheet.separator:
        return sheet.texts(cells)
    attribute.has_lists |= tuple in set(map(type, cells))
    nested = [at for at, cell in enumerate(cells) if isinstance(cell, Nested)]
    if nested and not attribute.is_split:
        first = sheet.row_name(block.numbers[nested[0]])
        report.count(
            "Cells that hold nested or binary data were left out",
            f"{quoted(attribute.title)} in {first}",
            len(nested),
        )
        cells = ["" if isinstance(cell, Nested) else cell for cell in cells]
    return storable(sheet.texts(cells))
