"""One long table whose rows each join two things, as records."""

from typing import NamedTuple

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.column_titles import names_keys, without_key_ending
from suchlike.loaders.readers.entity_table.row_types import add_types, type_name
from suchlike.loaders.readers.entity_table.rows import Attribute, TableRows, stage_rows
from suchlike.loaders.readers.joined_tables.amounts import add_amounts, quantities_by_line
from suchlike.loaders.readers.joined_tables.keyed_entities import KeyedEntities
from suchlike.loaders.readers.joined_tables.staged_table import as_key
from suchlike.loaders.readers.naming import number_names, report_merged_spellings
from suchlike.loaders.readers.plain_values import is_placeholder
from suchlike.loaders.readers.records import AMOUNT_COLUMNS, VALUE_COLUMNS, Records
from suchlike.loaders.readers.tables import TableInput
from suchlike.loaders.readers.tables.table import listed, quoted
from suchlike.loaders.readers.tables.texts import open_titled
from suchlike.store.staged import add_aliases, new_table

MOST_TIMES = 10**9  # as an INTEGER holds


class FactColumns(NamedTuple):
    """Titles."""

    subject: str
    object: str
    count_title: str | None = None


def read_facts(
    given: TableInput, columns: FactColumns, work: Workspace, progress: Progress
) -> Records:
    titles = [str(title) for title in columns if title is not None]
    titled = open_titled(given, titles, work.report)
    positions = list(map(titled.position, titles))
    if len(set(positions)) < len(positions):
        raise InvalidRequestError(
            "--subject, --object and --count should each name another column.", parameter="object"
        )
    attributes = [Attribute.of(at, titled.titles[at]) for at in positions]
    subject, object, *counted = attributes
    kinds = _kinds(subject.title, object.title)
    roles = [
        f"{quoted(it.title)} as the type {quoted(kind)}"
        for it, kind in zip(attributes, kinds, strict=False)
    ]
    roles += [f"{quoted(it.title)} as the count" for it in counted]
    others = [title for at, title in enumerate(titled.titles) if title and at not in positions]
    left_out = f" Left out: {listed(others)}." if others else ""
    work.report.say(f"{titled.body.opened.sheet.name}: read {', '.join(roles)}.{left_out}")
    rows = stage_rows(titled, attributes, work, progress)

    with progress.stage("Matching names"):
        keys = _complete_rows(rows, subject, object)
        entities = KeyedEntities(work)
        subjects = _add_entities(entities, kinds[0], keys, "subject", subject.title)
        objects = _add_entities(entities, kinds[1], keys, "object", object.title)
        pairs = work.view(
            f"""SELECT line, subjects.entity, objects.entity AS other FROM {keys}
            JOIN {subjects} AS subjects ON subjects.key = subject
            JOIN {objects} AS objects ON objects.key = object"""
        )
        amounts = work.empty(AMOUNT_COLUMNS)
        if counted:
            _add_counted(amounts, pairs, kinds[1], rows, counted[0], given.hints.decimal)
        else:
            add_amounts(amounts, pairs, kinds[1], None)

    source = entities.source
    source.facts = work.view(f"SELECT entity, other, predicate FROM {amounts}")
    add_types(source, f"SELECT entity, kind FROM {entities.kinds}")
    source.aliases = new_table(work, "aliases")
    for attribute, kind in zip(attributes, kinds, strict=False):
        if attribute.title != kind:  # so that --type takes "product_id" as well as "product"
            number = work.value(
                f"SELECT max(entity) FROM {source.entities} WHERE name = $kind", {"kind": kind}
            )
            add_aliases(source.aliases, [number], [attribute.title])
    return Records(source, work.empty(VALUE_COLUMNS), amounts=amounts)


def _add_counted(
    amounts: Table,
    pairs: Table,
    predicate: str,
    rows: TableRows,
    count: Attribute,
    decimal: str | None,
) -> None:
    """Add facts as if each were stated as many times as its counts add up to. A blank is 1."""
    work = amounts.work
    cells = work.view(
        f"SELECT line, coalesce(nullif(c{count.position}, ''), '1') AS text FROM {rows.cells}"
    )
    quantities = quantities_by_line(cells, rows.sheet, count.title, decimal, is_strict=True)
    add_amounts(amounts, pairs, predicate, quantities)
    ((dropped, line),) = work.rows(
        f"""SELECT count(DISTINCT (entity, other)), min(line)
        FROM {pairs} JOIN {amounts} USING (entity, other) WHERE quantity <= 0"""
    )
    what = "Pairs whose counts add up to 0 or less were left out"
    work.report.count(what, rows.sheet.row_name(line), dropped)
    work.db.execute(f"DELETE FROM {amounts} WHERE quantity <= 0")
    work.db.execute(f"UPDATE {amounts} SET times = least(ceil(quantity), {MOST_TIMES})")


def _kinds(*titles: str) -> list[str]:
    """
    >>> _kinds("Viewers", "film_id"), _kinds("user_id", "user_no")
    (['Viewer', 'film'], ['user_id', 'user_no'])
    """
    kinds = [type_name(without_key_ending(it) if names_keys(it) else it) or it for it in titles]
    return kinds if len(set(map(name_key, kinds))) == len(kinds) else list(titles)


def _complete_rows(rows: TableRows, subject: Attribute, object: Attribute) -> Table:
    """A table (line, subject, object), with a row for each item of a cell that holds a list."""
    work = rows.cells.work
    ends = [
        f"unnest(string_split(c{it.position}, chr(10)))" if it.has_lists else f"c{it.position}"
        for it in (subject, object)
    ]
    keys = work.table(
        f"""SELECT line, {as_key("one")} AS subject, {as_key("other")} AS object
        FROM (SELECT line, one, {ends[1]} AS other
              FROM (SELECT *, {ends[0]} AS one FROM {rows.cells}))"""
    )
    is_incomplete = (
        f"{is_placeholder('subject')} OR {is_placeholder('object')} OR '' IN (subject, object)"
    )
    ((count, line),) = work.rows(f"SELECT count(*), min(line) FROM {keys} WHERE {is_incomplete}")
    titles = f"{quoted(subject.title)} or no {quoted(object.title)}"
    if count == len(keys):
        raise BadFileError(f"{rows.sheet.name}: every row has no {titles}.")
    work.report.count(f"Rows with no {titles} were left out", rows.sheet.row_name(line), count)
    work.db.execute(f"DELETE FROM {keys} WHERE {is_incomplete}")
    return keys


def _add_entities(entities: KeyedEntities, kind: str, keys: Table, end: str, title: str) -> Table:
    """Make entities of one column of `keys`, and return a table (key, entity).

    Spellings of one name are merged, while ids that differ in any way stay apart.
    """
    work = keys.work
    share_of_numbers = f"SELECT avg(regexp_full_match({end}, '[0-9]+')::INTEGER) FROM {keys}"
    if names_keys(title) or work.value(share_of_numbers) > 0.5:
        numbers = work.table(
            f"""SELECT name, (row_number() OVER (ORDER BY name))::INTEGER AS entity
            FROM (SELECT DISTINCT {end} AS name FROM {keys})"""
        )
        lines = entities.add(kind, f"SELECT entity, name, '' FROM {numbers}")
    else:
        spellings = new_table(work, "entities")
        numbers = number_names(spellings, f"SELECT {end} FROM {keys}")
        report_merged_spellings(spellings, numbers)
        lines = entities.add(kind, f"SELECT entity, name, name FROM {spellings}")
    return work.view(
        f"""SELECT name AS key, lines.entity FROM {numbers} AS numbers
        JOIN {lines} AS lines ON line = numbers.entity"""
    )
