"""One sheet's cells, whatever file they are from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from suchlike.results import Suggestions

Suggest = Callable[[list[str], int], Suggestions]

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_VALUE = re.compile(
    r"[\W\d_]+|[\d.,+-]+e[\d+-]+|[\d-]+t[\d:.+-]+z?|true|false|yes|no", re.IGNORECASE
)


def is_value(text: str) -> bool:
    """Whether a cell is a number, a date, a time or a yes or no.

    >>> [is_value(text) for text in ("1,200", "$5", "2024-05-01", "TRUE", "U2")]
    [True, True, True, True, False]
    """
    return bool(_VALUE.fullmatch(text))


@dataclass
class Grid:
    """Rows and columns count from 0."""

    sheet: str | None = None
    columns: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    formulas: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    # By column, the rows that are taken, whether or not they show anything.
    occupied: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    sum_rows: set[int] = field(default_factory=set)  # where a formula adds up the cells above it
    header_row: int | None = None
    total_row: int | None = None  # it and the rows below it move down as far as the names need
    can_move_rows: Callable[[int], bool] = lambda first: True  # those from that one on
    added: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))  # by row

    def put_row(self, row: int, texts: Iterable[str]) -> None:
        for column, text in enumerate(texts):
            if text:
                self.columns[column][row] = text
                self.occupy(row, column)

    def occupy(self, row: int, column: int) -> None:
        self.occupied[column].add(row)

    def end_at(self, total_row: int) -> None:
        """Forget the totals, and all below them."""
        self.total_row = total_row
        for column, cells in self.columns.items():
            self.columns[column] = {row: text for row, text in cells.items() if row < total_row}
        for rows in *self.formulas.values(), *self.occupied.values():
            rows -= {row for row in rows if row >= total_row}

    def end(self, column: int) -> int:
        """The first row below everything in a column."""
        return max(self.occupied[column], default=-1) + 1

    def room(self, column: int) -> int | None:
        """How many names fit in a column, if there is a limit."""
        if self.total_row is None or self.can_move_rows(self.total_row):
            return None
        return self.total_row - self.end(column)

    @property
    def inserted_rows(self) -> int:
        if self.total_row is None:
            return 0
        return max(max(self.added, default=-1) + 1 - self.total_row, 0)

    def row(self, row: int) -> dict[int, str]:
        return {index: cells[row] for index, cells in self.columns.items() if row in cells}

    def below(self, row: int, column: int) -> list[str]:
        return [text for at, text in self.columns[column].items() if at > row]

    def append(self, column: int, names: list[str]) -> None:
        for row, name in enumerate(names, self.end(column)):
            self.added[row][column] = name
