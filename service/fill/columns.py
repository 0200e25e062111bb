"""Choosing what to add to each column."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, UnknownNameError
from suchlike.fill.grid import Grid, Suggest, is_value
from suchlike.fill.headings import last_heading_row
from suchlike.fill.results import FilledColumn
from suchlike.fill.spelling import AlreadyNamed, ColumnStyle
from suchlike.fill.totals import set_totals_aside
from suchlike.results import Suggestion
from suchlike.results.sets import LIKELY

KNOWN_SHARE = 0.25  # below this a column holds notes or codes, and a known cell is chance
SPARE_SUGGESTIONS = 20


@dataclass(frozen=True)
class Sense:
    """A concept that the user chose, and how to ask the graph about it."""

    concept: str
    suggest: Suggest  # holds to the concept

    def fits(self, examples: list[str]) -> bool:
        answer = self.suggest(examples, 1)
        return len(answer.outside) < len(answer.names)


@dataclass(frozen=True)
class Wishes:
    rows: int = 10
    header: bool | None = None  # None: the first row's cells decide
    confidence: float = LIKELY
    sense: Sense | None = None


@dataclass
class _Column:
    grid: Grid
    index: int
    cells: list[str]  # the examples
    result: FilledColumn
    known: list[str] = field(default_factory=list)  # the examples, as the graph spells them

    @property
    def sample(self) -> list[str]:
        """An even sample stands for a column that is longer than a question may be."""
        return self.known[:: -(-len(self.known) // limits.EXAMPLES)]


def continue_columns(
    grids: Sequence[Grid], suggest: Suggest, wishes: Wishes, can_write: Callable[[str], bool]
) -> list[FilledColumn]:
    """Put the names for each column in its grid's `added`."""
    columns = [it for grid in grids if grid.columns for it in _columns(grid, suggest, wishes)]
    of_names = [column for column in columns if not column.result.left_alone]
    if wishes.sense:
        _choose_for_sense(of_names, wishes.sense)
    for column in of_names:
        ask = wishes.sense.suggest if wishes.sense and column.result.concept else suggest
        # The names that are not in the sample may come back as suggestions.
        limit = 2 * wishes.rows + SPARE_SUGGESTIONS + len(column.known) - len(column.sample)
        _add_names(column, ask(column.sample, min(limit, limits.RESULTS)), wishes, can_write)
    return [column.result for column in columns]


def _columns(grid: Grid, suggest: Suggest, wishes: Wishes) -> Iterator[_Column]:
    top = last_heading_row(grid, wishes.header, suggest)
    set_totals_aside(grid, top, suggest)
    titles = {} if grid.header_row is None else grid.row(grid.header_row)
    for index in sorted(grid.columns.keys() | grid.formulas.keys()):
        cells = grid.below(top, index)
        result = FilledColumn(grid.sheet, get_column_letter(index + 1), titles.get(index))
        column = _Column(grid, index, list(dict.fromkeys(cells)), result)
        if 2 * sum(row > top for row in grid.formulas.get(index, ())) > len(cells):
            result.left_alone = "it holds formulas"
        elif not cells:
            result.left_alone = "it has no examples"
        elif 2 * sum(map(is_value, cells)) > len(cells):
            result.left_alone = "it holds numbers, dates or yes and no"
        else:
            _look_up(column, suggest)
        yield column


def _look_up(column: _Column, suggest: Suggest) -> None:
    """Sort the cells into those that the graph knows and those that it does not."""
    cells, result = column.cells, column.result
    result.unknown = [text for text in cells if len(text) > limits.NAME_CHARACTERS]
    usable = [text for text in cells if len(text) <= limits.NAME_CHARACTERS]
    for start in range(0, len(usable), limits.EXAMPLES):
        part = usable[start : start + limits.EXAMPLES]
        try:
            answer = suggest(part, 1)
        except UnknownNameError as error:
            result.unknown += part
            result.near |= error.details.get("near", {})
        else:
            result.unknown += answer.unknown
            result.near |= answer.near
            column.known += answer.names
    if len(cells) - len(result.unknown) < KNOWN_SHARE * len(cells):
        result.left_alone = f"the graph knows {'few' if column.known else 'none'} of its cells"


def _choose_for_sense(columns: list[_Column], sense: Sense) -> None:
    """Of several columns, the concept steers only those in which it is a reading."""
    chosen = [column for column in columns if len(columns) == 1 or sense.fits(column.sample)]
    if columns and not chosen:
        raise InvalidRequestError(
            f'No column has a name with the concept "{sense.concept}".', parameter="concept"
        )
    for column in chosen:
        column.result.concept = sense.concept


def _add_names(
    column: _Column,
    suggestions: Iterable[Suggestion],
    wishes: Wishes,
    can_write: Callable[[str], bool],
) -> None:
    grid, result = column.grid, column.result
    unknown = set(result.unknown)
    style = ColumnStyle.of([it for it in column.cells if it not in unknown], column.known)
    named = AlreadyNamed([*grid.columns[column.index].values(), *column.known])
    room = grid.room(column.index)
    stop = None
    for suggestion in suggestions:
        name = style.spell(suggestion.name)
        if not can_write(name) or not named.add(suggestion.name):
            continue
        if suggestion.confidence < wishes.confidence:
            confidence = math.floor(100 * suggestion.confidence) / 100  # 0.249 is not 0.25
            stop = stop or (
                f'the next name, "{name}", has a confidence of only {confidence:.2f}. '
                "For more, lower --confidence"
            )
            continue  # a later name may fit more of the examples
        if len(result.added) == room:
            stop = "this sheet's totals cannot be moved down. Insert empty rows above them"
            break
        result.added.append(name)
        if len(result.added) == wishes.rows:
            break
    stop = stop or "the graph has no more names like these"
    if not result.added:
        result.left_alone = stop
    elif len(result.added) < wishes.rows:
        result.stopped = stop
    grid.append(column.index, result.added)
