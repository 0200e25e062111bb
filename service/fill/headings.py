"""Telling a sheet's titles and header from its examples."""

import heapq

from suchlike.core import limits
from suchlike.core.english import singular_phrase
from suchlike.core.errors import UnknownNameError
from suchlike.core.names import name_key
from suchlike.fill.grid import Grid, Suggest, is_value
from suchlike.results import Suggestion
from suchlike.results.sets import DOUBTFUL

TOP_ROWS = 5
COLUMNS_ASKED = 8
EXAMPLES_ASKED = 20
PEERS = 200
FAINT = 0.5  # the likeness of a cell that is only a doubtful peer of those below
_USUAL_TITLES = {"name", "item", "entity", "example", "title", "keyword", "term", "word", "list"}


def last_heading_row(grid: Grid, header: bool | None, suggest: Suggest) -> int:
    """The row below which the examples start, or -1. Sets the grid's `header_row`."""
    top = heapq.nsmallest(TOP_ROWS, {row for cells in grid.columns.values() for row in cells})
    widths = {row: len(grid.row(row)) for row in top}
    first = next((row for row in top if widths[row] > 1), top[0])  # a title is one cell
    if header is False:
        return first - 1
    heading = None
    for row in top:
        likeness = _likeness(grid, row, suggest)
        if likeness > 0:
            break
        starts_table = row - 1 not in widths and row + 1 in widths
        if likeness < 0 or heading is None or starts_table or widths[row] > widths[heading] == 1:
            heading = row
    if header and (heading is None or heading < first):
        heading = first
    if heading is not None and heading >= first:
        grid.header_row = heading
    return -1 if heading is None else heading


def _likeness(grid: Grid, row: int, suggest: Suggest) -> int:
    """Above 0 if a row is like those under it, below 0 if it names them, 0 if nothing shows."""
    cells = list(grid.row(row).items())[:COLUMNS_ASKED]
    signs = [_cell_likeness(text, grid.below(row, column), suggest) for column, text in cells]
    # A title can be a faint peer of its column, as "material" is of steel, so one such is no sign.
    named = sum(not is_value(text) for _, text in cells)
    return sum(map(int, signs)) or int(FAINT in signs and 2 * signs.count(FAINT) >= named)


def _cell_likeness(text: str, below: list[str], suggest: Suggest) -> float:
    below = below[:EXAMPLES_ASKED]
    if is_value(text):
        return 0  # a year may be a title
    if below and all(map(is_value, below)):
        return -1
    key = singular_phrase(name_key(text))
    if key in _USUAL_TITLES:
        return -1
    if not below:
        return 1 if peers([text], suggest) else 0
    if text in below:
        return 1
    others = peers([name for name in below if not is_value(name)], suggest)
    # A noisy taxonomy also offers "fruit" as a peer of apple and pear, so concepts come first.
    concepts = {name_key(concept.name) for peer in others[:5] for concept in peer.concepts}
    if key in concepts or key in {concept.rpartition(" ")[2] for concept in concepts}:
        return -1
    matches = [peer for peer in others if name_key(peer.name) in (key, name_key(text))]
    keys = set(map(name_key, below))
    matches = matches or [peer for peer in peers([text], suggest) if name_key(peer.name) in keys]
    if not matches:
        return 0
    return 1 if max(peer.confidence for peer in matches) >= DOUBTFUL else FAINT


def peers(names: list[str], suggest: Suggest) -> list[Suggestion]:
    names = [name for name in names if len(name) <= limits.NAME_CHARACTERS]
    try:
        return list(suggest(names, PEERS)) if names else []
    except UnknownNameError:
        return []
