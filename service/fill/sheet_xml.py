"""Adding cells to a worksheet's XML (SpreadsheetML, ECMA-376)."""

import copy
import re
from bisect import bisect

from lxml import etree
from openpyxl.utils import get_column_letter
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import MAX_ROW

from suchlike.core.errors import LimitError
from suchlike.fill.grid import FORMULA_STARTS, Grid

Element = etree._Element

HIGHLIGHT = "FFFFF2CC"  # pale yellow


def _child(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(
        parent, etree.QName(etree.QName(parent).namespace, tag).text, attributes
    )


def _only(parent: Element, tag: str) -> Element:
    return parent.findall(f"{{*}}{tag}")[0]


class Styles:
    """The workbook's cell formats, which gain highlighted copies."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self._formats = _only(root, "cellXfs")
        self._copies: dict[tuple[int, bool], str] = {}
        fills = _only(root, "fills")
        self._fill = str(len(fills))
        _child(
            _child(_child(fills, "fill"), "patternFill", patternType="solid"),
            "fgColor",
            rgb=HIGHLIGHT,
        )
        fills.set("count", str(len(fills)))

    def highlighted(self, style: int, like_formula: bool) -> str:
        if (style, like_formula) not in self._copies:
            cell_format = copy.deepcopy(self._formats[style if style < len(self._formats) else 0])
            cell_format.attrib.update({"fillId": self._fill, "applyFill": "1"})
            if like_formula:
                cell_format.set("quotePrefix", "1")  # stays text even when someone edits it
            self._copies[style, like_formula] = str(len(self._formats))
            self._formats.append(cell_format)
            self._formats.set("count", str(len(self._formats)))
        return self._copies[style, like_formula]


def _rows(root: Element) -> dict[int, Element]:
    """The rows by number from 1. One with no number follows the last, and is given its number."""
    rows, number = {}, 0
    for row in root.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r") or number + 1)
        row.set("r", str(number))
        rows[number] = row
    return rows


def _cells(row: Element) -> dict[int, Element]:
    cells, number = {}, 0
    for cell in row.iterfind("{*}c"):
        number = coordinate_to_tuple(place)[1] if (place := cell.get("r")) else number + 1
        cell.set("r", f"{get_column_letter(number)}{row.get('r')}")
        cells[number] = cell
    return cells


def mark_occupied(root: Element, grid: Grid) -> None:
    """Note the cells that may show nothing and yet are taken: formulas, errors, merged cells."""
    for number, row in _rows(root).items():
        for column, cell in _cells(row).items():
            if cell.find("{*}f") is not None:
                grid.formulas[column - 1].add(number - 1)
                if _adds_up_its_column(cell.findtext("{*}f") or "", column):
                    grid.sum_rows.add(number - 1)
            if cell.find("{*}f") is not None or cell.get("t") == "e":
                grid.occupy(number - 1, column - 1)
    for span in root.findall("{*}mergeCells/{*}mergeCell") + root.findall(".//{*}f[@t='array']"):
        area = CellRange(span.get("ref", "A1"))
        for column in grid.columns:
            if area.min_col <= column + 1 <= area.max_col:
                grid.occupy(area.max_row - 1, column)


def _adds_up_its_column(formula: str, column: int) -> bool:
    cell = rf"\$?{get_column_letter(column)}\$?\d+"
    return bool(re.match(rf"(?:SUM\(|AVERAGE\(|SUBTOTAL\(\d+,){cell}:{cell}\)", formula))


def add_cells(root: Element, grid: Grid, styles: Styles) -> None:
    last = max(grid.added) + 1
    if last > MAX_ROW:
        raise LimitError(f'The sheet "{grid.sheet}" would have more than {MAX_ROW:,} rows.')
    rows = _rows(root)
    numbers = sorted(rows)
    for index, names in sorted(grid.added.items()):
        if (number := index + 1) not in rows:
            rows[number] = _child(_only(root, "sheetData"), "row", r=str(number))
            place = bisect(numbers, number)
            rows[numbers[place - 1]].addnext(rows[number])  # the examples are above it
            numbers.insert(place, number)
        rows[number].attrib.pop("spans", "")  # an optional hint that would now be wrong
        for column, name in names.items():
            _write(_empty_cell(rows[number], column + 1), name, styles)
    for dimension in root.iterfind("{*}dimension"):
        corner = f"{get_column_letter(max(grid.columns) + 1)}{last}"
        dimension.set("ref", CellRange(dimension.get("ref", "A1")).union(CellRange(corner)).coord)


def _empty_cell(row: Element, column: int) -> Element:
    cells = _cells(row)
    if column not in cells:
        cells[column] = _child(row, "c", r=f"{get_column_letter(column)}{row.get('r')}")
        row.insert(sum(other < column for other in cells), cells[column])
    del cells[column][:]
    return cells[column]


def _write(cell: Element, name: str, styles: Styles) -> None:
    style = styles.highlighted(int(cell.get("s", "0")), name.startswith(FORMULA_STARTS))
    cell.attrib.update({"t": "inlineStr", "s": style})
    # In a workbook's text, _x0041_ stands for a character.
    _child(_child(cell, "is"), "t").text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", name)
