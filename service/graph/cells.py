"""A row's cells, or a node's properties, as the source has them."""

from collections.abc import Sequence

from suchlike.graph.snapshot import Snapshot
from suchlike.index.features import CELL_END, CELLS, TITLE_END

Cells = dict[str, list[str]]


def cells_of(graph: Snapshot, entities: Sequence[int]) -> list[Cells]:
    """Return each entity's values by the title of their column, in the order of the columns."""
    return [decode_cells(text or "") for text in graph.details(CELLS, list(entities))]


def decode_cells(text: str) -> Cells:
    r"""
    >>> decode_cells("year\t1975\ncast\tRoy Scheider\ncast\tRobert Shaw\n")
    {'year': ['1975'], 'cast': ['Roy Scheider', 'Robert Shaw']}
    """
    cells: Cells = {}
    for cell in text.split(CELL_END)[:-1]:
        title, _, value = cell.partition(TITLE_END)
        cells.setdefault(title, []).append(value)
    return cells
