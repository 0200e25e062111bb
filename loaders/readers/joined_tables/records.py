"""Several tables as records: rows to entities, joins to facts and other cells to values."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.column_titles import quantity_titles, title_words
from suchlike.loaders.readers.entity_table.attribute_columns import read_attributes
from suchlike.loaders.readers.entity_table.entities import link_values, value_types
from suchlike.loaders.readers.entity_table.row_types import add_types
from suchlike.loaders.readers.joined_tables.amounts import add_amounts, quantities_by_line
from suchlike.loaders.readers.joined_tables.implied import implied_joins
from suchlike.loaders.readers.joined_tables.joins import Join, find_joins, report_unjoined
from suchlike.loaders.readers.joined_tables.keyed_entities import KeyedEntities
from suchlike.loaders.readers.joined_tables.keys import (
    has_titled_key,
    likely_key,
    likely_name,
    require_unique,
)
from suchlike.loaders.readers.joined_tables.opening import stage_all
from suchlike.loaders.readers.joined_tables.options import TableOptions, apply_roles
from suchlike.loaders.readers.joined_tables.staged_table import NO_KEY, StagedTable, on_one_line
from suchlike.loaders.readers.records import AMOUNT_COLUMNS, VALUE_COLUMNS, Records
from suchlike.loaders.readers.tables.table import listed, quoted

# A table with an id of its own still only joins two others if it has at most this many more
# columns, all of numbers or dates: a line of an invoice has a price and a quantity.
MEASURES_OF_A_LINK = 3
_NUMBER_OR_DATE = r"[-+$€£¥(]*\.?\d"


class Role(Enum):
    ENTITIES = auto()  # each row is an entity
    LINKS = auto()  # each row is a fact between the rows of two tables
    DETAILS = auto()  # each row holds more attributes of another table's row


def read_tables(
    paths: Sequence[Path],
    options: TableOptions,
    work: Workspace,
    progress: Progress,
    encoding: str = "utf-8",
    decimal: str | None = None,
) -> Records:
    tables = stage_all(paths, encoding, decimal, work, progress)
    with progress.stage("Joining tables"):
        apply_roles(tables, options)
        for table in tables:
            table.key = likely_key(table)
            table.name_columns = table.name_columns or likely_name(table)
        joins = find_joins(tables, options.ref)
        implied = implied_joins(tables, joins)
        tables += dict.fromkeys(it.target for it in implied)
        joins = sorted(joins + implied, key=lambda it: it.columns)
        report_unjoined(tables, joins)
        builder = _Builder(work, tables, joins, progress)
        for table in tables:
            if builder.roles[table] is Role.ENTITIES:
                builder.add_entities(table)
    for table in tables:
        builder.add_cells(table)
    return builder.finish()


def _role(table: StagedTable, joins: Sequence[Join]) -> Role:
    own = [it for it in joins if it.table is table]
    if table.name_columns or len(own) not in (1, 2) or any(it.target is table for it in joins):
        return Role.ENTITIES
    joined = {at for join in own for at in join.columns}
    has_own_key = bool(table.key) and joined.isdisjoint(table.key)
    if len(own) == 1:
        return Role.ENTITIES if has_own_key else Role.DETAILS
    if table.text_columns or any(it.is_split for it in table.rows.attributes):
        return Role.ENTITIES
    if not has_own_key or table.distinct_share(table.key) < 1:
        return Role.LINKS
    others = [at for at in table.free_columns if at not in (*joined, *table.key)]
    are_measures = len(others) <= MEASURES_OF_A_LINK and all(
        table.all_match(at, _NUMBER_OR_DATE) for at in others
    )
    return Role.LINKS if are_measures else Role.ENTITIES


def _described(table: StagedTable) -> str:
    parts = [f"{table.name}: {len(table.rows.cells):,} of the type {quoted(table.kind)}"]
    for role, columns in ("named by", table.name_columns), ("with the id", table.key):
        if columns:
            parts.append(f"{role} {' and '.join(quoted(table.titles[at]) for at in columns)}")
    return ", ".join(parts) + "."


class _Builder:
    def __init__(
        self,
        work: Workspace,
        tables: Sequence[StagedTable],
        joins: Sequence[Join],
        progress: Progress,
    ) -> None:
        self.roles = {table: _role(table, joins) for table in tables}
        self._work, self._progress, self._keyed = work, progress, KeyedEntities(work)
        self._values, self._amounts = work.empty(VALUE_COLUMNS), work.empty(AMOUNT_COLUMNS)
        self._prose = work.empty("entity INTEGER, text VARCHAR")
        self._joins = {table: [it for it in joins if it.table is table] for table in tables}
        self._entities: dict[StagedTable, Table] = {}  # line, entity
        self._texts = self._work.empty(
            "entity INTEGER, predicate VARCHAR, text VARCHAR, may_be_entity BOOLEAN"
        )
        links = [self._joins[it] for it in tables if self.roles[it] is Role.LINKS]
        self._link_counts = Counter(frozenset(it.target for it in pair) for pair in links)

    def add_entities(self, table: StagedTable) -> None:
        if has_titled_key(table) and table.distinct_share(table.key) < 1:
            address = table.address(table.key)
            require_unique(table, table.key, f"Give each row its own, or pass --ignore {address}.")
        keys = table.keys(table.key) if table.key else "(SELECT 0 AS line, '' AS key LIMIT 0)"
        parts = [f"if(c{at} IN ({NO_KEY}), '', c{at})" for at in table.name_columns]
        name = f"concat_ws(' ', {', '.join(parts or ['NULL'])})"
        rows = self._work.view(
            f"""SELECT line, key AS id, {on_one_line(name)} AS name
            FROM {table.rows.cells} LEFT JOIN {keys} USING (line)"""
        )
        self._entities[table] = self._keyed.add(table.kind, f"FROM {rows}")
        nameless = f"SELECT count(*), min(line) FROM {rows} WHERE name = ''"
        if table.name_columns and (found := self._work.rows(nameless)[0])[0]:
            place = table.rows.sheet.place(found[1])
            self._work.report.count("Rows with no name are called by their id", place, found[0])

    def add_cells(self, table: StagedTable) -> None:
        """Add the facts and values of a table, once all tables have their entities."""
        joins = self._joins[table]
        match self.roles[table]:
            case Role.ENTITIES:
                self._work.report.say(_described(table))
                entities = self._entities[table]
                for join in joins:
                    self._add_facts(table, entities, self._entities_at(join), join.predicate)
                self._add_values(table, entities, [*table.key, *table.name_columns])
            case Role.DETAILS:
                (join,) = joins
                self._work.report.say(f"{table.name}: more attributes of each {join.target.kind}.")
                self._add_values(table, self._entities_at(join), [])
                self._count_unjoined(table)
            case Role.LINKS:
                self._add_links(table)
                self._count_unjoined(table)

    def finish(self) -> Records:
        source = self._keyed.source
        value_facts = link_values(self._texts, source.entities, self._values)
        source.facts = self._work.view(
            f"SELECT entity, other, predicate FROM {self._amounts} UNION FROM {value_facts}"
        )
        kinds = f"SELECT entity, kind FROM {self._keyed.kinds}"
        add_types(source, f"{kinds} UNION ALL {value_types(value_facts)}")
        amounts = self._work.view(
            f"""SELECT entity, other, predicate, sum(times)::INTEGER AS times,
                       sum(quantity) AS quantity
            FROM {self._amounts} GROUP BY ALL"""
        )
        titles = list(dict.fromkeys(title for table in self.roles for title in table.titles))
        return Records(source, self._values, self._prose, amounts, titles=titles)

    def _entities_at(self, join: Join) -> Table:
        """A table (line, entity) of where the rows lead."""
        matches, report = join.matches(), self._work.report
        report.say(f"Joined {join}.")
        ((count, line, key),) = self._work.rows(
            f"""SELECT count(*), min(line), arg_min(key, line) FROM {matches}
            WHERE target_line IS NULL"""
        )
        if count:
            example = f"{quoted(key)} in {join.table.rows.sheet.row_name(line)}"
            report.count(
                f"Rows whose {join.table.address(join.columns)} led nowhere", example, count
            )
        return self._work.table(
            f"""SELECT matches.line, entity FROM {matches} AS matches
            JOIN {self._entities[join.target]} AS target ON target.line = target_line"""
        )

    def _add_facts(
        self,
        table: StagedTable,
        subjects: Table,
        objects: Table,
        predicate: str,
        quantities: Table | None = None,
    ) -> None:
        pairs = self._work.view(
            f"""SELECT line, subjects.entity, objects.entity AS other
            FROM {subjects} AS subjects JOIN {objects} AS objects USING (line)"""
        )
        ((count, line),) = self._work.rows(
            f"SELECT count(*), min(line) FROM {pairs} WHERE entity = other"
        )
        what = "Facts from a row to itself were left out"
        self._work.report.count(what, table.rows.sheet.place(line), count)
        add_amounts(self._amounts, pairs, predicate, quantities)

    def _add_links(self, table: StagedTable) -> None:
        first, second = self._joins[table]
        # Of "cast" and "crew", both between films and people, only the table's name says which.
        is_alone = self._link_counts[frozenset((first.target, second.target))] == 1
        predicate = second.predicate if is_alone else " ".join(title_words(table.kind))
        used = (*first.columns, *second.columns, *table.key)
        others = {table.titles[at]: at for at in table.free_columns if at not in used}
        summary = f"{table.name}: facts between {first.target.name} and {second.target.name}"
        quantities = None
        for title in quantity_titles(others)[:1]:
            cells = self._work.view(
                f"SELECT line, c{others.pop(title)} AS text FROM {table.rows.cells}"
            )
            quantities = quantities_by_line(cells, table.rows.sheet, title, table.decimal, False)
            summary += f", with the quantity {quoted(title)}"
        left_out = f" Left out: {listed(list(others))}." if others else ""
        self._work.report.say(f"{summary}.{left_out}")
        subjects, objects = map(self._entities_at, (first, second))
        self._add_facts(table, subjects, objects, predicate, quantities)

    def _count_unjoined(self, table: StagedTable) -> None:
        """Count the rows that are lost because a column of their join is empty."""
        is_empty = " OR ".join(
            f"c{at} IN ({NO_KEY})" for it in self._joins[table] for at in it.columns
        )
        ((count, line),) = self._work.rows(
            f"SELECT count(*), min(line) FROM {table.rows.cells} WHERE {is_empty}"
        )
        what = "Rows that name no row to join were left out"
        self._work.report.count(what, table.rows.sheet.place(line), count)

    def _add_values(self, table: StagedTable, entities: Table, used: Sequence[int]) -> None:
        joined = (at for join in self._joins[table] for at in join.columns)
        taken = {*used, *joined, *table.text_columns, *table.ignored}
        attributes = [it for it in table.rows.attributes if it.position not in taken]
        rows = table.rows._replace(attributes=attributes)
        quantities, texts = read_attributes(rows, entities, table.decimal, self._progress)
        self._values.insert(f"FROM {quantities}")
        # What deserves to be an entity has a table, so only the items of lists become more.
        self._texts.insert(
            f"""SELECT entity, predicate, text, may_be_entity AND list_contains($lists, predicate)
            FROM {texts}""",
            {"lists": [it.title for it in attributes if it.is_split or it.has_lists] or [""]},
        )
        if table.text_columns:
            text = f"concat_ws(chr(10), {', '.join(f'c{at}' for at in table.text_columns)})"
            self._prose.insert(
                f"""SELECT entity, {text} AS prose FROM {table.rows.cells}
                JOIN {entities} USING (line) WHERE trim(prose, chr(10)) <> ''"""
            )
