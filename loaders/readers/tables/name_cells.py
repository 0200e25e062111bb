"""Cells that hold names."""

import re
from collections.abc import Sequence

from suchlike.core import limits
from suchlike.core.errors import LimitError, SuchlikeError
from suchlike.core.report import Report
from suchlike.loaders.readers.tables.table import Sheet, quoted

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Excel's files write a carriage return as _x000D_.
_LINE_BREAK = re.compile(r" *(?:(?:[\t\n\v\r\u2028]|_x000D_) *)+")


def on_one_line(text: str) -> str:
    return _LINE_BREAK.sub(" ", text).strip()


def checked_names(
    sheet: Sheet,
    rows: Sequence[int],
    texts: list[str],
    column: str,
    report: Report,
    may_be_empty: bool = False,
) -> list[str]:
    """A column's cells as names. Messages call it `column`, and its rows by `rows`."""
    if (
        (may_be_empty or all(texts))
        and max(map(len, texts), default=0) <= limits.NAME_CHARACTERS
        and "".join(texts).isprintable()
    ):
        return texts
    names = list(map(on_one_line, texts))
    for row, text, name in zip(rows, texts, names, strict=True):
        if (name or not may_be_empty) and (error := _fault(sheet, row, name, column)):
            raise error
        if name != text:
            report.count(
                "Names with a line break or a tab were read with a space",
                f"{quoted(name)} in {sheet.row_name(row)}",
            )
    return names


def _fault(sheet: Sheet, row: int, name: str, column: str) -> SuchlikeError | None:
    if not name:
        return sheet.error(row, f"the {column} is missing.")
    if len(name) > limits.NAME_CHARACTERS:
        return LimitError(
            f"{sheet.place(row)}: the {column} {quoted(name)} is longer than "
            f"{limits.NAME_CHARACTERS:,} characters.",
            line=row,
        )
    if _CONTROL.search(name):
        return sheet.error(row, f"the {column} {quoted(name)} has a control character. Remove it.")
    return None
