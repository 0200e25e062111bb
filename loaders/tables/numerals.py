"""Numbers as people write them."""

import math
import re
from collections.abc import Iterable

from suchlike.loaders.tables.table import Cell, Field

_GAPS = " \u00a0\u202f\u2009'’"
_NUMERAL = {
    decimal: re.compile(
        rf"""[+-]? (?=[{decimal}]?\d)
        (?: [1-9]\d{{0,2}} (?P<gap>[{grouping}{_GAPS}]) (?:\d{{2,3}}(?P=gap))* \d{{3}} | \d* )
        (?:[{decimal}]\d*)? (?:[eE][+-]?\d+)?""",
        re.VERBOSE,
    )
    for decimal, grouping in (".,", ",.")
}
_TO_PYTHON = {
    decimal: str.maketrans(decimal, ".", grouping + _GAPS) for decimal, grouping in (".,", ",.")
}


def readings(cell: Cell) -> dict[str, float]:
    """A cell's value under each decimal mark with which it is a number.

    >>> readings("1,200"), readings("1 200,5"), readings("12x")
    ({'.': 1200.0, ',': 1.2}, {',': 1200.5}, {})
    """
    if not isinstance(cell, str):
        return dict.fromkeys(".,", cell)
    if cell.isdecimal():
        return dict.fromkeys(".,", float(cell))
    text = cell.strip().replace("−", "-")
    return {
        mark: float(text.translate(_TO_PYTHON[mark]))
        for mark, numeral in _NUMERAL.items()
        if numeral.fullmatch(text)
    }


class NumberReader:
    """Reads one column. Cells such as 0.5 or 2,75 settle what 1.200 and 1,200 mean in it."""

    def __init__(self, field: Field, separator: str | None) -> None:
        self._field = field
        self._separator = separator
        self._marks: set[str] = set()

    def read(self, cells: Iterable[Cell]) -> tuple[dict[Cell, float], dict[Cell, str]]:
        """The value of each good cell, and what is wrong with each other one."""
        options = {cell: readings(cell) for cell in set(cells)}
        self._marks.update(*(found for found in options.values() if len(found) == 1))
        values: dict[Cell, float] = {}
        faults: dict[Cell, str] = {}
        for cell, found in options.items():
            value = self._choose(cell, found)
            if not found:
                faults[cell] = "is not a number."
            elif value is None:
                low, high = sorted(found.values(), key=abs)
                faults[cell] = f"could be {high:g} or {low:g}. Write {high:g} or {low:.4f}."
            elif not math.isfinite(value) or abs(value) > 1e30:
                faults[cell] = "is too large."
            elif value < 0 and self._field.kind != "score":
                faults[cell] = "is negative."
            else:
                values[cell] = value
        return values, faults

    def _choose(self, cell: Cell, found: dict[str, float]) -> float | None:
        if len(set(found.values())) <= 1:
            return next(iter(found.values()), None)
        if len(self._marks) == 1:
            return found[next(iter(self._marks))]
        if self._marks:
            return None
        has_comma = "," in str(cell)
        if self._field.kind == "count":
            return found["."] if has_comma else None
        return None if has_comma and self._separator != "," else found["."]
