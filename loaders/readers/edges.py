"""Tables of isA edges and of weighted pairs, staged as a source."""

from collections.abc import Sequence
from typing import NamedTuple

from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.naming import number_names, report_merged_spellings
from suchlike.loaders.readers.tables import Field, TableInput, read_fields
from suchlike.loaders.readers.tables.table import Sheet, quoted
from suchlike.store.staged import StagedSource, new_table

ISA_FIELDS = (
    Field("entity", ("instance", "hyponym", "member", "child", "item", "term", "name", "word")),
    Field(
        "concept",
        ("hypernym", "class", "category", "type", "parent", "kind", "isa", "group"),
        may_be_empty=True,
    ),
    Field(
        "count",
        ("frequency", "freq", "occurrence", "n", "relation"),
        kind="count",
        loose_synonyms=("weight",),
    ),
)
PAIR_TITLES = (
    ("source", "target"),
    ("a", "b"),
    ("from", "to"),
    ("entity", "other"),
    ("entity", "related"),
    *(
        (f"{noun}{first}", f"{noun}{second}")
        for noun in ("entity", "word", "term", "name", "node", "item")
        for first, second in ("12", "ab")
    ),
)
WEIGHT_TITLES = ("score", "relatedness", "similarity", "strength", "value", "count")


def pair_fields(first: str, second: str) -> tuple[Field, Field]:
    """The two ends of a pair, under the names of one of the `PAIR_TITLES`."""
    ones, others = zip(*(pair for pair in PAIR_TITLES if pair != (first, second)), strict=True)
    return Field(first, ones, is_paired=True), Field(second, others, is_paired=True)


RELATED_FIELDS = (*pair_fields("source", "target"), Field("weight", WEIGHT_TITLES, kind="weight"))


class _Pairs(NamedTuple):
    """The rows that make an edge."""

    sheet: Sheet
    entities: Table
    rows: Table  # line, one, other, amount


def stage_isa(given: TableInput, work: Workspace, progress: Progress) -> StagedSource:
    sheet, rows = read_fields(given, ISA_FIELDS, work, progress)
    with progress.stage("Matching names"):
        _leave_out_roots(sheet, rows)
        pairs = _numbered(sheet, rows, ISA_FIELDS, concepts=f"SELECT entity, concept FROM {rows}")
        isa = new_table(work, "isa")
        isa.insert(f"SELECT one, other, sum(amount) FROM {pairs.rows} GROUP BY ALL ORDER BY 1, 2")
        _report_repeats(pairs, isa, "Repeated rows were added up")
    pairs.rows.drop()
    return StagedSource(pairs.entities, isa=isa)


def stage_related(given: TableInput, work: Workspace, progress: Progress) -> StagedSource:
    sheet, rows = read_fields(given, RELATED_FIELDS, work, progress)
    with progress.stage("Matching names"):
        pairs = _numbered(sheet, rows, RELATED_FIELDS)
        work.db.execute(f"UPDATE {pairs.rows} SET one = other, other = one WHERE one > other")
        related = new_table(work, "related")
        related.insert(
            f"SELECT one, other, max(amount) FROM {pairs.rows} GROUP BY ALL ORDER BY 1, 2"
        )
        _report_repeats(pairs, related, "Repeated pairs were merged, with their highest weight")
    pairs.rows.drop()
    return StagedSource(pairs.entities, related=related)


def _leave_out_roots(sheet: Sheet, rows: Table) -> None:
    """A hierarchy lists its roots with no parent. Elsewhere, an empty concept is a fault."""
    work = rows.work
    ((count, line, name),) = work.rows(
        f"SELECT count(*), min(line), arg_min(entity, line) FROM {rows} WHERE concept = ''"
    )
    if not count:
        return
    if not work.value(
        f"""SELECT count(*) FROM {rows}
        WHERE concept = '' AND lower(entity) IN (SELECT lower(concept) FROM {rows})"""
    ):
        raise sheet.error(line, "the concept is missing. Give each row its own, or remove the row.")
    work.db.execute(f"DELETE FROM {rows} WHERE concept = ''")
    example = f"{quoted(name)} in {sheet.row_name(line)}"
    work.report.count("Roots, which have no concept, made no edge", example, count)


def _numbered(
    sheet: Sheet, named: Table, fields: Sequence[Field], concepts: str | None = None
) -> _Pairs:
    work = named.work
    one, other, amount = (f'"{field.name}"' for field in fields)
    entities = new_table(work, "entities")
    names = f"SELECT {one} FROM {named} UNION ALL SELECT {other} FROM {named}"
    numbers = number_names(entities, names, concepts)
    report_merged_spellings(entities, numbers)
    rows = work.table(
        f"""
        SELECT line, ones.entity AS one, others.entity AS other, named.{amount} AS amount
        FROM {named} named JOIN {numbers} ones ON ones.name = named.{one}
        JOIN {numbers} others ON others.name = named.{other}
        """
    )
    named.drop()
    numbers.drop()
    for reason, condition in (
        (f"with a {fields[2].name} of 0", "amount = 0"),
        ("that join a name to itself", "one = other"),
    ):
        ((count, line),) = work.rows(f"SELECT count(*), min(line) FROM {rows} WHERE {condition}")
        if count:
            work.report.count(f"Rows {reason} made no edge", sheet.row_name(line), count)
            work.db.execute(f"DELETE FROM {rows} WHERE {condition}")
    if not len(rows):
        raise BadFileError(f"{sheet.name}: no row joins two names with a {fields[2].name} above 0.")
    return _Pairs(sheet, entities, rows)


def _report_repeats(pairs: _Pairs, edges: Table, what: str) -> None:
    if repeats := len(pairs.rows) - len(edges):
        work = edges.work
        ((first, second),) = work.rows(
            f"""SELECT min(line), max(line) FROM {pairs.rows} GROUP BY one, other
            HAVING count(*) > 1 ORDER BY 1, 2 LIMIT 1"""
        )
        example = f"{pairs.sheet.row_name(second)}, which repeats {pairs.sheet.row_name(first)}"
        work.report.count(what, example, repeats)
