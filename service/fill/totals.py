"""The row of totals under a table, which names are added above."""

from suchlike.core.names import name_key
from suchlike.fill.grid import Grid, Suggest, is_value
from suchlike.fill.headings import peers
from suchlike.loaders.readers.tables.numerals import TOTAL_LABEL

EXAMPLES_ASKED = 20
CLOSE_PEERS = 50


def set_totals_aside(grid: Grid, heading_row: int, suggest: Suggest) -> None:
    """Take the labels of totals out of the grid's examples, and set its `total_row`."""
    rows = set(grid.sum_rows)
    for column, cells in grid.columns.items():
        labels = [row for row in cells if row > heading_row and TOTAL_LABEL.fullmatch(cells[row])]
        if labels and not _is_a_member(cells[labels[-1]], grid.below(heading_row, column), suggest):
            rows.update(labels)
            for row in labels:
                del cells[row]
    filled = {row for cells in grid.columns.values() for row in cells if row > heading_row}
    # Footnotes may follow the totals, but statistics often start with them.
    for row in sorted(rows, reverse=True):
        if sum(other < row for other in filled) > sum(other > row for other in filled):
            grid.end_at(row)
            return


def _is_a_member(label: str, column: list[str], suggest: Suggest) -> bool:
    """Under BP and Shell, Total is a company."""
    others = [text for text in column if text != label and not is_value(text)][:EXAMPLES_ASKED]
    return name_key(label) in {name_key(it.name) for it in peers(others, suggest)[:CLOSE_PEERS]}
