"""What the user says of several tables, and the columns that each option names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from suchlike.core.errors import InvalidRequestError
from suchlike.loaders.readers.column_titles import is_secret
from suchlike.loaders.readers.entity_table.rows import Titles, title_list
from suchlike.loaders.readers.joined_tables.staged_table import Columns, StagedTable
from suchlike.loaders.readers.tables.table import listed, quoted


class TableOptions(NamedTuple):
    """A column is TABLE.COLUMN, or COLUMN if only one table has it. A `ref` is COLUMN=COLUMN."""

    ref: Sequence[str] = ()
    name: Sequence[str] = ()
    split: Sequence[str] = ()
    text: Sequence[str] = ()
    ignore: Sequence[str] = ()

    @classmethod
    def of(cls, **options: Titles) -> Self:
        return cls(**{option: title_list(given) for option, given in options.items()})


def apply_roles(tables: Sequence[StagedTable], options: TableOptions) -> None:
    """Mark the columns of --name, --split, --text and --ignore, and ignore any secrets."""
    for address in options.name:
        table, columns = columns_at(tables, address, "name")
        table.name_columns += columns
    for address in options.text:
        table, columns = columns_at(tables, address, "text")
        table.text_columns += columns
    for address in options.ignore:
        table, columns = columns_at(tables, address, "ignore")
        table.ignored += columns
    for address in options.split:
        table, columns = columns_at(tables, address, "split")
        for at in columns:
            table.rows.attributes[at].is_split = True
    for table in tables:
        for at in table.free_columns:
            if is_secret(table.titles[at]) and at not in table.name_columns:
                table.ignored += (at,)
                what = "Columns that may be secrets were left out"
                table.rows.cells.work.report.count(what, table.address([at]))


def columns_at(
    tables: Sequence[StagedTable], address: str, option: str
) -> tuple[StagedTable, Columns]:
    """The columns that an option names. Those of a composite key are joined by "+"."""
    address = address.strip()
    readings = list(_readings(tables, address)) or [(table, address) for table in tables]
    found = [(table, columns) for table, rest in readings if (columns := _columns(table, rest))]
    if len(found) == 1:
        return found[0]
    if found:
        cause = f"could be {listed([table.address(columns) for table, columns in found])}"
    elif readings[0][1] != address:
        table = readings[0][0]
        cause = f"is no column. Those of {table.name} are {listed(table.titles)}"
    else:
        cause = f"is no TABLE.COLUMN. The tables are {listed([it.name for it in tables])}"
    raise InvalidRequestError(f"--{option} {quoted(address)} {cause}.", parameter=option)


def _readings(tables: Sequence[StagedTable], address: str) -> Iterator[tuple[StagedTable, str]]:
    """Each table that `address` starts with, and the rest. Either may have a dot in its name."""
    for at, character in enumerate(address):
        if character == ".":
            yield from ((it, address[at + 1 :]) for it in tables if it.is_called(address[:at]))


def _columns(table: StagedTable, titles: str) -> Columns:
    for parts in [titles], titles.split("+"):
        columns = tuple(at for part in parts if (at := table.position(part)) is not None)
        if len(columns) == len(parts):
            return columns
    return ()
