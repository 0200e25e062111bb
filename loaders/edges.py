"""Tables of isA edges and of weighted pairs, staged as a source."""

from collections.abc import Sequence

from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.loaders.staging import Staging
from suchlike.loaders.tables import Field, Table, read_columns

ISA_FIELDS = (
    Field("entity", ("instance", "hyponym", "member", "child", "item", "term", "name", "word")),
    Field("concept", ("hypernym", "class", "category", "type", "parent", "kind", "isa", "group")),
    Field("count", ("frequency", "freq", "occurrence", "n", "weight", "relation"), kind="count"),
)
FIRST_TITLES = ("a", "entity1", "entitya", "word1", "term1", "name1", "node1", "from", "entity")
SECOND_TITLES = ("b", "entity2", "entityb", "word2", "term2", "name2", "node2", "to", "other")
WEIGHT_TITLES = ("score", "relatedness", "similarity", "strength", "value", "count")
RELATED_FIELDS = (
    Field("source", FIRST_TITLES),
    Field("target", (*SECOND_TITLES, "related")),
    Field("weight", WEIGHT_TITLES, kind="weight"),
)


def stage_isa(table: Table, staging: Staging, progress: Progress) -> None:
    """Fill `entities` and `isa`. The counts of repeated rows add up."""
    merge = "INSERT INTO isa SELECT one, other, sum(amount) FROM pairs GROUP BY ALL ORDER BY 1, 2"
    _stage_pairs(table, ISA_FIELDS, merge, staging, progress)


def stage_related(table: Table, staging: Staging, progress: Progress) -> None:
    """Fill `entities` and `related`. A pair, in either direction, keeps its highest weight."""
    merge = """
        INSERT INTO related SELECT least(one, other), greatest(one, other), max(amount)
        FROM pairs GROUP BY ALL ORDER BY 1, 2"""
    _stage_pairs(table, RELATED_FIELDS, merge, staging, progress)


def _stage_pairs(
    table: Table, fields: Sequence[Field], merge: str, staging: Staging, progress: Progress
) -> None:
    one, other, amount = (field.name for field in fields)
    staging.db.execute("CREATE TABLE named_pairs (one VARCHAR, other VARCHAR, amount DOUBLE)")
    with progress.stage(f"Reading {table.name}") as advance:
        for batch in read_columns(table, fields):
            staging.append("named_pairs", one=batch[one], other=batch[other], amount=batch[amount])
            advance(len(batch[one]))
    with progress.stage("Matching names"):
        staging.number_names("SELECT one FROM named_pairs UNION ALL SELECT other FROM named_pairs")
        staging.db.execute(
            """
            CREATE TABLE numbered_pairs AS
            SELECT ones.entity AS one, others.entity AS other, amount FROM named_pairs
            JOIN numbers ones ON ones.name = one JOIN numbers others ON others.name = other;
            DROP TABLE named_pairs;
            CREATE VIEW pairs AS FROM numbered_pairs WHERE one <> other AND amount > 0;
            """
        )
        if not staging.count("pairs"):
            raise BadFileError(f"{table.name}: no row joins two names with a {amount} above 0.")
        staging.db.execute(merge)
    staging.notes += table.notes
    for reason, condition in (
        (f"with a {amount} of 0", "amount = 0"),
        ("that join a name to itself", "amount > 0 AND one = other"),
    ):
        if rows := staging.count(f"numbered_pairs WHERE {condition}"):
            staging.notes.append(f"Rows {reason} made no edge: {rows:,}.")
    staging.db.execute("DROP VIEW pairs; DROP TABLE numbered_pairs")
