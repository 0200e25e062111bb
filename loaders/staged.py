"""One source as tables: what every reader returns, and the store writes to Neo4j.

A reader numbers its entities from 0, and its other tables refer to those numbers. The store gives
each entity the number that it has in the graph.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from suchlike.core.names import name_key
from suchlike.core.workspace import Column, Table, Workspace
from suchlike.index.kinds import Kind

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


@dataclass(frozen=True)
class Features:
    """The features of one kind. A weight is a count, as the stage damped and scaled it."""

    kind: Kind
    rows: Table  # entity, feature, weight
    # For a kind whose features are not entities: feature, label and subject. The subject is the
    # entity that the feature leads to, as in "director: Nolan", or NULL. The label has no part of
    # the subject's name.
    labels: Table | None = None
    # The rows in which a feature's holders are looked up, where those are cut otherwise.
    holders: Table | None = None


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
