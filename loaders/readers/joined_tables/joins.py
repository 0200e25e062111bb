"""The joins between tables: those of --ref, the declared ones, and those that titles show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from suchlike.core.errors import InvalidRequestError
from suchlike.core.workspace import Table
from suchlike.loaders.readers.column_titles import (
    KEY_ENDINGS,
    is_identifier,
    plain_title,
    title_words,
    without_key_ending,
)
from suchlike.loaders.readers.joined_tables.keys import has_titled_key, require_unique
from suchlike.loaders.readers.joined_tables.options import columns_at
from suchlike.loaders.readers.joined_tables.staged_table import Columns, StagedTable
from suchlike.loaders.readers.tables.table import listed, quoted

# Of a column's values, this share must be keys of a table that its title does not name.
MATCHING_SHARE = 0.5
_GENERAL_TITLES = (*KEY_ENDINGS, "name", "title", "label")


@dataclass(eq=False)
class Join:
    table: StagedTable
    columns: Columns
    target: StagedTable
    target_columns: Columns

    def __str__(self) -> str:
        return f"{self.table.address(self.columns)}={self.target.address(self.target_columns)}"

    @property
    def predicate(self) -> str:
        """What the target is to a row: "support rep" for the column "SupportRepId"."""
        title = self.table.titles[self.columns[0]]
        is_same = plain_title(title) == plain_title(self.target.titles[self.target_columns[0]])
        own = "" if is_same or len(self.columns) > 1 else without_key_ending(title)
        return own or " ".join(title_words(self.target.kind)) or self.target.kind

    @cached_property
    def compared(self) -> str:
        """SQL for a key as it is compared: in any letter case, unless that tells keys apart."""
        keys = self.target.keys(self.target_columns)
        query = f"SELECT count(DISTINCT lower(key)) = count(DISTINCT key) FROM {keys}"
        return "lower({}.key)" if keys.work.value(query) else "{}.key"

    def matches(self) -> Table:
        """A view (line, key, target_line). `target_line` is NULL where a row leads nowhere."""
        own, theirs = self.table.keys(self.columns), self.target.keys(self.target_columns)
        return own.work.view(
            f"""SELECT own.line, own.key, theirs.line AS target_line
            FROM {own} AS own LEFT JOIN {theirs} AS theirs
            ON {self.compared.format("own")} = {self.compared.format("theirs")}"""
        )

    @cached_property
    def matching_share(self) -> float:
        """The share of the column's different values that are keys of the target."""
        own, theirs = self.table.keys(self.columns), self.target.keys(self.target_columns)
        share = own.work.value(
            f"""SELECT avg(({self.compared.format("own")} IN
                (SELECT {self.compared.format("theirs")} FROM {theirs} AS theirs))::INTEGER)
            FROM (SELECT DISTINCT key FROM {own}) AS own"""
        )
        return float(share or 0)


def find_joins(tables: Sequence[StagedTable], refs: Sequence[str]) -> list[Join]:
    """All joins. Each leads to columns whose values are unique."""
    joins: list[Join] = []
    for join in (_parse_ref(tables, ref) for ref in refs):
        if any(it.table is join.table and it.columns == join.columns for it in joins):
            address = join.table.address(join.columns)
            raise InvalidRequestError(f"{address} is in --ref twice.", parameter="ref")
        joins.append(join)
    declared = [join for table in tables for join in _declared(table, tables)]
    joins += [it for it in declared if not _is_joined(it.table, it.columns, joins)]
    # Keys come first: a table whose key is another's adds to that one, and is not what is meant.
    keys = [(it, it.key[0]) for it in tables if len(it.key) == 1 and not has_titled_key(it)]
    others = [(it, at) for it in tables for at in it.free_columns if it.key != (at,)]
    for columns in keys, others:
        targets = [it for it in tables if len(it.key) == 1 and not _has_borrowed_key(it, joins)]
        for table, column in columns:
            if not _is_joined(table, (column,), joins):
                joins += _inferred(table, column, targets)
    for join in joins:
        address = join.table.address(join.columns)
        advice = f"As {address} refers to it, give each row its own, or pass --ignore {address}."
        require_unique(join.target, join.target_columns, advice)
    return joins


def _is_joined(table: StagedTable, columns: Columns, joins: Sequence[Join]) -> bool:
    return any(it.table is table and set(columns) <= set(it.columns) for it in joins)


def _has_borrowed_key(table: StagedTable, joins: Sequence[Join]) -> bool:
    """Whether the key is another table's, as the "customer_id" of "customer_details" is."""
    is_nameless = not (table.name_columns or has_titled_key(table))
    return is_nameless and _is_joined(table, table.key, joins)


def _parse_ref(tables: Sequence[StagedTable], ref: str) -> Join:
    own, equals, theirs = ref.partition("=")
    if not equals:
        raise InvalidRequestError(
            f"--ref {quoted(ref)} should be like invoices.buyer=customers.id.", parameter="ref"
        )
    join = Join(*columns_at(tables, own, "ref"), *columns_at(tables, theirs, "ref"))
    is_circular = (join.table, join.columns) == (join.target, join.target_columns)
    if is_circular or len(join.columns) != len(join.target_columns):
        raise InvalidRequestError(
            f"--ref {join} should name other columns on the right, and as many.", parameter="ref"
        )
    if not join.matching_share:
        raise InvalidRequestError(
            f"--ref {join} joins nothing, as no value is in both. {_could_be_meant(join, tables)}",
            parameter="ref",
        )
    return join


def _could_be_meant(join: Join, tables: Sequence[StagedTable]) -> str:
    """The other columns with which one side of a failed join has values in common."""
    columns = [(it, (at,)) for it in tables for at in it.free_columns]
    rivals = [Join(join.table, join.columns, *it) for it in columns]
    rivals += [Join(*it, join.target, join.target_columns) for it in columns]
    fitting = [
        it
        for it in rivals
        if (it.table, it.columns) != (it.target, it.target_columns)
        and it.matching_share >= MATCHING_SHARE
        and it.target.distinct_share(it.target_columns) == 1
    ]
    if fitting:
        fitting.sort(key=lambda it: -it.matching_share)
        return f"These would match: {', '.join(map(str, fitting[:10]))}."
    ends = join.table.keys(join.columns), join.target.keys(join.target_columns)
    own, theirs = (it.work.value(f"SELECT arg_min(key, line) FROM {it}") or "" for it in ends)
    return (
        f"They start with {quoted(own)} and {quoted(theirs)}. "
        f"The columns of {join.target.name} are {listed(join.target.titles)}."
    )


def _declared(table: StagedTable, tables: Sequence[StagedTable]) -> Iterator[Join]:
    for key in table.declared.foreign_keys:
        for target in tables:
            if target.declared.name.casefold() == key.target.casefold():
                own = tuple(it for it in map(table.position, key.columns) if it is not None)
                named = (it for it in map(target.position, key.target_columns) if it is not None)
                theirs = tuple(named) or target.key
                is_ignored = {*own} & {*table.ignored} or {*theirs} & {*target.ignored}
                if len(own) == len(theirs) == len(key.columns) and not is_ignored:
                    yield Join(table, own, target, theirs)


def _inferred(table: StagedTable, column: int, targets: Sequence[StagedTable]) -> list[Join]:
    """The one join, if any, that a column's title and values show."""
    title = table.titles[column]
    possible = [
        Join(table, (column,), it, it.key) for it in targets if (it, it.key) != (table, (column,))
    ]
    lengths = [_naming_length(title, it.target) for it in possible]
    named = [it for it, length in zip(possible, lengths, strict=True) if 0 < length == max(lengths)]
    found = [it for it in named if it.matching_share] or [
        it for it in possible if _has_same_title(it) and it.matching_share >= MATCHING_SHARE
    ]
    if len(found) > 1:
        choices = ", or ".join(f"--ref {it}" for it in found)
        raise InvalidRequestError(
            f"{table.address([column])} could refer to more than one table. Give {choices}.",
            parameter="ref",
        )
    return found


def report_unjoined(tables: Sequence[StagedTable], joins: Sequence[Join]) -> None:
    """Name the columns that are titled as references but join nothing, and the tables apart."""
    report = tables[0].rows.cells.work.report
    if loose := [
        table.address([at])
        for table in tables
        for at in table.free_columns
        if is_identifier(table.titles[at]) and at not in table.key
        if not _is_joined(table, (at,), joins)
    ]:
        report.say(
            f"Ids that match no table's key by title and values: {listed(loose)}. See --ref."
        )
    joined = {table for it in joins for table in (it.table, it.target)}
    if len(tables) > 1 and (apart := [it.name for it in tables if it not in joined]):
        report.say(f"Joined to no other table: {listed(apart)}. See --ref.")


def _naming_length(title: str, target: StagedTable) -> int:
    """How many letters of a title name a table: "billing_address_id" names "addresses"."""
    words = title_words(title)
    endings = (*KEY_ENDINGS, plain_title(target.titles[target.key[0]]))
    tails = {"".join(words[at:]) for at in range(len(words))}
    for name in plain_title(target.kind), plain_title(target.name):
        if name == plain_title(title) or any(name + ending in tails for ending in endings):
            return len(name)
    return 0


def _has_same_title(join: Join) -> bool:
    """Whether a column is titled as the target's key, as "sku" is, and so may refer to it."""
    title = plain_title(join.table.titles[join.columns[0]])
    if title in _GENERAL_TITLES or title != plain_title(join.target.titles[join.target_columns[0]]):
        return False
    # Between two keys the title shows no direction, but stock adds to the products that have names.
    is_key = join.columns == join.table.key
    return not is_key or (bool(join.target.name_columns) and not join.table.name_columns)
