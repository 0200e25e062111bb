"""Pages from a table's column of text, or from Python's strings."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.choices import Choices
from suchlike.loaders.readers.documents.records import Records, count_empty
from suchlike.loaders.readers.pages import Page, Piece
from suchlike.loaders.readers.pieces import in_batches
from suchlike.loaders.readers.tables import TableInput, column_titles, read_texts, rows_table
from suchlike.loaders.readers.tables.table import listed

LONGEST_PATH = 1_000


class _Row(NamedTuple):
    number: int  # among the rows of data, from 1
    title: str
    text: str
    place: str
    line: int | None = None


def table_pieces(
    table: TableInput,
    records: Records,
    choices: Choices,
    report: Report,
    titles: Sequence[str] | None = None,
) -> Iterator[Piece]:
    """Cut a table into pieces. Give its column `titles` if it cannot be read twice."""
    wanted = _wanted(table.name, column_titles(table) if titles is None else titles, choices)
    rows = _rows(table, wanted, report)
    if records.path is None:  # a program's rows keep their numbers, whichever of them are empty
        rows = (row._replace(number=row.line or row.number, line=None) for row in rows)
    return _pieces(rows, records)


def data_pieces(data: Any, records: Records, choices: Choices, report: Report) -> Iterator[Piece]:
    """From a DataFrame, or an iterable of strings or of dicts."""
    if hasattr(data, "columns"):
        titles = list(map(str, getattr(data, "column_names", data.columns)))
        return table_pieces(rows_table(data), records, choices, report, titles)
    if isinstance(data, bytes | Mapping) or not isinstance(data, Iterable):
        raise InvalidRequestError(
            f"A corpus is a path, a DataFrame or strings, not {type(data).__name__}.",
            parameter="paths",
        )
    rest = iter(data)
    first = next(rest, "")
    items = chain([first], rest)
    if hasattr(first, "keys"):
        return table_pieces(
            rows_table(items), records, choices, report, list(map(str, first.keys()))
        )
    if isinstance(first, os.PathLike) or _is_path(first):
        raise InvalidRequestError(
            f'An iterable holds texts, but "{first}" is a path. '
            "Pass paths one by one, as in load_corpus(*paths).",
            parameter="paths",
        )
    if choices.text or choices.title:
        raise InvalidRequestError("Strings have no columns to choose from.", parameter="text")
    return _pieces(_strings(items), records)


def _is_path(text: object) -> bool:
    if not isinstance(text, str) or len(text) > LONGEST_PATH:
        return False
    with suppress(OSError):
        return bool(Path(text).suffix) and Path(text).is_file()
    return False


def _wanted(table: str, titles: Sequence[str], choices: Choices) -> list[str]:
    """The column of text, and then that of titles if there is one."""
    by_key = {name_key(title): title for title in titles}
    text = choices.text or by_key.get("text") or (titles[0] if len(titles) == 1 else None)
    if text is None:
        raise BadFileError(
            f"{table}: name the column that has the text with --text. "
            f"Its columns are {listed(titles)}."
            if titles
            else f"{table} is empty."
        )
    title = choices.title or (by_key.get("title") if name_key(text) != "title" else None)
    return [text, title] if title else [text]


def _rows(table: TableInput, wanted: list[str], report: Report) -> Iterator[_Row]:
    number = 0
    for batch in read_texts(table, wanted, report):
        for at, (text, *title) in enumerate(zip(*batch.columns, strict=True)):
            number += 1
            yield _Row(number, "".join(title), text, batch.place(at), batch.numbers[at])


def _strings(texts: Iterable[object]) -> Iterator[_Row]:
    for number, text in enumerate(texts, 1):
        # pandas has NaN or NA for a missing text.
        if not isinstance(text, str) and str(text) not in ("None", "nan", "<NA>"):
            raise BadFileError(f"Item {number:,} is {type(text).__name__}, not a string.")
        yield _Row(number, "", text if isinstance(text, str) else "", f"item {number:,}")


def _pieces(rows: Iterator[_Row], records: Records) -> Iterator[Piece]:
    for batch in in_batches(rows, lambda row: len(row.text) + len(row.place)):
        yield partial(_pages, records, batch)


def _pages(records: Records, rows: list[_Row]) -> Iterator[Page | Report]:
    report = Report()
    for number, title, text, place, line in rows:
        if title.strip() or text.strip():
            page = records.page(number, title, text, place, report)
            page.source_lines = [] if line is None else [(0, line)]
            yield page
        else:
            count_empty(place, report)
    yield report
