"""What each column of attributes holds: quantities, lists, names or nothing that rows share.

Columns are read in groups, so that a wide table takes few queries and a long one little memory.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from suchlike.core.batching import runs_of_size
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.unicode import normalise
from suchlike.core.workspace import Table
from suchlike.loaders.readers.entity_table.lists import look_like_lists, split_cells
from suchlike.loaders.readers.entity_table.quantities import read_quantities
from suchlike.loaders.readers.entity_table.rows import Attribute, TableRows
from suchlike.loaders.readers.plain_values import drop_placeholders
from suchlike.loaders.readers.records import VALUE_COLUMNS
from suchlike.loaders.readers.tables.table import listed, quoted

CELLS_PER_GROUP = 1_000_000
SAMPLE_CELLS = 200
VALUE_CHARACTERS = 300
PROSE_WORDS = 10
# Where fewer cells of a column than this share their value, it holds remarks or addresses, and
# its values are not made entities.
SHARED_SHARE = 0.1

_ON_ONE_LINE = r"trim(regexp_replace(text, ' *\p{Cc}[\p{Cc} ]*', ' ', 'g'))"


class AttributeCells(NamedTuple):
    values: Table  # has `VALUE_COLUMNS`: numbers, dates, and remarks that no two rows share
    texts: Table  # entity, predicate, text, may_be_entity


def read_attributes(
    rows: TableRows, lines: Table, decimal: str | None, progress: Progress
) -> AttributeCells:
    """Read the cells of `rows.attributes`. `lines` has the entity of each line."""
    reader = _ColumnReader(rows, lines, decimal)
    height = len(lines)
    with progress.stage("Reading attributes", len(rows.attributes)) as advance:
        for group in runs_of_size(rows.attributes, lambda _: height, CELLS_PER_GROUP):
            reader.read(group)
            advance(len(group))
    reader.report()
    return reader.found


class _ColumnReader:
    """Its tables of cells have the columns entity, line, predicate and text."""

    def __init__(self, rows: TableRows, lines: Table, decimal: str | None) -> None:
        self._rows, self._lines, self._decimal = rows, lines, decimal
        self._work, self._sheet = lines.work, rows.sheet
        self.found = AttributeCells(
            self._work.empty(VALUE_COLUMNS),
            self._work.empty(
                "entity INTEGER, predicate VARCHAR, text VARCHAR, may_be_entity BOOLEAN"
            ),
        )
        # For the summary, by title. The features' stage lists quantities and unshared values.
        self._how_read: dict[str, str] = {}

    def read(self, columns: Sequence[Attribute]) -> None:
        cells = self._filled_cells(columns)
        drop_placeholders(cells, self._sheet.row_name)
        samples = _samples(cells)
        for column in columns:
            if column.title not in samples:
                self._how_read.setdefault(column.title, "Left out, with no values")
            elif column.is_split or column.has_lists:
                self._read_lists(column, cells)
                del samples[column.title]
        for title in self._read_quantities(cells, samples):
            del samples[title]
        self._read_texts(cells, samples)
        cells.drop()

    def report(self) -> None:
        titles = defaultdict(list)
        for title in dict.fromkeys(column.title for column in self._rows.attributes):
            if title and title in self._how_read:
                titles[self._how_read[title]].append(title)
        for how, own in titles.items():
            self._work.report.say(f"{how}: {listed(own)}.")

    def _filled_cells(self, columns: Sequence[Attribute]) -> Table:
        work = self._work
        names = [f"c{column.position}" for column in columns]
        titles = work.empty("name VARCHAR, predicate VARCHAR")
        titles.append(name=names, predicate=[column.title for column in columns])
        filled = f"""
            FROM (SELECT line, unnest({names}) AS name, unnest([{", ".join(names)}]) AS text
                  FROM {self._rows.cells})
            JOIN {titles} USING (name) JOIN {self._lines} AS lines USING (line) WHERE text <> ''
        """
        if not all(column.title for column in columns):
            for (position,) in work.rows(
                f"SELECT DISTINCT {titles}.name[2:]::INTEGER {filled} AND predicate = '' ORDER BY 1"
            ):
                work.report.count("Columns with no title were left out", f"column {position + 1}")
        return work.table(f"SELECT entity, line, predicate, text {filled} AND predicate <> ''")

    def _read_lists(self, column: Attribute, cells: Table) -> None:
        own = _of_columns(cells, [column.title])
        items, where = split_cells(own, "\n" if column.has_lists else None)
        drop_placeholders(items, self._sheet.row_name)
        self._add_texts(f"SELECT *, true AS may_be_entity, true AS is_compared FROM {items}")
        items.drop()
        self._how_read[column.title] = f"Split {where}"

    def _read_quantities(self, cells: Table, samples: Mapping[str, list[str]]) -> set[str]:
        """Read the columns that are mostly numbers or dates, and return their titles."""
        work = self._work
        numbers = read_quantities(cells, samples, self._sheet, self._decimal)
        # Minutes and seasons in one column are not compared with each other.
        self.found.values.insert(
            f"""
            WITH mixed AS (
                SELECT predicate FROM {numbers} GROUP BY predicate HAVING min(unit) < max(unit))
            SELECT entity, if(unit <> '' AND predicate IN (FROM mixed),
                              predicate || ' (' || unit || ')', predicate), text, number
            FROM {cells} JOIN {numbers} USING (predicate, text)
            """
        )
        strays = work.table(
            f"""FROM {cells} SEMI JOIN {numbers} USING (predicate)
            ANTI JOIN {numbers} USING (predicate, text)"""
        )
        self._count("Cells among numbers or dates that are neither stayed text", f"FROM {strays}")
        self._add_texts(f"SELECT *, false AS may_be_entity, true AS is_compared FROM {strays}")
        titles = set(work.columns(f"SELECT DISTINCT predicate FROM {numbers}")["predicate"])
        numbers.drop()
        return titles

    def _read_texts(self, cells: Table, samples: Mapping[str, list[str]]) -> None:
        work = self._work
        cells = _of_columns(cells, list(samples))
        keys = work.mapped(
            f"SELECT text FROM {cells} WHERE strlen(text) > length(text)",  # not plain ASCII
            lambda text: name_key(normalise(text)),
        )
        marked = work.table(
            f"""
            SELECT {cells}.*, min(entity) OVER same < max(entity) OVER same AS is_shared
            FROM {cells} LEFT JOIN {keys} USING (text)
            WINDOW same AS (PARTITION BY predicate, coalesce(mapped, lower(text)))
            """
        )
        shares = dict(work.rows(f"SELECT predicate, avg(is_shared::INT) FROM {marked} GROUP BY 1"))
        of_names = []
        for title, sample in samples.items():
            if look_like_lists(sample):
                work.report.say(
                    f"{quoted(title)} looks like lists. To split them, name it in --split."
                )
            elif median(len(text.split()) for text in sample) >= PROSE_WORDS:
                work.report.say(
                    f"{quoted(title)} looks like prose. For its words, name it in --text."
                )
            elif shares[title] >= SHARED_SHARE:
                of_names.append(title)
            if shares[title]:
                self._how_read[title] = "Attributes"
        self._add_texts(
            f"""SELECT *, may_be_entity OR is_shared AS is_compared FROM (
            SELECT *, predicate IN (FROM {_titles(cells, of_names)}) AS may_be_entity
            FROM {marked})"""
        )
        marked.drop()

    def _add_texts(self, cells: str) -> None:
        """Add a query's cells, which also have the columns may_be_entity and is_compared."""
        is_long = f"length(text) > {VALUE_CHARACTERS}"
        self._count(
            f"Values of more than {VALUE_CHARACTERS} characters were left out",
            f"FROM ({cells}) WHERE {is_long} AND is_compared",
        )
        kept = f"FROM ({cells}) WHERE NOT {is_long} AND value <> ''"
        selected = f"SELECT entity, predicate, {_ON_ONE_LINE} AS value"
        self.found.texts.insert(f"{selected}, may_be_entity {kept} AND is_compared")
        self.found.values.insert(f"{selected}, NULL {kept} AND NOT is_compared")

    def _count(self, what: str, cells: str) -> None:
        ((count, first),) = self._work.rows(
            f"SELECT count(*), min((line, predicate, text)) FROM ({cells})"
        )
        if count:
            line, title, text = first
            example = f"{quoted(text)} under {quoted(title)} in {self._sheet.row_name(line)}"
            self._work.report.count(what, example, count)


def _samples(cells: Table) -> dict[str, list[str]]:
    """Return some different cells of each column, by its title."""
    return dict(
        cells.work.rows(
            f"""SELECT predicate, min_by(text, hash(text), {SAMPLE_CELLS})
            FROM (SELECT DISTINCT predicate, text FROM {cells}) GROUP BY predicate ORDER BY 1"""
        )
    )


def _titles(cells: Table, titles: Sequence[str]) -> Table:
    table = cells.work.empty("predicate VARCHAR")
    table.append(predicate=titles)
    return table


def _of_columns(cells: Table, titles: Sequence[str]) -> Table:
    return cells.work.view(f"FROM {cells} SEMI JOIN {_titles(cells, titles)} USING (predicate)")
