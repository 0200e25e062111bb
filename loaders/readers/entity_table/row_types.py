"""The types of rows and of values, which tables and columns give by their names."""

import numpy as np

from suchlike.core.english import singular_phrase
from suchlike.core.names import name_key
from suchlike.store.staged import StagedSource, add_entities, new_table


def type_name(title: str) -> str:
    """What one row of a table, or one value of a column, is called.

    >>> [type_name(it) for it in ("customers", "ORDER_LINES", "Genres", "cast")]
    ['customer', 'order_line', 'Genre', 'cast']
    """
    return singular_phrase(title.lower() if title.isupper() else title)


def add_types(source: StagedSource, typed: str) -> None:
    """Give `source` the types in a query (entity, name of its type), each a new entity."""
    work = source.entities.work
    stated = work.view(f"FROM ({typed}) AS typed(entity, name)")
    names = work.columns(f"SELECT DISTINCT name FROM {stated} ORDER BY name")["name"].tolist()
    spellings = {name_key(name): name for name in reversed(names)}
    added = add_entities(source.entities, list(spellings.values()), [None] * len(spellings))
    numbers = dict(zip(spellings, added, strict=True))
    types = work.empty("name VARCHAR, type INTEGER")
    types.append(name=names, type=np.array([numbers[name_key(name)] for name in names]))
    source.types = new_table(work, "types")
    source.types.insert(
        f"SELECT DISTINCT entity, type FROM {stated} JOIN {types} USING (name) ORDER BY ALL"
    )
