"""An Excel workbook that gains cells and is otherwise copied part by part.

Saving with openpyxl would drop charts, shapes and the results of formulas.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from suchlike.core.errors import BadFileError
from suchlike.fill.grid import Grid
from suchlike.fill.moving_rows import RowMove, can_move
from suchlike.fill.sheet_xml import Element, Styles, add_cells, mark_occupied
from suchlike.loaders.readers.tables.table import cell_text
from suchlike.loaders.readers.tables.workbook import read_sheets, workbook_errors

_MAY_NAME_CELLS = re.compile(r"(?:(?:worksheets|charts|tables)/[^/]+|workbook|calcChain)\.xml$")


class _Worksheet(NamedTuple):
    grid: Grid
    root: Element
    id: str
    tables: list[str]  # their parts


class WorkbookFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        sheets = read_sheets(path)
        grids = {sheet.title: Grid(sheet.title) for sheet in sheets}
        for sheet in sheets:
            for block in sheet.blocks:
                for number, row in zip(*block, strict=True):
                    grids[sheet.title].put_row(number - 1, map(cell_text, row))
        self._sheets: dict[str, _Worksheet] = {}
        with (
            workbook_errors(path, etree.XMLSyntaxError, KeyError, ValueError),
            zipfile.ZipFile(path) as archive,
        ):
            book = {kind: part for _, kind, part in _links(archive, "")}["officeDocument"]
            links = list(_links(archive, book))
            parts = {link: part for link, _, part in links}
            for entry in _parse(archive, book).iterfind("{*}sheets/{*}sheet"):
                if grid := grids.get(entry.get("name")):
                    ids = {etree.QName(name).localname: str(link) for name, link in entry.items()}
                    part = parts[ids["id"]]
                    root = _parse(archive, part)
                    mark_occupied(root, grid)
                    own = list(_links(archive, part))
                    grid.can_move_rows = partial(can_move, root, [kind for _, kind, _ in own])
                    tables = [target for _, kind, target in own if kind == "table"]
                    self._sheets[part] = _Worksheet(grid, root, ids.get("sheetId", ""), tables)
            self._styles_part = next((part for _, kind, part in links if kind == "styles"), "")
            styles = _parse(archive, self._styles_part) if self._styles_part else None
        if (
            styles is None
            or styles.find("{*}cellXfs/{*}xf") is None
            or styles.find("{*}fills") is None
        ):
            raise BadFileError(
                f"{path.name} has no styles with which to mark added cells. "
                "Save it again from a spreadsheet program."
            )
        self._styles = Styles(styles)
        self.grids = [sheet.grid for sheet in self._sheets.values()]

    def can_write(self, name: str) -> bool:
        return not any(ord(letter) < 0x20 or letter in "\ufffe\uffff" for letter in name)

    def write(self, target: Path) -> None:
        changed = {self._styles_part: self._styles.root}
        with zipfile.ZipFile(self._path) as old, zipfile.ZipFile(target, "w") as new:
            for part, sheet in self._sheets.items():
                if sheet.grid.added:
                    changed[part] = sheet.root
                    if sheet.grid.inserted_rows:
                        with workbook_errors(self._path, etree.XMLSyntaxError, KeyError):
                            self._move_totals(part, old, changed)
                    add_cells(sheet.root, sheet.grid, self._styles)
            for info in old.infolist():
                data = old.read(info)
                if info.filename in changed:
                    tree = changed[info.filename].getroottree()
                    data = etree.tostring(tree, encoding="UTF-8", standalone=True)
                new.writestr(info, data)

    def _move_totals(
        self, part: str, archive: zipfile.ZipFile, changed: dict[str, Element]
    ) -> None:
        sheet = self._sheets[part]
        grid = sheet.grid
        move = RowMove(grid.sheet or "", (grid.total_row or 0) + 1, grid.inserted_rows)
        move.in_own_part(sheet.root)
        for name in filter(_MAY_NAME_CELLS.search, archive.namelist()):
            if name == part:
                continue
            if name in self._sheets:
                root = self._sheets[name].root
            else:
                root = changed[name] if name in changed else _parse(archive, name)
            if name in sheet.tables:
                move.in_own_part(root)
            elif name.endswith("calcChain.xml"):
                move.in_calculation_order(root, sheet.id)
            elif not move.in_other_part(root):
                continue
            changed[name] = root


def _parse(archive: zipfile.ZipFile, part: str) -> Element:
    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))


def _links(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, kind and target of each relationship of a part."""
    folder, name = posixpath.split(part)
    if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in archive.namelist():
        return
    for link in _parse(archive, listing).iterfind("*"):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        yield link.get("Id", ""), posixpath.basename(link.get("Type", "")), target
