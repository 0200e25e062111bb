"""Which column holds what, and where the data starts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.loaders.tables.numerals import readings
from suchlike.loaders.tables.table import (
    Block,
    Field,
    Row,
    Sheet,
    TableInput,
    cell_text,
    filled,
    quoted,
)

TITLE_ROWS = 100
SKIPPED = ("-", "_", "")

# Words, but not those that people type in place of a number.
_TITLE = re.compile(
    r"(?!(?:n[./]?a\.?n?|inf\w*|null|none|unknown|tbd|many|few|one|two|ten|.)$)[^\W\d]\D*",
    re.IGNORECASE,
)


class Placement(NamedTuple):
    positions: dict[Field, int]
    width: int
    start: int  # the index of the first row of data
    header: Row = ()


def label(text: str) -> str:
    """A column's title in the form in which it is compared.

    >>> label(" # Entity_Name: "), label("Count (n)"), label("entityA")
    ('entity', 'count', 'entitya')
    """
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=\w) *[(\[].*", "", text[:100].casefold()))
    return re.sub(r"(?<=.)(?:name|label)$", "", "".join(words))


def _rank(field: Field, text: str) -> int | None:
    """How good a title for the field some text is; 0 is best."""
    names, title = (field.name, *field.synonyms), label(text)
    forms = (title, title.removesuffix("s"), re.sub("ies$", "y", title), title.removesuffix("es"))
    return min((names.index(form) for form in forms if form in names), default=None)


def _match(row: Row, fields: Sequence[Field]) -> dict[Field, list[int]] | None:
    """The columns with each field's best title, if the row is a header."""
    found: dict[Field, list[int]] = {}
    for field in fields:
        taken = {columns[0] for columns in found.values()}
        ranks = {
            index: rank
            for index, cell in enumerate(row)
            if cell and index not in taken and (rank := _rank(field, cell_text(cell))) is not None
        }
        if ranks:
            best = min(ranks.values())
            found[field] = [index for index in ranks if ranks[index] == best]
        elif field.required:
            return None
    return found


def find_header(sheet: Sheet, head: Block, fields: Sequence[Field]) -> Placement | None:
    """The layout that a header row gives, if the sheet has one."""
    for index, row in enumerate(head.rows[: 1 if sheet.first_row_is_header else TITLE_ROWS]):
        found = _match(row, fields)
        # "instance,class,12" is data.
        if not found or (len(found) < len(fields) == len(filled(row)) and any(map(readings, row))):
            continue
        for field, columns in found.items():
            if len(columns) > 1:
                raise sheet.error(
                    head.numbers[index],
                    f"columns {columns[0] + 1} and {columns[1] + 1} both look like the "
                    f"{field.name}. Rename or remove one.",
                )
        width = max(column for column, cell in enumerate(row) if cell_text(cell)) + 1
        positions = {field: columns[0] for field, columns in found.items()}
        return Placement(positions, width, index + 1, row)
    return None


def choose_layout(
    table: TableInput, sheet: Sheet, head: Block, fields: Sequence[Field], header: Placement | None
) -> Placement:
    if header and _has_data_above(head, header):
        if not table.columns and not table.in_field_order:
            raise sheet.error(
                head.numbers[header.start - 1],
                "this looks like the header, but the rows above it look like data. "
                "Move it to the top, or leave an empty row between it and a title.",
            )
        header = None
    if table.columns:
        return _as_told(table, sheet, head, _told_positions(table.columns, fields), header)
    if header:
        return header
    if table.in_field_order and not sheet.first_row_is_header:
        width = max(sum(field.required for field in fields), *map(len, head.rows))
        positions = {field: index for index, field in enumerate(fields[:width])}
        return Placement(positions, len(positions), 0)
    first = max(head.rows[:TITLE_ROWS], key=lambda row: len(filled(row)))
    names = [field.name for field in fields]
    swapped = [names[1], names[0], *names[2:]]
    raise BadFileError(
        f"{sheet.name} has no header that names the columns {', '.join(names)}: it starts with "
        f"{quoted(', '.join(filled(first)))}. Add one, or give their order, as in "
        f"--columns {','.join(names)} or --columns {','.join(swapped)}."
    )


def _has_data_above(head: Block, header: Placement) -> bool:
    """A title may have a comma, so above "entity,concept" it takes a few rows to tell."""
    is_plain = all(
        field.kind == "name" and label(cell_text(header.header[index])) == field.name
        for field, index in header.positions.items()
    )
    needed = 3 if is_plain else 1
    above = head.rows[: header.start - 1][-needed:]
    return len(above) == needed and all(
        index < len(row)
        and (cell_text(row[index]) if field.kind == "name" else readings(row[index]))
        for row in above
        for field, index in header.positions.items()
    )


def _told_positions(columns: Sequence[str], fields: Sequence[Field]) -> Placement:
    names = columns.split(",") if isinstance(columns, str) else columns
    positions: dict[Field, int] = {}
    advice = (
        f"Name each of {', '.join(field.name for field in fields)} once, and skip others with -."
    )
    for index, name in enumerate(names):
        if name.strip() not in SKIPPED:
            free = (f for f in fields if f not in positions and _rank(f, name) is not None)
            if (field := next(free, None)) is None:
                raise InvalidRequestError(
                    f"--columns cannot have {quoted(name)} there. {advice}", parameter="columns"
                )
            positions[field] = index
    for field in fields:
        if field.required and field not in positions:
            raise InvalidRequestError(
                f"--columns lacks {field.name}. {advice}", parameter="columns"
            )
    return Placement(positions, len(names), 0)


def _as_told(
    table: TableInput, sheet: Sheet, head: Block, told: Placement, header: Placement | None
) -> Placement:
    if header:
        if any(header.positions.get(field, at) != at for field, at in told.positions.items()):
            table.notes.append(f"{sheet.name}: --columns was followed, though the header differs.")
        return header._replace(positions=told.positions, width=max(told.width, header.width))
    start = 0
    if not table.in_field_order:
        start = next((at for at, row in enumerate(head.rows) if len(filled(row)) > 1), 0)
    is_foreign = not table.in_field_order and _is_foreign_header(head.rows[start:], told)
    if sheet.first_row_is_header or is_foreign:
        row = head.rows[start]
        told = told._replace(header=row, width=max(told.width, len(row)))
        start += 1
    if not sheet.first_row_is_header:
        table.notes += [
            f"{sheet.place(number)} was taken for a heading: {quoted(', '.join(filled(row)))}."
            for number, row in zip(head.numbers, head.rows[:start], strict=False)
            if filled(row)
        ][:TITLE_ROWS]
    return told._replace(start=start)


def _is_foreign_header(rows: Sequence[Row], layout: Placement) -> bool:
    """Whether the first row has a word above the numbers, and no name that the data has too."""
    if len(rows) < 2 or min(map(len, rows[:2])) <= max(layout.positions.values()):
        return False
    titles = {index: cell_text(rows[0][index]) for index in layout.positions.values()}
    numeric = [index for field, index in layout.positions.items() if field.kind != "name"]
    return any(
        _TITLE.fullmatch(titles[index]) and readings(rows[1][index]) for index in numeric
    ) and not any(
        cell_text(row[index]) == title
        for row in rows[1:TITLE_ROWS]
        for index, title in titles.items()
        if index < len(row)
    )
