"""Numbers as people write them."""

import re

from suchlike.loaders.readers.tables.table import Cell, Sheet, quoted

TOTAL_LABEL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|sum|summe|gesamt|average|итого|合計|合计)"
    r"(?:\W[\W\d]*| \(.*\):?)?",
    re.IGNORECASE,
)

_GAPS = " \u00a0\u202f\u2009'’"
_SIGNS = str.maketrans("−－＋．，０１２３４５６７８９", "--+.,0123456789")
_NUMERAL = {
    decimal: re.compile(
        rf"""[+-]? (?=[{decimal}]?\d)
        (?: [1-9]\d{{0,2}} (?P<gap>[{grouping}{_GAPS}]) (?:\d{{2,3}}(?P=gap))* \d{{3}}
            (?:[{decimal}]\d*)?
          | \d* (?:[{decimal}]\d*)? (?:[eE][+-]?\d+)? )""",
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
    >>> readings("1.250E+03")
    {'.': 1250.0}
    """
    if not isinstance(cell, str):
        return {} if isinstance(cell, tuple) else dict.fromkeys(".,", cell)
    if cell.isdecimal():
        return dict.fromkeys(".,", float(cell))
    text = cell.strip().translate(_SIGNS)
    return {
        mark: float(text.translate(_TO_PYTHON[mark]))
        for mark, numeral in _NUMERAL.items()
        if numeral.fullmatch(text)
    }


class DecimalEvidence:
    """Decides the decimal mark of one column, once all its cells have been seen.

    Any cell such as 0.5 or 2,75 settles what 1.200 and 1,200 mean in the whole column.
    """

    def __init__(self, sheet: Sheet, column: str, told: str | None, is_count: bool) -> None:
        self._sheet, self._column, self._told, self._is_count = sheet, column, told, is_count
        self._settling: dict[str, tuple[int, str]] = {}  # the first row and cell with each mark
        self._doubtful: tuple[int, str] | None = None

    def see(self, row: int, text: str, values: dict[str, float]) -> str | None:
        """Take note of a cell and its `readings`. Returns what is wrong with it, if anything."""
        if len(values) == 1:
            (mark,) = values
            if self._told and mark != self._told:
                return f'is not a number with the decimal mark "{self._told}".'
            self._settling.setdefault(mark, (row, text))
            if len(self._settling) > 1:
                number, other = next(it for key, it in self._settling.items() if key != mark)
                return (
                    f"has another decimal mark than {quoted(other)} in "
                    f"{self._sheet.row_name(number)}. Write the whole column in one way."
                )
        elif len(set(values.values())) > 1 and not self._doubtful and not self._has_point(text):
            self._doubtful = (row, text)
        return None

    def decide(self) -> str:
        if mark := self._told or next(iter(self._settling), None):
            return mark
        if self._doubtful:
            row, text = self._doubtful
            values = readings(text)
            low, high = sorted(values.values(), key=abs)
            raise self._sheet.error(
                row,
                f"the {self._column} {quoted(text)} could be {high:g} or {low:g}. "
                f"Pass --decimal . for {values['.']:g}, or --decimal , for {values[',']:g}.",
            )
        return "."

    def _has_point(self, text: str) -> bool:
        """Whether a cell such as 1,200 or 1.200 is plainly written for a decimal point.

        Where the decimal mark is a comma, spreadsheets put semicolons between cells.
        """
        if self._sheet.separator == ";":
            return False
        if "," in text:
            return self._is_count or self._sheet.separator == ","
        return not self._is_count
