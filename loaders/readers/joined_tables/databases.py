"""The tables of a SQLite or a DuckDB file, with the keys that it declares."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import duckdb

from suchlike.core.errors import BadFileError
from suchlike.loaders.readers.tables.table import BLOCK_ROWS, Sheet, in_blocks, quoted


class ForeignKey(NamedTuple):
    columns: Sequence[str]
    target: str
    target_columns: Sequence[str]  # none stand for the target's primary key


class NamedSheet(NamedTuple):
    """A table that has yet to be read."""

    name: str
    sheet: Sheet
    primary_key: Sequence[str] = ()
    foreign_keys: Sequence[ForeignKey] = ()


def database_tables(path: Path) -> Iterator[NamedSheet] | None:
    """The tables of a database, or None if the file is none. Read each before taking the next."""
    start = b""
    with suppress(OSError), path.open("rb") as file:  # the reader of text reports it
        start = file.read(16)
    if start == b"SQLite format 3\0":
        return _sqlite_tables(path)
    return _duckdb_tables(path) if start[8:12] == b"DUCK" and b"\0" in start[12:] else None


def _sqlite_tables(path: Path) -> Iterator[NamedSheet]:
    address = f"{path.resolve().as_uri()}?mode=ro"
    with _errors(path), closing(sqlite3.connect(address, uri=True)) as db:
        db.execute("BEGIN")  # so that all tables are read as of one moment
        # A virtual table has no page, and keeps its index in tables that are named after it.
        names = db.execute(
            """SELECT name FROM sqlite_master AS own
            WHERE type = 'table' AND rootpage AND NOT name GLOB 'sqlite_*' AND NOT EXISTS (
                SELECT 1 FROM sqlite_master
                WHERE type = 'table' AND NOT rootpage AND instr(own.name, name || '_') = 1)
            ORDER BY name"""
        )
        for (name,) in names.fetchall():
            primary = db.execute(
                "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [name]
            )
            sheet = _sheet(path, name, _sqlite_rows(db, name))
            yield NamedSheet(name, sheet, [it for (it,) in primary], _sqlite_foreign_keys(db, name))


def _sqlite_foreign_keys(db: sqlite3.Connection, table: str) -> list[ForeignKey]:
    columns = db.execute(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq', [table]
    )
    keys = []
    for (_, target), rows in groupby(columns, itemgetter(0, 1)):
        own, theirs = zip(*(row[2:] for row in rows), strict=True)
        keys.append(ForeignKey(own, target, theirs if all(theirs) else ()))
    return keys


def _sqlite_rows(db: sqlite3.Connection, table: str) -> Iterator[Sequence[object]]:
    rows = db.execute(f"SELECT * FROM {_identifier(table)}")
    yield [column[0] for column in rows.description]
    yield from rows


def _duckdb_tables(path: Path) -> Iterator[NamedSheet]:
    closed_off = {"autoinstall_known_extensions": False, "enable_external_access": False}
    with (
        _errors(path),
        duckdb.connect(path, read_only=True, config={"threads": 1, **closed_off}) as db,
    ):
        tables = db.execute(
            """SELECT table_oid, schema_name, table_name,
                   count(*) OVER (PARTITION BY table_name) > 1
            FROM duckdb_tables() WHERE NOT internal ORDER BY table_name, schema_name"""
        ).fetchall()
        names = {
            (schema, name): f"{schema} {name}" if is_shared else name
            for _, schema, name, is_shared in tables
        }
        for number, schema, name, _ in tables:
            keys = db.execute(
                """SELECT constraint_column_names, referenced_table, referenced_column_names
                FROM duckdb_constraints()
                WHERE table_oid = ? AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')""",
                [number],
            ).fetchall()
            rows = _duckdb_rows(db, f"{_identifier(schema)}.{_identifier(name)}")
            yield NamedSheet(
                names[schema, name],
                _sheet(path, name, rows),
                next((own for own, target, _ in keys if not target), ()),
                [
                    ForeignKey(own, names.get((schema, target), target), theirs)
                    for own, target, theirs in keys
                    if target
                ],
            )


def _duckdb_rows(db: duckdb.DuckDBPyConnection, table: str) -> Iterator[Sequence[object]]:
    relation = db.sql(f"FROM {table}")
    yield relation.columns
    # Text is quicker to fetch, and needs no library of time zones.
    cells = (
        f"#{at}" if kind.id in ("list", "array", "struct", "map", "blob") else f"#{at}::VARCHAR"
        for at, kind in enumerate(relation.types, 1)
    )
    rows = db.execute(f"SELECT {', '.join(cells)} FROM {table}")
    while batch := rows.fetchmany(BLOCK_ROWS):
        yield from batch


def _sheet(path: Path, table: str, rows: Iterator[Sequence[object]]) -> Sheet:
    """`rows` starts with the header."""

    def guarded() -> Iterator[Sequence[object]]:
        with _errors(path):
            yield from rows

    name = f"{path.name}, table {quoted(table)}"
    return Sheet(name, in_blocks(guarded(), first=0), first_row_is_header=True)


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def _errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, duckdb.Error) as error:
        cause = str(error).partition("\n")[0].replace(str(path.resolve()), path.name).rstrip(".")
        raise BadFileError(f"{path.name} could not be read as a database: {cause}.") from None
