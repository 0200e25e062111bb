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
    # For each column, the first row below everything in it.
    ends: dict[int, int] = field(default_factory=lambda: defaultdict(int))
    header_row: int | None = None
    added: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))  # by row

    def put_row(self, row: int, texts: Iterable[str]) -> None:
        for column, text in enumerate(texts):
            if text:
                self.columns[column][row] = text
                self.occupy(row, column)

    def occupy(self, row: int, column: int) -> None:
        self.ends[column] = max(self.ends[column], row + 1)

    def row(self, row: int) -> dict[int, str]:
        return {index: cells[row] for index, cells in self.columns.items() if row in cells}

    def below(self, row: int, column: int) -> list[str]:
        return [text for at, text in self.columns[column].items() if at > row]

    def append(self, column: int, names: list[str]) -> None:
        for row, name in enumerate(names, self.ends[column]):
            self.added[row][column] = name
