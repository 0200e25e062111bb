"""What each column of attributes holds: quantities, lists, names or nothing that rows share."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.entity_table.lists import look_like_lists, split_cells
from suchlike.loaders.readers.entity_table.quantities import QuantityColumn, read_quantities
from suchlike.loaders.readers.entity_table.rows import Attribute, TableRows
from suchlike.loaders.readers.records import VALUE_COLUMNS
from suchlike.loaders.readers.tables.table import Sheet, listed, quoted

SAMPLE_CELLS = 200
VALUE_CHARACTERS = 300
PROSE_WORDS = 10
# Where fewer cells of a column than this share their value, it holds remarks or addresses, and
# its values are not made entities.
SHARED_SHARE = 0.1

# What people and programs write in place of a value: SQL texts in lower case.
_NO_VALUE = r"""
    'n/a', '<na>', 'nan', 'null', '\n', 'unknown', '-', '--', '–', '—', '?',
    '#n/a', '#div/0!', '#value!', '#ref!', '#name?', '#num!'
"""
_ON_ONE_LINE = r"trim(regexp_replace(text, ' *\p{Cc}[\p{Cc} ]*', ' ', 'g'))"


class AttributeCells(NamedTuple):
    quantities: Table  # has `VALUE_COLUMNS`
    texts: Table  # entity, predicate, text, may_be_entity


def read_attributes(
    rows: TableRows, lines: Table, decimal: str | None, progress: Progress
) -> AttributeCells:
    """Read the cells of `rows.attributes`. `lines` has the entity of each line."""
    work = lines.work
    columns = AttributeColumns(work, rows.sheet, decimal)
    with progress.stage("Reading attributes", len(rows.attributes)) as advance:
        for attribute in rows.attributes:
            own = f"c{attribute.position}"
            filled = work.table(
                f"""SELECT entity, line, {own} AS text FROM {rows.cells} JOIN {lines} USING (line)
                WHERE {own} <> ''"""
            )
            columns.add(attribute, filled)
            filled.drop()
            advance(1)
    columns.report()
    return AttributeCells(columns.quantities, columns.texts)


class AttributeColumns:
    """Gathers the cells of a table's attributes, a column at a time."""

    def __init__(self, work: Workspace, sheet: Sheet, decimal: str | None) -> None:
        self.quantities = work.empty(VALUE_COLUMNS)
        self.texts = work.empty(
            "entity INTEGER, predicate VARCHAR, text VARCHAR, may_be_entity BOOLEAN"
        )
        self._work, self._sheet, self._decimal = work, sheet, decimal
        self._titles: dict[str, list[str]] = defaultdict(list)  # by how they were read

    def add(self, attribute: Attribute, cells: Table) -> None:
        """Take a column's filled cells (entity, line, text)."""
        title = attribute.title
        if not title:
            if len(cells):
                example = f"column {attribute.position + 1}"
                self._work.report.count("Columns with no title were left out", example)
            return
        self._leave_out_placeholders(title, cells)
        if not len(cells):
            how = "Left out, with no values"
        elif attribute.is_split or attribute.has_lists:
            items, where = split_cells(cells, "\n" if attribute.has_lists else None)
            self._leave_out_placeholders(title, items)
            self._add_texts(title, items, may_be_entities=True)
            items.drop()
            how = f"Split {where}"
        else:
            how = self._add_single_values(title, cells)
        self._titles[how].append(title)

    def report(self) -> None:
        for how, titles in self._titles.items():
            self._work.report.say(f"{how}: {listed(titles)}.")

    def _add_single_values(self, title: str, cells: Table) -> str:
        work = self._work
        sample = [
            text
            for (text,) in work.rows(
                f"SELECT DISTINCT text FROM {cells} ORDER BY hash(text) LIMIT {SAMPLE_CELLS}"
            )
        ]
        ordered = read_quantities(QuantityColumn(self._sheet, title, cells, sample, self._decimal))
        if ordered is not None:
            self._add_quantities(title, cells, ordered)
            return "Attributes by range"
        are_lists = look_like_lists(sample)
        is_prose = median(len(text.split()) for text in sample) >= PROSE_WORDS
        if are_lists:
            work.report.say(f"{quoted(title)} looks like lists. To split them, name it in --split.")
        elif is_prose:
            work.report.say(f"{quoted(title)} looks like prose. For its words, name it in --text.")
        shared = work.table(
            f"""FROM {cells} WHERE lower(text) IN
            (SELECT lower(text) FROM {cells} GROUP BY ALL HAVING min(entity) < max(entity))"""
        )
        sharing = len(shared)
        are_names = sharing >= SHARED_SHARE * len(cells) and not (are_lists or is_prose)
        self._add_texts(title, cells if are_names else shared, may_be_entities=are_names)
        shared.drop()
        return "Attributes" if sharing else "Left out, as no two rows have the same value"

    def _add_quantities(self, title: str, cells: Table, ordered: Table) -> None:
        """Minutes and seasons in one column have ranges of their own."""
        has_units = self._work.value(f"SELECT count(DISTINCT unit) > 1 FROM {ordered}")
        predicate = (
            "if(unit <> '', $title || ' (' || unit || ')', $title)" if has_units else "$title"
        )
        self.quantities.insert(
            f"SELECT entity, {predicate}, text, number FROM {cells} JOIN {ordered} USING (text)",
            {"title": title},
        )
        rest = self._work.view(f"FROM {cells} ANTI JOIN {ordered} USING (text)")
        self._count(
            "Cells among numbers or dates that are neither fell in no range", title, rest, "true"
        )
        self._add_texts(title, rest, may_be_entities=False)
        ordered.drop()

    def _add_texts(self, title: str, cells: Table, may_be_entities: bool) -> None:
        is_long = f"length(text) > {VALUE_CHARACTERS}"
        what = f"Values of more than {VALUE_CHARACTERS} characters were left out"
        self._count(what, title, cells, is_long)
        self.texts.insert(
            f"""
            SELECT entity, $title, {_ON_ONE_LINE} AS value, {may_be_entities}
            FROM {cells} WHERE NOT {is_long} AND value <> ''
            """,
            {"title": title},
        )

    def _leave_out_placeholders(self, title: str, cells: Table) -> None:
        """Two films whose director is "N/A" have nothing in common."""
        # R writes NA for a missing value, but among two-letter codes it is Namibia.
        has_codes = self._work.value(
            f"""SELECT bool_and(regexp_full_match(text, '[A-Z]{{2,3}}')) FROM {cells}
            WHERE text <> 'NA'"""
        )
        is_placeholder = f"lower(text) IN ({_NO_VALUE})"
        if not has_codes:
            is_placeholder += " OR text = 'NA'"
        what = "Cells that stand for no value were left out"
        if self._count(what, title, cells, is_placeholder):
            self._work.db.execute(f"DELETE FROM {cells} WHERE {is_placeholder}")

    def _count(self, what: str, title: str, cells: Table, condition: str) -> int:
        ((count, line, text),) = self._work.rows(
            f"SELECT count(*), min(line), arg_min(text, line) FROM {cells} WHERE {condition}"
        )
        if count:
            example = f"{quoted(text)} under {quoted(title)} in {self._sheet.row_name(line)}"
            self._work.report.count(what, example, count)
        return int(count)
