"""Tables of isA edges and of weighted pairs, staged as a source."""

from collections.abc import Sequence

from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.naming import number_names
from suchlike.loaders.staged import StagedSource, new_table
from suchlike.loaders.tables import Field, TableInput, read_columns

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


def stage_isa(given: TableInput, work: Workspace, progress: Progress) -> StagedSource:
    """The counts of repeated rows add up."""
    entities, pairs = _read_pairs(given, ISA_FIELDS, work, progress)
    isa = new_table(work, "isa")
    isa.insert(f"SELECT one, other, sum(amount) FROM {pairs} GROUP BY ALL ORDER BY 1, 2")
    pairs.drop()
    return StagedSource(entities, isa=isa)


def stage_related(given: TableInput, work: Workspace, progress: Progress) -> StagedSource:
    """A pair, in either direction, keeps its highest weight."""
    entities, pairs = _read_pairs(given, RELATED_FIELDS, work, progress)
    related = new_table(work, "related")
    related.insert(
        f"""SELECT least(one, other), greatest(one, other), max(amount)
        FROM {pairs} GROUP BY ALL ORDER BY 1, 2"""
    )
    pairs.drop()
    return StagedSource(entities, related=related)


def _read_pairs(
    given: TableInput, fields: Sequence[Field], work: Workspace, progress: Progress
) -> tuple[Table, Table]:
    """The entities, and a table (one, other, amount) of the rows that make an edge."""
    one, other, amount = (field.name for field in fields)
    named = work.empty("one VARCHAR, other VARCHAR, amount DOUBLE")
    with progress.stage(f"Reading {given.name}") as advance:
        for batch in read_columns(given, fields):
            named.append(one=batch[one], other=batch[other], amount=batch[amount])
            advance(len(batch[one]))
    with progress.stage("Matching names"):
        entities = new_table(work, "entities")
        numbers = number_names(
            entities, f"SELECT one FROM {named} UNION ALL SELECT other FROM {named}"
        )
        pairs = work.table(
            f"""SELECT ones.entity AS one, others.entity AS other, amount FROM {named}
            JOIN {numbers} ones ON ones.name = one JOIN {numbers} others ON others.name = other"""
        )
        named.drop()
        numbers.drop()
    for note in given.notes:
        work.report.say(note)
    for reason, condition in (
        (f"with a {amount} of 0", "amount = 0"),
        ("that join a name to itself", "one = other"),
    ):
        if rows := work.value(f"DELETE FROM {pairs} WHERE {condition}"):
            work.report.say(f"Rows {reason} made no edge: {rows:,}.")
    if not len(pairs):
        raise BadFileError(f"{given.name}: no row joins two names with a {amount} above 0.")
    return entities, pairs
