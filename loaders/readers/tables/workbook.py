"""The sheets of Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetVisibleEnum,
)

from suchlike.core import limits
from suchlike.core.errors import BadFileError, LimitError
from suchlike.loaders.readers.files import CHUNK_BYTES, check_expansion
from suchlike.loaders.readers.tables.padded_codes import Codes, padded_codes
from suchlike.loaders.readers.tables.table import Sheet, in_blocks, quoted

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*+(?<!/)>""")
# calamine reads an error such as #N/A, or a formula that was never calculated, as an empty cell.
_NO_VALUE = re.compile(rb't="e"|</f>(?:<v ?/>|<v></v>)?</c>|value-type="error"')


class _Merge(NamedTuple):
    """The first column of a merged cell. Rows and columns count from 0."""

    top: int
    bottom: int
    column: int


def read_sheets(path: Path) -> list[Sheet]:
    """Return the sheets that have any cells."""
    with workbook_errors(path):
        has_errors = zipfile.is_zipfile(path) and _scan_archive(path)
        # From a stream calamine goes by the content, so a wrong suffix does no harm.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = _with_merges(book, path)
            shown = {
                it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible
            }
    with workbook_errors(path, KeyError, ValueError, SyntaxError, TypeError):
        codes = padded_codes(path)
    return [
        Sheet(
            f"{path.name}, sheet {quoted(sheet.name)}",
            in_blocks(_merged_down(_rows(sheet, codes.get(sheet.name, {})), merges)),
            title=sheet.name,
            blanks_may_be_errors=has_errors,
            is_hidden=sheet.name not in shown,
        )
        for sheet, merges in sheets
        if sheet.start
    ]


def _with_merges(book: CalamineWorkbook, path: Path) -> list[tuple[CalamineSheet, list[_Merge]]]:
    try:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in book.sheet_names]
    except MergedCellsNotSupported:
        merges = _opendocument_merges(path)
        return [
            (book.get_sheet_by_name(name, load_merged_cells=False), merges.get(name, []))
            for name in book.sheet_names
        ]
    return [
        (sheet, [_Merge(top, end[0], left) for (top, left), end in sheet.merged_cell_ranges])
        for sheet in sheets
    ]


def _opendocument_merges(path: Path) -> dict[str, list[_Merge]]:
    """The merged cells of each sheet, which calamine does not give for this format."""
    merges: dict[str, list[_Merge]] = {}
    sheet, row, next_row, column = "", 0, 0, 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column
        if tag == "table:table":
            sheet, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges.setdefault(sheet, []).append(_Merge(row, row + height - 1, column))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    with (
        workbook_errors(path, expat.ExpatError, ValueError, KeyError),
        zipfile.ZipFile(path) as archive,
        archive.open("content.xml") as content,
    ):
        parser.ParseFile(content)
    return merges


def _merged_down(rows: Iterator[list[object]], merges: list[_Merge]) -> Iterator[list[object]]:
    """The rows, with the value of a merged cell in each of its rows that has other cells."""
    waiting = sorted(merges, reverse=True)
    held: dict[int, tuple[object, int]] = {}  # by column: a value, and the last row that it covers
    for number, row in enumerate(rows):
        if held and any(cell != "" for cell in row):
            held = {column: kept for column, kept in held.items() if number <= kept[1]}
            for column, (value, _) in held.items():
                row[column] = value
        while waiting and waiting[-1].top <= number:
            if (merge := waiting.pop()).column < len(row):
                held[merge.column] = (row[merge.column], merge.bottom)
        yield row


def _rows(sheet: CalamineSheet, codes: Codes) -> Iterator[list[object]]:
    """calamine starts at the first row, but at the first column that has a cell."""
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[object] = [*margin, *cells]
        for column, code in codes.get(number, ()):
            row[column] = code
        yield row


def _scan_archive(path: Path) -> bool:
    """Refuse a workbook that would fill the memory, and say whether it has cells with errors."""
    has_errors, area = False, 0
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        check_expansion(path, sum(part.file_size for part in parts), path.stat().st_size)
        for part in parts:
            text, columns, rows = b"", {b"A"}, 0
            # Reading to the end also shows that the part is no larger than it claims.
            with archive.open(part) as stream:
                while chunk := stream.read(CHUNK_BYTES):
                    text = text[-500:] + chunk
                    has_errors = has_errors or (
                        part.filename.endswith(".xml") and bool(_NO_VALUE.search(text))
                    )
                    if cells := _FILLED_CELL.findall(text):
                        columns.update(letters for letters, _ in cells)
                        rows = max(rows, *(int(number) for _, number in cells))
            area += rows * max(map(_column_number, columns))
    # calamine sets memory aside for every cell up to the furthest one.
    if area > limits.WORKBOOK_CELLS:
        raise LimitError(
            f"{path.name} spans more than {limits.WORKBOOK_CELLS:,} cells. "
            "Delete any stray cell far from the table, or save the table as CSV."
        )
    return has_errors


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


@contextmanager
def workbook_errors(path: Path, *others: type[Exception]) -> Iterator[None]:
    damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
    try:
        yield
    except PasswordError:
        raise BadFileError(f"{path.name} has a password. Save a copy without one.") from None
    except damage + others as error:
        raise BadFileError(
            f"{path.name} could not be read as a workbook: {error}. Save it again as .xlsx or CSV."
        ) from None
