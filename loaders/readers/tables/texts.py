"""The columns of a table by their titles, as text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from suchlike.core.errors import BadFileError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.loaders.readers.tables.sheets import (
    TOP_ROWS,
    DataRows,
    OpenSheet,
    header_width,
    open_sheet,
    report_title_rows,
)
from suchlike.loaders.readers.tables.table import (
    Floats,
    Nested,
    Row,
    Sheet,
    TableInput,
    cell_text,
    filled,
    listed,
    quoted,
)

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass
class TextBatch:
    sheet: Sheet
    numbers: Sequence[int]  # of the rows, as the user knows them
    columns: list[list[str]]  # an empty cell is "", and a list has an item on each line

    def place(self, index: int) -> str:
        """Where a row of the batch is, as in "news.csv, line 7"."""
        return self.sheet.place(self.numbers[index])


@dataclass
class TitledTable:
    """A table whose header has been found."""

    body: DataRows
    titles: list[str]  # of all its columns

    def position(self, title: str) -> int:
        """The one column with a title, in that spelling if there is a choice."""
        found = [at for at, own in enumerate(self.titles) if own == title.strip()] or [
            at for at, own in enumerate(self.titles) if name_key(own) == name_key(title)
        ]
        name = self.body.opened.sheet.name
        if not found:
            raise _no_column(name, title, self.titles)
        if len(found) > 1:
            raise BadFileError(
                f"{name}: columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{quoted(title)}. Rename or remove one."
            )
        return found[0]


def read_texts(given: TableInput, titles: Sequence[str], report: Report) -> Iterator[TextBatch]:
    """Read the columns that have `titles`, in that order, as text.

    >>> from suchlike.loaders.readers.tables import rows_table
    >>> rows = rows_table([{"Id": 7, "Body": " Clay. ", "Tags": None}])
    >>> [batch.columns for batch in read_texts(rows, ["body", "id"], Report())]
    [[['Clay.'], ['7']]]
    """
    table = open_titled(given, titles, report)
    sheet, positions = table.body.opened.sheet, list(map(table.position, titles))
    report.say(f"{sheet.name}: read {listed([table.titles[at] for at in positions])}.")
    for block in table.body.blocks(report):
        columns = []
        for at in positions:
            cells = list(map(itemgetter(at), block.rows))
            if {Nested, Floats} & set(map(type, cells)):
                row = block.numbers[[isinstance(it, Nested) for it in cells].index(True)]
                raise sheet.error(row, f"the cell under {quoted(table.titles[at])} is not text.")
            columns.append(storable(sheet.texts(cells)))
        yield TextBatch(sheet, block.numbers, columns)


def column_titles(given: TableInput) -> list[str]:
    """What look like the titles of a file's columns, for a message or a default."""
    for sheet in sorted(given.sheets(True), key=lambda sheet: sheet.is_hidden):
        for block in sheet.blocks:
            if titles := filled(_likely_header(sheet, block.rows)):
                return titles
    return []


def open_titled(given: TableInput, wanted: Sequence[str], report: Report) -> TitledTable:
    """The table whose header is the first row that has all the wanted titles."""
    opened = open_sheet(given, partial(_has_titles, wanted), report, has_prose=True)
    sheet, header_at = opened.sheet, opened.header_at
    if header_at is None:
        header = _likely_header(sheet, opened.top.rows)
        missing = next((it for it in wanted if not _has_titles([it], header)), wanted[0])
        raise _no_column(sheet.name, missing, sheet.texts(header))
    header = opened.top.rows[header_at]
    if given.hints.header_row is None and _has_data_above(opened, header_at):
        raise opened.header_below_data(header_at)
    report_title_rows(opened, header_at, report)
    titles = storable(sheet.texts(header[: header_width(header)]))
    key = next((at for at, title in enumerate(titles) if _has_titles(wanted[:1], [title])), 0)
    advice = "Give each column a title."
    body = DataRows(opened, header_at + 1, len(titles), dict(enumerate(titles)), key, advice)
    return TitledTable(body, titles)


def storable(texts: list[str]) -> list[str]:
    """A program's text may hold half of a character, which UTF-8 cannot."""
    try:
        "".join(texts).encode()
    except UnicodeEncodeError:
        return [_HALF_CHARACTER.sub("\ufffd", text) for text in texts]
    return texts


def _has_titles(wanted: Sequence[str], row: Row) -> bool:
    return set(map(name_key, wanted)) <= {name_key(cell_text(cell)[:1000]) for cell in row}


def _likely_header(sheet: Sheet, rows: Sequence[Row]) -> Row:
    """The first row that is more than half as full as the fullest."""
    rows = rows[: 1 if sheet.first_row_is_header else TOP_ROWS]
    most = max(len(filled(row)) for row in rows)
    return next((row for row in rows if 2 * len(filled(row)) > most), ())


def _has_data_above(opened: OpenSheet, header_at: int) -> bool:
    """A title fills fewer cells than the header, or at most half of those of a wide one."""
    columns = len(filled(opened.top.rows[header_at]))
    title_cells = max(1, min(2, columns - 1), columns // 2)
    above = [len(filled(row)) for row in opened.top.rows[:header_at]]
    if columns == 1:  # only an empty row tells a title from data
        return bool(above) and above[-1] > 0
    return any(cells > title_cells for cells in above)


def _no_column(sheet: str, title: str, titles: Sequence[str]) -> BadFileError:
    return BadFileError(
        f"{sheet} has no column {quoted(title)}. Its columns are {listed(filled(titles))}."
    )
