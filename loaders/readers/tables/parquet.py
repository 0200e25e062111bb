"""Parquet files, through DuckDB."""

import glob
from collections.abc import Iterator, Sequence
from pathlib import Path

import duckdb

from suchlike.core.errors import BadFileError
from suchlike.loaders.readers.files import check_expansion
from suchlike.loaders.readers.tables.table import BLOCK_ROWS, Sheet, in_blocks

# Every other type is cast to text, which is quicker and needs no library of time zones.
_KEPT_TYPES = {"double", "decimal", "boolean", "list", "array", "struct", "map"}


def read_parquet(path: Path) -> Sheet:
    return Sheet(path.name, in_blocks(_rows(path), first=0), first_row_is_header=True)


def _rows(path: Path) -> Iterator[Sequence[object]]:
    """The header, and then the data."""
    try:
        with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as db:
            db.execute("SET enable_progress_bar = false")
            file = db.read_parquet(
                glob.escape(str(path.resolve())), binary_as_string=True, hive_partitioning=False
            )
            rows, columns = file.shape
            check_expansion(path, rows * columns, path.stat().st_size)
            yield file.columns
            cells = (_cell(at, kind.id) for at, kind in enumerate(file.types, 1))
            result = db.execute(file.select(", ".join(cells)).sql_query())
            while batch := result.fetchmany(BLOCK_ROWS):
                yield from batch
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0].replace(str(path.resolve()), path.name)
        raise BadFileError(f"{path.name} could not be read as Parquet: {cause}.") from None


def _cell(position: int, kind: str) -> str:
    if kind == "float":  # as a double, 0.1 would be 0.10000000149
        return f"#{position}::VARCHAR::DOUBLE"
    if kind.startswith("timestamp"):
        return f"regexp_replace(#{position}::VARCHAR, ' 00:00:00([+]00)?$', '')"
    return f"#{position}" if kind in _KEPT_TYPES else f"#{position}::VARCHAR"
