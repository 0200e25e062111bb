"""What tables, RDF and Neo4j graphs are all read into."""

from collections.abc import Sequence
from dataclasses import dataclass

from suchlike.core.workspace import Table
from suchlike.store.staged import StagedSource

# `number` puts a number or a date in order, and is NULL for any other text.
VALUE_COLUMNS = "entity INTEGER, predicate VARCHAR, text VARCHAR, number DOUBLE"
# `times` counts the rows or relationships that state a fact, and `quantity` sums their quantities.
AMOUNT_COLUMNS = "entity INTEGER, other INTEGER, predicate VARCHAR, times INTEGER, quantity DOUBLE"
VALUE_CHARACTERS = 80  # a longer text is a description, which two entities do not share


@dataclass
class Records:
    """Entities with their facts, plain values and text."""

    source: StagedSource  # the entities, facts and types, with no features yet
    values: Table  # has `VALUE_COLUMNS`
    texts: Table | None = None  # entity, text
    amounts: Table | None = None  # has `AMOUNT_COLUMNS`; a fact that it lacks is stated once
    vectors: Table | None = None  # entity, vector: the user's own, as bytes of float32
    titles: Sequence[str] = ()  # the order in which a row shows its cells, if it has one
