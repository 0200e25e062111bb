"""The tables that are only implied: ratings have a "userId" even where no table lists the users."""

from collections import defaultdict
from collections.abc import Sequence

from suchlike.loaders.readers.column_titles import is_identifier, without_key_ending
from suchlike.loaders.readers.entity_table.rows import Attribute, TableRows
from suchlike.loaders.readers.joined_tables.databases import NamedSheet
from suchlike.loaders.readers.joined_tables.joins import Join
from suchlike.loaders.readers.joined_tables.keys import has_titled_key
from suchlike.loaders.readers.joined_tables.staged_table import StagedTable


def implied_joins(tables: Sequence[StagedTable], joins: Sequence[Join]) -> list[Join]:
    """Joins to new tables, for each table that would only join two others if those were there."""
    referring: dict[str, list[tuple[StagedTable, int]]] = defaultdict(list)
    for table in tables:
        if table.name_columns or has_titled_key(table) or any(it.target is table for it in joins):
            continue
        own = [it for it in joins if it.table is table]
        if any(it.columns == table.key for it in own):
            continue  # it has more attributes of each row of another table
        unjoined = set(table.free_columns).difference(*(it.columns for it in own))
        loose = {
            at: kind
            for at in sorted(unjoined)
            if is_identifier(table.titles[at]) and (kind := without_key_ending(table.titles[at]))
            if not any(it.is_called(kind) for it in tables) and 0 < table.distinct_share((at,)) < 1
        }
        if len(own) + len(loose) == 2:
            for at, kind in loose.items():
                referring[kind].append((table, at))
    return [
        Join(table, (at,), target, target.key)
        for kind, columns in referring.items()
        for target in [_table_of(kind, columns)]
        for table, at in columns
    ]


def _table_of(kind: str, columns: Sequence[tuple[StagedTable, int]]) -> StagedTable:
    """A table with a row for each different value in `columns`."""
    first, position = columns[0]
    keys = " UNION ".join(f"SELECT DISTINCT key FROM {table.keys((at,))}" for table, at in columns)
    cells = first.rows.cells.work.table(
        f"SELECT (row_number() OVER (ORDER BY key))::INTEGER AS line, key AS c0 FROM ({keys})"
    )
    addresses = " and ".join(table.address([at]) for table, at in columns)
    cells.work.report.say(f"No table lists each {kind}, so one was made from {addresses}.")
    rows = TableRows(first.rows.sheet, cells, [Attribute.of(0, first.titles[position])])
    return StagedTable(NamedSheet(kind, rows.sheet), rows, first.decimal, key=(0,))
