"""A table of entities, as records."""

from suchlike.core.errors import BadFileError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.entity_table.attribute_columns import read_attributes
from suchlike.loaders.readers.entity_table.row_types import add_types, type_name
from suchlike.loaders.readers.entity_table.rows import Roles, TableRows, read_rows
from suchlike.loaders.readers.naming import number_names, report_merged_spellings
from suchlike.loaders.readers.records import Records
from suchlike.loaders.readers.tables import TableInput
from suchlike.loaders.readers.tables.name_cells import on_one_line
from suchlike.loaders.readers.tables.sources import ROWS
from suchlike.loaders.readers.tables.table import quoted
from suchlike.loaders.readers.tables.texts import storable
from suchlike.store.staged import StagedSource, new_table

# Yes and no, a number and a web address are values that nobody asks about.
_IS_NAME = r"""
    regexp_matches(name, '\pL') AND length(name) > 1 AND NOT contains(name, '://')
    AND key NOT IN ('true', 'false', 'yes', 'no', 'none')
"""


def read_table(given: TableInput, roles: Roles, work: Workspace, progress: Progress) -> Records:
    rows = read_rows(given, roles, work, progress)
    source = StagedSource(new_table(work, "entities"))
    with progress.stage("Matching names"):
        lines = _number_by_name(rows, source) if roles.id is None else _number_by_id(rows, source)
    cells = work.view(f"FROM {rows.cells} JOIN {lines} USING (line)")

    values, texts = read_attributes(rows, lines, given.hints.decimal, progress)
    with progress.stage("Matching values"):
        prose = work.table(f"SELECT entity, text FROM {cells} WHERE text <> ''")
        vectors = None if roles.vector is None else _vectors(rows, cells, roles.vector)
        rows.cells.drop()
        source.facts = link_values(texts, source.entities, values)
        kind = work.table("SELECT $kind AS kind", {"kind": _row_type(given, rows)})
        add_types(
            source,
            f"SELECT entity, kind FROM {lines}, {kind} UNION ALL {value_types(source.facts)}",
        )
    titles = [attribute.title for attribute in rows.attributes]
    return Records(source, values, prose, vectors=vectors, titles=titles)


def _vectors(rows: TableRows, cells: Table, title: str) -> Table:
    """A table (entity, vector). Of rows that were merged, the first vector is kept."""
    vectors = cells.work.table(
        f"""SELECT entity, vector FROM {cells} SEMI JOIN (
            SELECT min(line) AS line FROM {cells} WHERE octet_length(vector) > 0 GROUP BY entity
        ) USING (line)"""
    )
    if not len(vectors):
        raise BadFileError(f"{rows.sheet.name}: no row has a vector under {quoted(title)}.")
    return vectors


def value_types(facts: Table) -> str:
    """A query (entity, name of its type) for the facts of `link_values`."""
    names = facts.work.mapped(f"SELECT predicate FROM {facts}", type_name)
    return f"SELECT other, mapped FROM {facts} JOIN {names} ON text = predicate"


def _row_type(given: TableInput, rows: TableRows) -> str:
    """The sheet that the user chose, or else the file, names the type of the rows."""
    stem = "rows" if given.name == ROWS else given.name.partition(".")[0]
    title = given.hints.sheet and rows.sheet.title
    return type_name(on_one_line(storable([title or stem or "rows"])[0]))


def _number_by_name(rows: TableRows, source: StagedSource) -> Table:
    """Make an entity of each name, and return a table (line, entity)."""
    work = rows.cells.work
    numbers = number_names(source.entities, f"SELECT name FROM {rows.cells}")
    report_merged_spellings(source.entities, numbers)
    lines = work.table(f"SELECT line, entity FROM {rows.cells} JOIN {numbers} USING (name)")
    numbers.drop()
    if repeats := len(lines) - len(source.entities):
        ((name, line),) = work.rows(
            f"""SELECT name, max(line) FROM {lines} JOIN {source.entities} USING (entity)
            GROUP BY entity, name HAVING count(*) > 1 ORDER BY 2 LIMIT 1"""
        )
        work.report.count(
            "Rows with the name of an earlier row were merged with it",
            f"{quoted(name)} in {rows.sheet.row_name(line)}",
            repeats,
            "To keep them apart, pass --id.",
        )
    return lines


def _number_by_id(rows: TableRows, source: StagedSource) -> Table:
    """Make an entity of each row, and return a table (line, entity)."""
    work = rows.cells.work
    _refuse_repeated_id(rows)
    lines = work.table(
        f"""SELECT line, (row_number() OVER (ORDER BY line) - 1)::INTEGER AS entity, name, id
        FROM {rows.cells}"""
    )
    for batch in work.batches(f"SELECT entity, name FROM {lines} ORDER BY entity"):
        source.entities.append(**batch, key=list(map(name_key, batch["name"])))
    source.details["id"] = work.view(f"SELECT entity, id AS text FROM {lines}")

    ((count, example),) = work.rows(
        f"""SELECT count(*), arg_min(entities.name || ' (' || id || ')', entity)
        FROM {source.entities} entities JOIN {lines} USING (entity)
        WHERE key IN (SELECT key FROM {source.entities} GROUP BY key HAVING count(*) > 1)"""
    )
    work.report.count(
        "Rows that share a name stay apart, and are found by name and id", f'"{example}"', count
    )
    return work.view(f"SELECT line, entity FROM {lines}")


def _refuse_repeated_id(rows: TableRows) -> None:
    for id, (first, second) in rows.cells.work.rows(
        f"""SELECT id, min(line, 2) AS lines FROM {rows.cells}
        WHERE id IN (SELECT id FROM {rows.cells} GROUP BY id HAVING count(*) > 1)
        GROUP BY id ORDER BY lines[2] LIMIT 1"""
    ):
        raise rows.sheet.error(
            second,
            f"the id {quoted(id)} is also that of {rows.sheet.row_name(first)}. "
            "Give each row its own.",
        )


def link_values(texts: Table, entities: Table, values: Table) -> Table:
    """The facts that lead from rows to the values that become entities, such as actors.

    Those are added to `entities`, and the other values to `values`. A name that a row has stays
    the row's alone: a film called India is not the country of other films.
    """
    work = texts.work
    spellings = new_table(work, "entities")
    numbers = number_names(spellings, f"SELECT text FROM {texts}")
    report_merged_spellings(spellings, numbers)
    held = work.table(
        f"""SELECT DISTINCT texts.entity, predicate, numbers.entity AS value, may_be_entity
        FROM {texts} texts JOIN {numbers} numbers ON name = text"""
    )
    texts.drop()
    numbers.drop()
    new = work.table(
        f"""
        SELECT entity AS value, name, key,
               ({len(entities)} + row_number() OVER (ORDER BY entity) - 1)::INTEGER AS other
        FROM {spellings} ANTI JOIN {entities} USING (key)
        WHERE entity IN (SELECT value FROM {held} WHERE may_be_entity) AND {_IS_NAME}
        """
    )
    ((count, first),) = work.rows(
        f"""SELECT count(*), min(name) FROM {spellings} SEMI JOIN {entities} USING (key)
        WHERE entity IN (SELECT value FROM {held} WHERE may_be_entity)"""
    )
    work.report.count(
        "Values with the name of a row are not that row, and serve only as attributes",
        quoted(first or ""),
        count,
    )
    entities.insert(f"SELECT other, name, key, NULL FROM {new} ORDER BY other")
    facts = work.table(
        f"SELECT entity, other, predicate FROM {held} JOIN {new} USING (value) WHERE may_be_entity"
    )
    values.insert(
        f"""SELECT held.entity, predicate, name, NULL
        FROM {held} held JOIN {spellings} spellings ON spellings.entity = value
        WHERE NOT may_be_entity OR value NOT IN (SELECT value FROM {new})"""
    )
    for table in held, new, spellings:
        table.drop()
    return facts
