"""One of several tables, in the workspace: its columns, and their values as keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from suchlike.core import limits
from suchlike.core.workspace import Table
from suchlike.loaders.readers.column_titles import plain_title
from suchlike.loaders.readers.entity_table.row_types import type_name
from suchlike.loaders.readers.entity_table.rows import TableRows
from suchlike.loaders.readers.joined_tables.databases import NamedSheet

# What exports write for a missing key. Words such as "None" and "Unknown" can be keys.
NO_KEY = r"'', 'NULL', 'null', '\N', 'NaN', 'nan', 'N/A', '#N/A', '<NA>'"

Columns = tuple[int, ...]  # positions in a table


def on_one_line(text: str) -> str:
    """SQL for a text as a name or an id can be stored."""
    spaced = rf"regexp_replace({text}, '[\p{{Cc}}\p{{Z}}]+', ' ', 'g')"
    return f"trim({spaced})[:{limits.NAME_CHARACTERS}]"


def as_key(text: str) -> str:
    """SQL for a cell as a key: 17.0 is 17, which pandas and spreadsheets often make of it."""
    return on_one_line(rf"regexp_replace({text}, '^(-?(?:0|[1-9][0-9]*))[.,]00?$', '\1')")


@dataclass(eq=False)
class StagedTable:
    declared: NamedSheet
    rows: TableRows  # every column is one of its attributes
    decimal: str | None
    key: Columns = ()
    name_columns: Columns = ()
    text_columns: Columns = ()
    ignored: Columns = ()
    _keys: dict[Columns, Table] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        """As in the user's options and in messages."""
        return " ".join(self.declared.name.encode(errors="replace").decode().split())

    @cached_property
    def kind(self) -> str:
        """The type of its rows: "customer" for the table "customers"."""
        return type_name(self.name)

    @cached_property
    def titles(self) -> list[str]:
        return [attribute.title for attribute in self.rows.attributes]

    @property
    def free_columns(self) -> list[int]:
        """The columns to which the user has given no role."""
        taken = {*self.text_columns, *self.ignored}
        return [
            it.position
            for it in self.rows.attributes
            if it.title and it.position not in taken and not (it.is_split or it.has_lists)
        ]

    def is_called(self, name: str) -> bool:
        return plain_title(name) in (plain_title(self.name), plain_title(self.kind))

    def position(self, title: str) -> int | None:
        """The column with a title, in that spelling if there is a choice."""
        titles = self.titles
        if title in titles:
            return titles.index(title)
        alike = (at for at, own in enumerate(titles) if plain_title(own) == plain_title(title))
        return next(alike, None) if plain_title(title) else None

    def address(self, columns: Sequence[int]) -> str:
        """Columns as the user would type them, as in "invoices.customer_id"."""
        return f"{self.name}.{'+'.join(self.titles[at] for at in columns)}"

    def keys(self, columns: Columns) -> Table:
        """A table (line, key) of the rows in which all of `columns` are filled."""
        if columns not in self._keys:
            parts = [as_key(f"c{at}") for at in columns]
            if len(parts) > 1:
                parts = [f"replace({part}, '/', '\\/')" for part in parts]
            are_filled = " AND ".join(f"c{at} NOT IN ({NO_KEY})" for at in columns)
            self._keys[columns] = self.rows.cells.work.table(
                f"""SELECT line, concat_ws('/', {", ".join(parts)}) AS key
                FROM {self.rows.cells} WHERE {are_filled}"""
            )
        return self._keys[columns]

    def distinct_share(self, columns: Columns) -> float:
        """The number of different values for each row: 1 if the columns could be the key."""
        distinct = self.rows.cells.work.value(
            f"SELECT count(DISTINCT key) FROM {self.keys(columns)}"
        )
        return int(distinct) / len(self.rows.cells)

    def all_match(self, column: int, pattern: str) -> bool:
        """Whether every filled cell of a column starts as a regular expression says."""
        return not self.rows.cells.work.value(
            f"""SELECT count(*) FROM {self.rows.cells}
            WHERE c{column} <> '' AND NOT regexp_matches(c{column}, $pattern)""",
            {"pattern": f"^(?:{pattern})"},
        )

    def delete_lines(self, lines: Table) -> None:
        for table in self.rows.cells, *self._keys.values():
            table.work.db.execute(f"DELETE FROM {table} WHERE line IN (SELECT line FROM {lines})")
