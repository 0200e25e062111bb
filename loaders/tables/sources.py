"""Tables from files and from programs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.loaders.tables.delimited import DelimitedFile
from suchlike.loaders.tables.table import Sheet, TableInput, in_blocks
from suchlike.loaders.tables.workbook import WORKBOOK_SUFFIXES, read_sheets

ROWS = "The table"


def file_table(
    path: Path, columns: Sequence[str] | None = None, encoding: str = "utf-8"
) -> TableInput:
    """A workbook, or delimited text that may be compressed."""

    def sheets() -> Iterable[Sheet]:
        if path.suffix.lower() in WORKBOOK_SUFFIXES:
            return read_sheets(path)
        file = DelimitedFile(path, encoding)
        return [Sheet(path.name, file.blocks(), file.separator)]

    return TableInput(path.name, sheets, columns)


def rows_table(rows: Any, columns: Sequence[str] | None = None) -> TableInput:
    """Tuples, dicts, or a pandas or Polars DataFrame."""
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise InvalidRequestError(
            f"Rows are tuples, dicts or a DataFrame, not {type(rows).__name__}.", parameter="rows"
        )
    return TableInput(ROWS, lambda: [_sheet(rows)], columns, in_field_order=True)


def _sheet(rows: Any) -> Sheet:
    if hasattr(rows, "itertuples"):
        header, body = list(rows.columns), rows.itertuples(index=False, name=None)
    elif hasattr(rows, "iter_rows") and hasattr(rows, "columns"):
        header, body = list(rows.columns), rows.iter_rows()
    else:
        rest = iter(rows)
        first = next(rest, ())
        header = list(first if isinstance(first, Mapping) else getattr(first, "_fields", ()))
        body = _values(chain([first], rest), header)
    # Columns that nobody named are 0, 1... in pandas and column_0, column_1... in Polars.
    if all(name in (index, f"column_{index}") for index, name in enumerate(header)):
        return Sheet(ROWS, in_blocks(body))
    return Sheet(ROWS, in_blocks(chain([header], body), first=0), first_row_is_header=True)


def _values(rows: Iterable[Any], header: list[Any]) -> Iterator[Iterable[object]]:
    keys = set(header)
    for number, row in enumerate(rows, 1):
        if isinstance(row, Mapping):
            if extra := row.keys() - keys:
                raise BadFileError(
                    f"{ROWS}, row {number}: the key {min(map(repr, extra))} is not in the first "
                    "row. Give every row the same keys."
                )
            yield [row.get(key) for key in header]
        elif isinstance(row, Iterable) and not isinstance(row, str | bytes | set | frozenset):
            yield row
        else:
            raise BadFileError(
                f"{ROWS}, row {number}: a row is a tuple or a dict, not {type(row).__name__}."
            )
