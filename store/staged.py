"""One source as tables: what every reader returns, and the store writes to Neo4j.

A reader numbers its entities from 0, and its other tables refer to those numbers. The store gives
each entity the number that it has in the graph.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from suchlike.core.names import name_key
from suchlike.core.workspace import Column, Table, Workspace
from suchlike.index.features import Features as Features

COLUMNS = {
    "entities": "entity INTEGER, name VARCHAR, key VARCHAR, url VARCHAR",
    "aliases": "entity INTEGER, name VARCHAR, key VARCHAR",
    "isa": "entity INTEGER, concept INTEGER, count DOUBLE",
    "related": "entity INTEGER, other INTEGER, weight DOUBLE",
    "mentions": "page INTEGER, entity INTEGER, count INTEGER, linked BOOLEAN, sentence VARCHAR",
    "facts": "entity INTEGER, other INTEGER, predicate VARCHAR",
    "types": "entity INTEGER, type INTEGER",
    "subtypes": "type INTEGER, parent INTEGER",
}

# The columns of each table that hold the numbers of entities.
ENTITY_COLUMNS = {
    "entities": ["entity"],
    "aliases": ["entity"],
    "isa": ["entity", "concept"],
    "related": ["entity", "other"],
    "mentions": ["page", "entity"],
    "facts": ["entity", "other"],
    "types": ["entity", "type"],
    "subtypes": ["type", "parent"],
}


@dataclass
class StagedSource:
    """`COLUMNS` has the columns of each table. One that a source does not have is None."""

    entities: Table
    aliases: Table | None = None
    isa: Table | None = None
    related: Table | None = None
    mentions: Table | None = None
    facts: Table | None = None
    types: Table | None = None
    subtypes: Table | None = None
    features: list[Features] = field(default_factory=list)
    # What else is known of an entity, such as "path" or "id": tables of entity and text.
    details: dict[str, Table] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)  # a little JSON, kept with the source

    def table(self, name: str) -> Table:
        """One of its tables, which is empty if the source does not have it."""
        table: Table | None = getattr(self, name)
        return new_table(self.entities.work, name) if table is None else table

    def renumbered(self, numbers: Table) -> "StagedSource":
        """The same source in views, with each entity's number replaced by its `id` in `numbers`."""

        def view(table: Table, columns: list[str], optional: bool = False) -> Table:
            replaced = ", ".join(f"new_{it}.id AS {it}" for it in columns)
            join = "LEFT JOIN" if optional else "JOIN"
            joins = (
                f"{join} {numbers} AS new_{it} ON new_{it}.entity = old.{it}" for it in columns
            )
            query = f"SELECT old.* REPLACE ({replaced}) FROM {table} AS old {' '.join(joins)}"
            return table.work.view(query)

        def features(old: Features) -> Features:
            columns = ["entity", "feature"] if old.kind.of_entities else ["entity"]
            labels = None if old.labels is None else view(old.labels, ["subject"], optional=True)
            holders = None if old.holders is None else view(old.holders, columns)
            return Features(old.kind, view(old.rows, columns), labels, holders)

        tables: dict[str, Any] = {
            name: view(table, columns)
            for name, columns in ENTITY_COLUMNS.items()
            if (table := getattr(self, name)) is not None
        }
        details = {name: view(table, ["entity"]) for name, table in self.details.items()}
        return replace(self, **tables, features=list(map(features, self.features)), details=details)


def new_table(work: Workspace, name: str) -> Table:
    """An empty table for one of the fields of a `StagedSource`."""
    return work.empty(COLUMNS[name])


def add_entities(entities: Table, names: Sequence[str], urls: Sequence[str | None]) -> range:
    """Add one entity for each name, even where keys repeat, and return their numbers."""
    first = len(entities)
    numbers = range(first, first + len(names))
    entities.append(entity=np.array(numbers), name=names, key=list(map(name_key, names)), url=urls)
    return numbers


def add_aliases(aliases: Table, entities: Column, names: Sequence[str]) -> None:
    aliases.append(entity=np.array(entities), name=names, key=list(map(name_key, names)))
