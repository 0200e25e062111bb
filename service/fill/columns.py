"""Choosing what to add to each column."""

from collections.abc import Callable

from openpyxl.utils import get_column_letter

from suchlike.core import limits
from suchlike.core.errors import UnknownNameError
from suchlike.core.names import name_key
from suchlike.fill.grid import Grid, Suggest, is_value
from suchlike.fill.headings import last_heading_row
from suchlike.fill.results import FilledColumn

KNOWN_SHARE = 0.25  # below this a column holds notes or codes, and a known cell is chance
SPARE_SUGGESTIONS = 20


def continue_columns(
    grid: Grid, suggest: Suggest, rows: int, header: bool | None, can_write: Callable[[str], bool]
) -> list[FilledColumn]:
    """Put up to `rows` names for each column in the grid's `added`."""
    if not grid.columns:
        return []
    top = last_heading_row(grid, header, suggest)
    titles = {} if grid.header_row is None else grid.row(grid.header_row)
    results = []
    for index in sorted(grid.columns.keys() | grid.formulas.keys()):
        result = FilledColumn(grid.sheet, get_column_letter(index + 1), titles.get(index))
        cells = grid.below(top, index)
        if 2 * sum(row > top for row in grid.formulas.get(index, ())) > len(cells):
            result.left_alone = "it holds formulas"
        elif not cells:
            result.left_alone = "it has no examples"
        elif 2 * sum(map(is_value, cells)) > len(cells):
            result.left_alone = "it holds numbers, dates or yes and no"
        else:
            present = set(map(name_key, grid.columns[index].values()))
            names = _suggestions(list(dict.fromkeys(cells)), suggest, rows, result)
            fresh = {name_key(name): name for name in reversed(names) if can_write(name)}
            result.added = [
                name
                for name in names
                if fresh.get(key := name_key(name)) == name and key not in present
            ][:rows]
            if not result.added and not result.left_alone:
                result.left_alone = "the graph has no more names like these"
            grid.append(index, result.added)
        results.append(result)
    return results


def _suggestions(cells: list[str], suggest: Suggest, rows: int, result: FilledColumn) -> list[str]:
    """New names for the cells, best first. What the graph does not know goes in `result`."""
    result.unknown = [text for text in cells if len(text) > limits.NAME_CHARACTERS]
    usable = [text for text in cells if len(text) <= limits.NAME_CHARACTERS]
    is_long = len(usable) > limits.EXAMPLES
    limit = min(rows + SPARE_SUGGESTIONS, limits.RESULTS)
    known: list[str] = []
    names: list[str] = []
    for start in range(0, len(usable), limits.EXAMPLES):
        part = usable[start : start + limits.EXAMPLES]
        try:
            answer = suggest(part, 1 if is_long else limit)
        except UnknownNameError as error:
            result.unknown += part
            result.near |= error.details.get("near", {})
        else:
            result.unknown += answer.unknown
            result.near |= answer.near
            known += answer.names
            names = [suggestion.name for suggestion in answer]
    if len(cells) - len(result.unknown) < KNOWN_SHARE * len(cells):
        result.left_alone = f"the graph knows {'few' if known else 'none'} of its cells"
        return []
    if is_long:
        # An even sample stands for the column, and the rest of it may come back as suggestions.
        sample = known[:: -(-len(known) // limits.EXAMPLES)]
        answer = suggest(sample, min(limit + len(known) - len(sample), limits.RESULTS))
        names = [suggestion.name for suggestion in answer]
    spelled_otherwise = set(known)
    return [name for name in names if name not in spelled_otherwise]
