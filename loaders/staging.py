"""One source as tables on disk: what every reader fills, and the store writes to Neo4j."""

import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from suchlike.cypher.names import name_key

THREADS = min(os.cpu_count() or 1, 4)  # each needs memory that cannot be spilled
MEMORY_LIMIT = f"{1200 + 200 * THREADS}MB"
BATCH_ROWS = 200_000
NAMES_PER_JOIN = 1_000_000

# Entities are numbered from 0 within the source, and the other tables refer to those numbers.
SCHEMA = """
CREATE TABLE entities (entity INTEGER, name VARCHAR, key VARCHAR, url VARCHAR);
CREATE TABLE aliases (entity INTEGER, name VARCHAR, key VARCHAR);
CREATE TABLE isa (entity INTEGER, concept INTEGER, count DOUBLE);
CREATE TABLE related (entity INTEGER, other INTEGER, weight DOUBLE);
CREATE TABLE mentions (
    page INTEGER, entity INTEGER, count INTEGER, linked BOOLEAN, sentence VARCHAR);
CREATE TABLE facts (entity INTEGER, other INTEGER, predicate VARCHAR);
CREATE TABLE types (entity INTEGER, type INTEGER);
CREATE TABLE subtypes (type INTEGER, parent INTEGER);
CREATE TABLE vectors (measure VARCHAR, entity INTEGER, feature INTEGER, weight FLOAT);
"""

Column = Sequence[Any] | NDArray[Any]


class Staging:
    """The tables of one source, in a DuckDB database that spills into `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notes: list[str] = []  # what the load's summary should tell the user
        self.db = duckdb.connect(
            config={
                "memory_limit": MEMORY_LIMIT,
                "threads": THREADS,
                "temp_directory": str(folder / "spill"),
                "autoinstall_known_extensions": False,
            }
        )
        self.db.execute("SET enable_progress_bar = false")
        self.db.execute(SCHEMA)

    def count(self, table: str) -> int:
        return int(self.db.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0])

    def append(self, table: str, **columns: Column) -> None:
        """Add rows, given as columns: NumPy arrays, or sequences of text."""
        arrays = {
            name: column if isinstance(column, np.ndarray) else np.array(column, dtype=object)
            for name, column in columns.items()
        }
        if len(next(iter(arrays.values()))):
            self.db.register("appended", arrays)
            self.db.execute(f"INSERT INTO {table} BY NAME SELECT * FROM appended")
            self.db.unregister("appended")

    def batches(self, query: str, rows: int = BATCH_ROWS) -> Iterator[dict[str, NDArray[Any]]]:
        """A query's result in order, as columns of at most `rows` rows.

        The query runs at once, and any one thread may read its batches afterwards.
        """
        table = f"batches_{uuid.uuid4().hex}"
        self.db.execute(f"CREATE TABLE {table} AS {query}")
        starts, cursor = range(0, self.count(table), rows), self.db.cursor()

        def scan() -> Iterator[dict[str, NDArray[Any]]]:
            for start in starts:
                part = cursor.sql(f"FROM {table} WHERE rowid >= {start} AND rowid < {start + rows}")
                yield {name: np.asarray(column) for name, column in part.fetchnumpy().items()}
            cursor.execute(f"DROP TABLE {table}").close()

        return scan()

    def map_text(self, query: str, function: Callable[[str], str], table: str) -> None:
        """Make `table` (text, mapped) from the distinct values of a query's one column."""
        self.db.execute(f"CREATE OR REPLACE TABLE {table} (text VARCHAR, mapped VARCHAR)")
        for batch in self.batches(f"SELECT DISTINCT text FROM ({query}) AS query(text)"):
            self.append(table, text=batch["text"], mapped=list(map(function, batch["text"])))

    def add_entities(self, names: Sequence[str], urls: Sequence[str | None]) -> range:
        """Add one entity for each name, even where keys repeat, and return their numbers."""
        first = self.count("entities")
        numbers = range(first, first + len(names))
        keys = list(map(name_key, names))
        self.append("entities", entity=np.array(numbers), name=names, key=keys, url=urls)
        return numbers

    def add_aliases(self, entities: Column, names: Sequence[str], table: str = "aliases") -> None:
        keys = list(map(name_key, names))
        self.append(table, entity=np.array(entities), name=names, key=keys)

    def number_names(self, query: str) -> None:
        """Make the table `numbers` (name, entity) for the names in a query's one column.

        A name goes to the entity spelled so, else to the first with its key, else to a new one.
        """
        self.map_text(query, name_key, "keys")
        self.db.execute(
            f"""
            INSERT INTO entities
            SELECT {self.count("entities")} + dense_rank() OVER (ORDER BY mapped) - 1,
                   text, mapped, NULL
            FROM keys ANTI JOIN entities ON mapped = key
            QUALIFY mapped IS DISTINCT FROM lag(mapped) OVER (ORDER BY mapped, text);

            CREATE OR REPLACE TABLE numbers (name VARCHAR, entity INTEGER);
            """
        )
        # In parts, since a join and a grouping of millions of names together exhaust the memory.
        parts = self.count("entities") // NAMES_PER_JOIN + 1
        for part in range(parts):
            self.db.execute(
                f"""
                INSERT INTO numbers
                SELECT text, coalesce(min(entity) FILTER (text = entities.name), min(entity))
                FROM keys JOIN entities ON mapped = key
                WHERE hash(mapped) % {parts} = {part} AND hash(key) % {parts} = {part} GROUP BY text
                """
            )
        self.db.execute("DROP TABLE keys")
