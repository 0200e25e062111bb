"""Moving a worksheet's last rows down, with everything in the workbook that refers to them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import MAX_ROW

from suchlike.fill.sheet_xml import Element

# A sheet with other parts, such as comments or pivot tables, has cells named where we do not look.
MOVABLE_PARTS = {"table", "drawing", "hyperlink", "printerSettings"}

_FORMULAS = ("f", "formula", "formula1", "formula2", "definedName", "totalsRowFormula")
_CELL = r"\$?[A-Z]{1,3}\$?"
_REFERENCE = re.compile(
    rf"""
    "(?:[^"]|"")*" | \[[^\[\]]*\][\w.!$:]*           # text, and other workbooks or tables' columns
    | (?<![\w.$:])(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?
      (?: (?P<left>{_CELL})(?P<top>\d+) (?:(?P<right>:{_CELL})(?P<bottom>\d+))?
        | (?P<first_mark>\$?)(?P<first>\d+)(?P<last_mark>:\$?)(?P<last>\d+) ) (?![\w(.!])
    """,
    re.VERBOSE,
)


def can_move(root: Element, parts: Iterable[str], first: int) -> bool:
    """Whether the rows from the index `first` on can move. A shared formula cannot be split."""
    spans = (CellRange(span) for it in root.iterfind(".//{*}f") if (span := it.get("ref")))
    return (
        MOVABLE_PARTS.issuperset(parts)
        and root.find("{*}extLst") is None
        and not any(span.min_row <= first < span.max_row for span in spans)
    )


@dataclass(frozen=True)
class RowMove:
    """The rows of a sheet from `first` on, counted from 1, move down by `count`."""

    sheet: str
    first: int
    count: int

    def in_formula(self, formula: str, is_own: bool, is_total: bool = False) -> str:
        """`is_own` says that it is on the sheet. A total's ranges grow to take in the new rows.

        >>> RowMove("My list", 4, 2).in_formula('SUM(B2:B3)/$C$5&"B4"&LOG10(4)', True, True)
        'SUM(B2:B5)/$C$7&"B4"&LOG10(4)'
        >>> RowMove("My list", 4, 2).in_formula("B4+'My list'!B4+Other!B4", False)
        "B4+'My list'!B6+Other!B4"
        """

        def moved(match: re.Match[str]) -> str:
            sheet = match["sheet"]
            is_meant = self._is_named(sheet) if sheet else is_own
            if not is_meant or not (match["left"] or match["first"]):
                return match[0]
            text = f"{sheet}!" if sheet else ""
            if match["first"]:
                text += f"{match['first_mark']}{self.row(int(match['first']))}"
                return f"{text}{match['last_mark']}{self.row(int(match['last']))}"
            text += f"{match['left']}{self.row(int(match['top']))}"
            if match["right"]:
                bottom = int(match["bottom"])
                grows = is_total and bottom == self.first - 1
                text += f"{match['right']}{bottom + self.count if grows else self.row(bottom)}"
            return text

        return _REFERENCE.sub(moved, formula)

    def row(self, number: int) -> int:
        return min(number + self.count, MAX_ROW) if number >= self.first else number

    def in_own_part(self, root: Element) -> None:
        """Change the sheet itself, or one of its tables."""
        totals = {
            formula
            for row in root.iterfind("{*}sheetData/{*}row")
            if int(row.get("r", 0)) >= self.first
            for formula in row.iterfind("{*}c/{*}f")
        }
        for element in root.iter("{*}*"):
            tag = _local_name(element)
            if tag in _FORMULAS and element.text:
                element.text = self.in_formula(element.text, True, element in totals)
            if tag == "row":
                element.set("r", str(self.row(int(element.get("r", 0)))))
            for attribute in ("r",) if tag == "c" else ("ref", "sqref"):
                if cells := element.get(attribute):
                    grows = tag in ("autoFilter", "table")
                    element.set(attribute, self.in_formula(cells, True, grows))

    def in_other_part(self, root: Element) -> bool:
        """Change another sheet, a chart or the workbook's names. Returns whether any changed."""
        changed = False
        for element in root.iter(*(f"{{*}}{tag}" for tag in _FORMULAS)):
            if element.text and (moved := self.in_formula(element.text, False)) != element.text:
                element.text, changed = moved, True
        return changed

    def in_calculation_order(self, root: Element, sheet_id: str) -> None:
        """Change the list of all cells with formulas. One with no sheet is on the last named."""
        current = None
        for cell in root.iter("{*}c"):
            current = cell.get("i", current)
            if current == sheet_id:
                cell.set("r", self.in_formula(cell.get("r", ""), True))

    def _is_named(self, sheet: str) -> bool:
        name = sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
        return name.casefold() == self.sheet.casefold()


def _local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
