"""The columns that a reader wants from a table, checked, a batch at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from suchlike.core.errors import BadFileError
from suchlike.loaders.tables.headers import Placement, choose_layout, find_header
from suchlike.loaders.tables.rows import BlockReader
from suchlike.loaders.tables.table import (
    Block,
    Field,
    Sheet,
    TableInput,
    filled,
    quoted,
)


def read_columns(table: TableInput, fields: Sequence[Field]) -> Iterator[dict[str, Any]]:
    """Batches by field name: a list of text for a name, an array of floats for a number.

    >>> from suchlike.loaders.tables import rows_table
    >>> table = rows_table([{"Score": "-0,5", "Word": " cat "}])
    >>> list(read_columns(table, [Field("word"), Field("score", kind="score")]))
    [{'word': ['cat'], 'score': array([-0.5])}]
    """
    sheet, head, header = _choose_sheet(table, fields)
    layout = choose_layout(table, sheet, head, fields, header)
    if unused := _unused_titles(layout, fields):
        table.notes.append(f"{sheet.name}: these columns were not read: {unused}.")
    reader = BlockReader(sheet, layout, fields)
    first = Block(head.numbers[layout.start :], head.rows[layout.start :])
    is_empty = True
    for block in chain([first], sheet.blocks):
        if batch := reader.read(block):
            is_empty = False
            yield batch
    if is_empty:
        raise BadFileError(f"{sheet.name} has a header but no rows.")
    if reader.had_blank_count:
        table.notes.append(f"{sheet.name}: rows with no count were counted once.")


def _choose_sheet(
    table: TableInput, fields: Sequence[Field]
) -> tuple[Sheet, Block, Placement | None]:
    sheets = []
    for sheet in table.sheets():
        if head := next((block for block in sheet.blocks if any(map(filled, block.rows))), None):
            sheets.append((sheet, head, find_header(sheet, head, fields)))
    if not sheets:
        raise BadFileError(f"{table.name} is empty.")
    chosen = [found for found in sheets if found[2]] or sheets
    if len(chosen) > 1:
        titles = ", ".join(sheet.name.removeprefix(f"{table.name}, ") for sheet, _, _ in chosen)
        raise BadFileError(
            f"{table.name} has several sheets that could be the table: {titles}. Save the right "
            f"one alone, or give only it the header {', '.join(field.name for field in fields)}."
        )
    if len(sheets) > 1:
        table.notes.append(f"{chosen[0][0].name} was read; no other sheet has the header.")
    return chosen[0]


def _unused_titles(layout: Placement, fields: Sequence[Field]) -> str:
    """Worth telling only when one of them may be the count under another name."""
    if len(layout.positions) == len(fields):
        return ""
    used = layout.positions.values()
    rest = [cell for index, cell in enumerate(layout.header) if index not in used]
    return ", ".join(map(quoted, filled(rest)[:10]))
