"""A Parquet file, or a folder of them as Spark, Hive and pandas write it, through DuckDB."""

import glob
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb

from suchlike.core.errors import BadFileError
from suchlike.loaders.readers.files import check_expansion
from suchlike.loaders.readers.tables.table import BLOCK_ROWS, Sheet, in_blocks

# Every other type is cast to text, which is quicker.
_KEPT_TYPES = {"double", "decimal", "boolean", "interval", "list", "array", "map"}
# Their folders also hold the files of earlier versions, which only their logs tell apart.
_VERSIONED = {"_delta_log": "Delta Lake", ".hoodie": "Hudi", "metadata/*.metadata.json": "Iceberg"}


def read_parquet(path: Path) -> Sheet:
    return Sheet(path.name, in_blocks(_rows(path), first=0), first_row_is_header=True)


def _rows(path: Path) -> Iterator[Sequence[object]]:
    """Give the header, and then the data."""
    files = _parts(path) if path.is_dir() else [path]
    try:
        with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as db:
            db.execute("SET enable_progress_bar = false")
            db.execute("SET TimeZone = 'UTC'")  # or a day would depend on the machine
            names = [glob.escape(str(file.resolve())) for file in files]
            # A folder named "kind=oak" gives its files that column. Its "007" stays text.
            is_partitioned = path.is_dir() and "=" in str(files[0].parent.relative_to(path))
            table = db.sql(
                f"FROM read_parquet([{', '.join(map(_literal, names))}], union_by_name = true, "
                f"hive_partitioning = {is_partitioned}, hive_types_autocast = false)"
            )
            rows, width = table.shape
            check_expansion(path, rows * width, sum(file.stat().st_size for file in files))
            columns = [
                column
                for at, (title, kind) in enumerate(zip(table.columns, table.types, strict=True), 1)
                for column in _columns(table, title, f"#{at}", kind)
            ]
            yield [title for title, _ in columns]
            result = db.execute(table.select(", ".join(sql for _, sql in columns)).sql_query())
            while batch := result.fetchmany(BLOCK_ROWS):
                yield from batch
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0].replace(str(path.resolve()), path.name)
        raise BadFileError(f"{path.name} could not be read as Parquet: {cause}.") from None


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _parts(folder: Path) -> list[Path]:
    for pattern, name in _VERSIONED.items():
        if any(folder.glob(pattern)):
            raise BadFileError(
                f"{folder.name} is a table of {name}, which keeps old rows beside the current "
                "ones. Export it as plain Parquet."
            )
    parts = [
        file
        for file in sorted(folder.rglob("*.parquet"))
        if file.is_file()
        and not any(name.startswith((".", "_")) for name in file.relative_to(folder).parts)
    ]
    if not parts:
        raise BadFileError(
            f"{folder.name} is a folder with no Parquet files. Name one file in it, or load all "
            "its tables with `suchlike load tables`."
        )
    return parts


def _columns(table: Any, title: str, sql: str, kind: Any) -> Iterator[tuple[str, str]]:
    """Give the title and the SQL of a column, or of each field if it is a struct."""
    if kind.id == "struct":
        for at, (name, inner) in enumerate(kind.children, 1):
            yield from _columns(table, f"{title}.{name}", f"struct_extract_at({sql}, {at})", inner)
    elif kind.id == "blob":  # some writers do not mark text as such
        is_text = f"{sql} IS NULL OR (instr(try(decode({sql})), chr(0)) = 0) IS TRUE"
        ((all_text,),) = (
            table.select(f"{is_text} AS is_text").aggregate("bool_and(is_text)").fetchall()
        )
        yield title, f"decode({sql})" if all_text else f"{sql}[:8]"  # the rest is never looked at
    elif kind.id == "float":  # as a double, 0.1 would be 0.10000000149
        yield title, f"{sql}::VARCHAR::DOUBLE"
    elif kind.id.startswith("timestamp"):
        yield title, f"regexp_replace({sql}::VARCHAR, ' 00:00:00([+]00)?$', '')"
    else:
        yield title, sql if kind.id in _KEPT_TYPES else f"{sql}::VARCHAR"
