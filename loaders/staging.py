"""A workspace with the tables of a source under fixed names, which the store reads."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from suchlike.core.workspace import Column, Table, Workspace, temporary_workspace
from suchlike.loaders import staged
from suchlike.loaders.naming import number_names

VECTOR_KINDS = {
    "document": ("default", 0),
    "mention": ("default", 1),
    "category": ("default", 2),
    "diser": ("diser", 0),
    "wlm": ("wlm", 0),
}


class Staging:
    def __init__(self, work: Workspace) -> None:
        self.work, self.db, self.folder, self.batches = work, work.db, work.folder, work.batches
        self.notes: list[str] = []
        for name, columns in staged.COLUMNS.items():
            self.db.execute(f"CREATE TABLE {name} ({columns})")
        self.db.execute(
            "CREATE TABLE vectors (measure VARCHAR, entity INTEGER, feature INTEGER, weight FLOAT)"
        )

    def take(self, source: staged.StagedSource) -> None:
        for name in staged.COLUMNS:
            if (table := getattr(source, name)) is not None:
                self.db.execute(f"INSERT INTO {name} BY NAME FROM {table}")
        for features in source.features:
            if features.kind.name in VECTOR_KINDS:
                measure, offset = VECTOR_KINDS[features.kind.name]
                self.db.execute(
                    f"""INSERT INTO vectors SELECT '{measure}', entity, 4 * feature + {offset},
                    weight FROM {features.rows}"""
                )

    def count(self, table: str) -> int:
        return int(self.work.value(f"SELECT count(*) FROM {table}"))

    def append(self, table: str, **columns: Any) -> None:
        Table(self.work, table).append(**columns)

    def map_text(self, query: str, function: Callable[[str], str], table: str) -> None:
        self._rename(self.work.mapped(query, function), table)

    def add_entities(self, names: Sequence[str], urls: Sequence[str | None]) -> range:
        return staged.add_entities(Table(self.work, "entities"), names, urls)

    def add_aliases(self, entities: Column, names: Sequence[str], table: str = "aliases") -> None:
        staged.add_aliases(Table(self.work, table), entities, names)

    def number_names(self, query: str) -> None:
        self._rename(number_names(Table(self.work, "entities"), query), "numbers")

    def _rename(self, table: Table, name: str) -> None:
        self.db.execute(f"DROP TABLE IF EXISTS {name}; ALTER TABLE {table} RENAME TO {name}")


@contextmanager
def temporary_staging() -> Iterator[Staging]:
    with temporary_workspace() as work:
        yield Staging(work)
