"""Which entity of a source each spelling stands for."""

from suchlike.core.names import name_key
from suchlike.core.workspace import NAMES_PER_JOIN, Table


def number_names(entities: Table, names: str) -> Table:
    """A table (name, entity) for the names in the one column of the query `names`.

    A name goes to the entity spelled so, else to the first with its key, else to a new one, which
    is added to `entities`.
    """
    work = entities.work
    keys = work.mapped(names, name_key)
    entities.insert(
        f"""
        SELECT {len(entities)} + dense_rank() OVER (ORDER BY mapped) - 1, text, mapped, NULL
        FROM {keys} ANTI JOIN {entities} ON mapped = key
        QUALIFY mapped IS DISTINCT FROM lag(mapped) OVER (ORDER BY mapped, text)
        """
    )
    numbers = work.empty("name VARCHAR, entity INTEGER")
    parts = len(entities) // NAMES_PER_JOIN + 1
    for part in range(parts):
        numbers.insert(
            f"""
            SELECT text, coalesce(min(entity) FILTER (text = name), min(entity))
            FROM {keys} JOIN {entities} ON mapped = key
            WHERE hash(mapped) % {parts} = {part} AND hash(key) % {parts} = {part} GROUP BY text
            """
        )
    keys.drop()
    return numbers
