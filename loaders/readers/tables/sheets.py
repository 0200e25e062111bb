"""Which sheet holds a table, and its rows below the header."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.loaders.readers.tables.table import (
    Row,
    RowBlock,
    Sheet,
    TableInput,
    check_width,
    filled,
    listed,
    quoted,
    quoted_row,
)

TOP_ROWS = 100  # a header is looked for among these
CODE_FENCE = "```"  # what ends a table that was copied from a chat or a README


@dataclass
class OpenSheet:
    """A sheet whose first block has been read."""

    sheet: Sheet
    top: RowBlock
    header_at: int | None  # the index in `top` of the row that is, or looks like, the header

    def header_below_data(self, at: int) -> BadFileError:
        number = self.top.numbers[at]
        return self.sheet.error(
            number,
            "this looks like the header, but the rows above it look like data. "
            f"If they are a title, pass --header-row {number}.",
        )


def open_sheet(
    given: TableInput, is_header: Callable[[Row], bool], report: Report, has_prose: bool = False
) -> OpenSheet:
    """The sheet asked for, else the only one with cells, else the only one with a header."""
    sheets = []
    for sheet in _named_sheets(given, has_prose, report):
        if top := next((block for block in sheet.blocks if any(map(filled, block.rows))), None):
            sheets.append(OpenSheet(sheet, top, _header_index(given, sheet, top, is_header)))
    if not sheets:
        raise BadFileError(f"{given.name} is empty.")
    headed = [
        it for it in sheets if it.header_at is not None and is_header(it.top.rows[it.header_at])
    ]
    chosen, *rivals = headed or sheets
    if rivals:
        raise BadFileError(
            f"{given.name} has several sheets that could be the table: "
            f"{listed([it.sheet.title or '' for it in (chosen, *rivals)])}. Choose with --sheet."
        )
    if given.hints.header_row and chosen.header_at is None:
        raise InvalidRequestError(
            f"{chosen.sheet.place(given.hints.header_row)} is empty, or too far down to be the "
            "header.",
            parameter="header_row",
        )
    for other in sheets:
        if other is not chosen:
            report.count("Sheets without the header were left out", quoted(other.sheet.title or ""))
    return chosen


def _named_sheets(given: TableInput, has_prose: bool, report: Report) -> list[Sheet]:
    sheets, wanted = list(given.sheets(has_prose)), given.hints.sheet
    if wanted is None:
        visible = [sheet for sheet in sheets if not sheet.is_hidden]
        if visible and (hidden := [quoted(it.title or "") for it in sheets if it.is_hidden]):
            advice = "To read one, name it with --sheet."
            report.count("Hidden sheets were left out", hidden[0], len(hidden), advice)
        return visible or sheets
    if named := [sheet for sheet in sheets if name_key(sheet.title or "") == name_key(wanted)]:
        return named
    titles = [sheet.title for sheet in sheets if sheet.title]
    raise InvalidRequestError(
        f"{given.name} has no sheet {quoted(wanted)}. "
        + (f"Those with cells are {listed(titles)}." if titles else "It is not a workbook."),
        parameter="sheet",
    )


def _header_index(
    given: TableInput, sheet: Sheet, top: RowBlock, is_header: Callable[[Row], bool]
) -> int | None:
    if sheet.first_row_is_header:
        return 0
    if (told := given.hints.header_row) is not None:
        at = top.numbers.index(told) if told in top.numbers else None
        return at if at is not None and filled(top.rows[at]) else None
    rows = top.rows[: 1 if given.in_field_order else TOP_ROWS]
    return next((at for at, row in enumerate(rows) if is_header(row)), None)


def report_title_rows(opened: OpenSheet, end: int, report: Report) -> None:
    """Count the rows above the one at which the table starts."""
    for number, row in zip(opened.top.numbers, opened.top.rows[:end], strict=False):
        if filled(row):
            example = f"{opened.sheet.row_name(number)}, {quoted_row(row)}"
            report.count("Rows above the table were left out", example)


@dataclass
class DataRows:
    """The rows of data: all of one width, and without empty rows or repeated headers."""

    opened: OpenSheet
    start: int  # the index in `opened.top` of the first of them
    width: int
    titles: Mapping[int, str]  # by column: a row that has them all is the header again
    key: int  # a column that a row of data seldom leaves empty
    too_wide_advice: str

    def blocks(self, report: Report) -> Iterator[RowBlock]:
        sheet, top = self.opened.sheet, self.opened.top
        check_width(sheet.name, self.width)  # every short row is padded to it
        first = RowBlock(top.numbers[self.start :], top.rows[self.start :])
        is_empty = True
        for block in chain([first], sheet.blocks):
            for tidy in [block] if self._is_tidy(block) else self._tidied(block, report):
                if tidy.rows:
                    is_empty = False
                    yield tidy
        if is_empty:
            raise BadFileError(f"{sheet.name} has a header but no rows.")

    def _is_tidy(self, block: RowBlock) -> bool:
        """Looks at one whole column, which is much quicker than a look at each row."""
        if set(map(len, block.rows)) != {self.width}:
            return False
        keys = self.opened.sheet.texts(map(itemgetter(self.key), block.rows))
        title = self.titles.get(self.key, "").lower()
        return all(keys) and not (title and title in map(str.lower, keys))

    def _tidied(self, block: RowBlock, report: Report) -> Iterator[RowBlock]:
        sheet, width = self.opened.sheet, self.width
        even = [row if len(row) == width else (*row, *[""] * width)[:width] for row in block.rows]
        keys = sheet.texts(map(itemgetter(self.key), even))
        title = self.titles.get(self.key, "").lower()
        numbers: list[int] = []
        rows: list[Row] = []
        for number, typed, row, key in zip(*block, even, keys, strict=True):
            if len(typed) > width and (extra := filled(typed[width:])):
                yield RowBlock(numbers, rows)  # a fault in one of these comes first
                raise sheet.error(number, self._too_wide(extra[0]))
            if key.lower() == title and self._is_header_again(row):
                report.count("Rows that repeat the header were left out", sheet.row_name(number))
            elif len(typed) == 1 and filled(typed) == [CODE_FENCE]:
                report.count("Markdown fences were left out", sheet.row_name(number))
            elif key or any(sheet.texts(row)):
                numbers.append(number)
                rows.append(row)
        yield RowBlock(numbers, rows)

    def _is_header_again(self, row: Row) -> bool:
        texts = self.opened.sheet.texts(row)
        return len(self.titles) > 1 and all(
            texts[at].lower() == title.lower() for at, title in self.titles.items()
        )

    def _too_wide(self, extra: str) -> str:
        advice, separator = self.too_wide_advice, self.opened.sheet.separator
        if separator not in (None, "\t"):
            advice = f'Put quotes around a cell that has "{separator}" in it. {advice}'
        return f"there are more cells than columns, from {quoted(extra)} on. {advice}"


def header_width(header: Row) -> int:
    """Trailing separators make no columns."""
    return max((at + 1 for at, cell in enumerate(header) if filled([cell])), default=0)
