"""Tables from files and from programs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.loaders.readers.files import read_chunks, uncompressed
from suchlike.loaders.readers.json_lines import JSON_SUFFIXES, read_objects
from suchlike.loaders.readers.tables.delimited import DelimitedFile
from suchlike.loaders.readers.tables.parquet import read_parquet
from suchlike.loaders.readers.tables.table import (
    BLOCK_ROWS,
    NO_HINTS,
    Hints,
    RowBlock,
    Sheet,
    TableInput,
    check_width,
    in_blocks,
    to_cell,
)
from suchlike.loaders.readers.tables.workbook import WORKBOOK_SUFFIXES, read_sheets

ROWS = "The table"
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".parquet", ".pq", *WORKBOOK_SUFFIXES}

# After any byte-order mark: an object, or an array of objects or of arrays.
_JSON_START = re.compile(rb'[\xef\xbb\xbf\xfe\xff\s]*(?:\[?\s*\{\s*"|\[\s*\[\s*")')


def is_table_file(path: Path) -> bool:
    """Whether the name of a file, or of a folder of Parquet files, says that it is a table."""
    return uncompressed(path).suffix.lower() in TABLE_SUFFIXES


def table_format(path: Path) -> Literal["workbook", "parquet", "json", "text"]:
    """Tell a file's format by its first bytes: a pipe has no suffix, and many an ".xls" is text."""
    if path.is_dir():
        return "parquet"
    start = b""
    with suppress(OSError), path.open("rb") as file:  # the reader of text reports it
        start = file.read(5)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    # PAR1 is also a gene, but in a Parquet file no letter or separator follows it.
    if start.startswith(b"PAR1") and not (start[4:] == b"\t" or start[4:] >= b" "):
        return "parquet"
    if uncompressed(path).suffix.lower() in JSON_SUFFIXES:
        return "json"
    # Without its zero bytes, the ASCII of UTF-16 reads as that of UTF-8.
    return "json" if _JSON_START.match(next(read_chunks(path), b"").replace(b"\0", b"")) else "text"


def file_table(
    path: Path,
    columns: Sequence[str] | None = None,
    encoding: str = "utf-8",
    hints: Hints = NO_HINTS,
) -> TableInput:
    """Open a workbook, Parquet, or delimited text or JSON that may be compressed."""
    kind = table_format(path)
    if kind == "json" and not hints.decimal:  # its numbers are read as text
        hints = replace(hints, decimal=".")

    def sheets(has_prose: bool) -> Iterable[Sheet]:
        match kind:
            case "workbook":
                return read_sheets(path)
            case "parquet":
                return [read_parquet(path)]
            case "json":
                return [Sheet(path.name, _json_blocks(path, encoding), first_row_is_header=True)]
            case "text":
                file = DelimitedFile(path, encoding, has_prose)
                return [Sheet(path.name, file.blocks(), file.separator)]

    return TableInput(path.name, sheets, hints, columns)


def _json_blocks(path: Path, encoding: str) -> Iterator[RowBlock]:
    """The objects as rows under a header of all their keys, which takes a pass of its own.

    A row's number has to be its own. It is its line or, where objects share lines, its place.
    """
    keys: dict[str, None] = {}
    last_line, share_lines = 0, False
    for line, fields in read_objects(path, encoding):
        keys.update(dict.fromkeys(fields))
        check_width(path.name, len(keys))
        last_line, share_lines = line, share_lines or line == last_line
    numbered = read_objects(path, encoding)
    if share_lines:
        numbered = enumerate((fields for _, fields in numbered), 1)
    objects = chain([(0, {key: key for key in keys})], numbered)
    for run in runs_of_size(objects, lambda _: 1, BLOCK_ROWS):
        rows = [tuple(to_cell(fields.get(key)) for key in keys) for _, fields in run]
        yield RowBlock([line for line, _ in run], rows)


def rows_table(
    rows: Any, columns: Sequence[str] | None = None, hints: Hints = NO_HINTS
) -> TableInput:
    """Tuples, dicts, Neo4j's records, or a pandas, Polars or Arrow table."""
    if hasattr(rows, "to_pylist"):  # an Arrow table would give its columns
        rows = rows.to_pylist()
    elif isinstance(rows, tuple) and hasattr(rows, "records"):  # what execute_query returns
        rows = rows.records
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise InvalidRequestError(
            f"Rows are tuples, dicts or a DataFrame, not {type(rows).__name__}.", parameter="rows"
        )
    return TableInput(ROWS, lambda _: [_sheet(rows, columns)], hints, columns, in_field_order=True)


def _sheet(rows: Any, columns: Sequence[str] | None) -> Sheet:
    if hasattr(rows, "itertuples"):
        # After groupby or set_index, some of the data is in the index.
        index = [name for name in rows.index.names if name and name not in rows.columns]
        if index and not columns:
            rows = rows.reset_index(index)
        header, body = list(rows.columns), rows.itertuples(index=False, name=None)
    elif hasattr(rows, "iter_rows") and hasattr(rows, "columns"):
        header, body = list(rows.columns), rows.iter_rows()
    else:
        rest = iter(rows)
        first = next(rest, ())
        header = list(first.keys() if hasattr(first, "keys") else getattr(first, "_fields", ()))
        body = _values(chain([first], rest), header)
    # Columns that nobody named are 0, 1... in pandas and column_0, column_1... in Polars.
    if all(name in (at, f"column_{at}") for at, name in enumerate(header)):
        return Sheet(ROWS, in_blocks(body))
    return Sheet(ROWS, in_blocks(chain([header], body), first=0), first_row_is_header=True)


def _values(rows: Iterable[Any], header: list[Any]) -> Iterator[Iterable[object]]:
    keys = set(header)
    for number, row in enumerate(rows, 1):
        if hasattr(row, "keys"):
            named = dict(row)
            if extra := named.keys() - keys:
                raise BadFileError(
                    f"{ROWS}, row {number}: the key {min(map(repr, extra))} is not in the first "
                    "row. Give every row the same keys."
                )
            yield map(named.get, header)
        elif isinstance(row, Iterable) and not isinstance(row, str | bytes | set | frozenset):
            yield row
        else:
            raise BadFileError(
                f"{ROWS}, row {number}: a row is a tuple or a dict, not {type(row).__name__}."
            )
