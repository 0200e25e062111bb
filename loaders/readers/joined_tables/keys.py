"""Which columns of a table are its key, and which name its rows."""

from suchlike.loaders.readers.column_titles import (
    DISTINCT_NAMES_SHARE,
    KEY_ENDINGS,
    name_titles,
    plain_title,
)
from suchlike.loaders.readers.joined_tables.staged_table import Columns, StagedTable
from suchlike.loaders.readers.tables.table import quoted

DESCRIPTION_CHARACTERS = 60  # a "description" that is never longer may be a name
_ROW_NUMBER_TITLES = ("index", "unnamed0")  # as pandas writes them
_NO_FRACTION = r"[^.,]*$|.*[^\d.,-]|-?\d+[.,]00?$"


def likely_key(table: StagedTable) -> Columns:
    """The declared key, else a column titled as the key, else a first column with no repeats."""
    declared = tuple(map(table.position, table.declared.primary_key))
    if declared and set(declared).isdisjoint([None, *table.ignored]):
        return tuple(at for at in declared if at is not None)
    by_title = {plain_title(table.titles[at]): at for at in reversed(table.free_columns)}
    titled = [by_title[it] for it in _key_titles(table) if it in by_title]
    others = [by_title[it] for it in KEY_ENDINGS if it in by_title]
    first = [at for it, at in by_title.items() if it not in _ROW_NUMBER_TITLES]
    others += [at for at in sorted(first)[:1] if table.all_match(at, _NO_FRACTION)]
    # A titled key with repeats is still the key, so that a join to it is refused and not missed.
    unique = (at for at in titled or others if table.distinct_share((at,)) == 1)
    return (*unique, *titled)[:1]


def has_titled_key(table: StagedTable) -> bool:
    """Whether the key is called "id" or after its table, and so refers to no other."""
    return len(table.key) == 1 and plain_title(table.titles[table.key[0]]) in _key_titles(table)


def _key_titles(table: StagedTable) -> list[str]:
    names = plain_title(table.kind), plain_title(table.name)
    return ["id", *(name + ending for ending in KEY_ENDINGS for name in names)]


def likely_name(table: StagedTable) -> Columns:
    """The columns whose values, joined by a space, name the rows."""
    positions = {table.titles[at]: at for at in table.free_columns}
    for titles, is_guess in name_titles(tuple(positions), (table.kind, table.name)):
        columns = tuple(positions[title] for title in titles)
        if len(table.keys(columns)) and (not is_guess or _are_distinct(table, columns)):
            return columns
    for title, at in positions.items():
        if (
            plain_title(title).removeprefix(plain_title(table.kind)) == "description"
            and table.all_match(at, f".{{0,{DESCRIPTION_CHARACTERS}}}$")
            and _are_distinct(table, (at,))
            and table.key
        ):
            return (at,)
    return ()


def _are_distinct(table: StagedTable, columns: Columns) -> bool:
    return table.distinct_share(columns) >= DISTINCT_NAMES_SHARE


def require_unique(table: StagedTable, columns: Columns, advice: str) -> None:
    """Refuse two rows with one key, unless they are the same in every cell."""
    cells, keys, work = table.rows.cells, table.keys(columns), table.rows.cells.work
    repeated = f"FROM {keys} QUALIFY count(*) OVER (PARTITION BY key) > 1"
    others = "".join(f", c{at}" for at in range(len(table.titles)) if at not in columns)
    copies = work.table(
        f"""SELECT line FROM ({repeated}) JOIN {cells} USING (line)
        QUALIFY row_number() OVER (PARTITION BY key{others} ORDER BY line) > 1"""
    )
    sheet = table.rows.sheet
    if len(copies):
        first = sheet.place(work.value(f"SELECT min(line) FROM {copies}"))
        work.report.count("Rows that repeat an earlier row were left out", first, len(copies))
        table.delete_lines(copies)
    for key, (first, second) in work.rows(
        f"""SELECT key, min(line, 2) AS lines FROM ({repeated}) GROUP BY key
        ORDER BY lines[2] LIMIT 1"""
    ):
        raise sheet.error(
            second,
            f"{quoted(key)} under {table.address(columns)} is also in {sheet.row_name(first)}. "
            + advice,
        )
