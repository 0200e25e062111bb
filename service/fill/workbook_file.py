"""An Excel workbook that gains cells and is otherwise copied part by part.

Saving with openpyxl would drop charts, shapes and the results of formulas.
"""

import posixpath
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from suchlike.core.errors import BadFileError
from suchlike.fill.grid import Grid
from suchlike.fill.sheet_xml import Element, Styles, add_cells, mark_occupied
from suchlike.loaders.tables.table import cell_text
from suchlike.loaders.tables.workbook import read_sheets, workbook_errors


class WorkbookFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        sheets = read_sheets(path)
        grids = {sheet.title: Grid(sheet.title) for sheet in sheets}
        for sheet in sheets:
            for block in sheet.blocks:
                for number, row in zip(*block, strict=True):
                    grids[sheet.title].put_row(number - 1, map(cell_text, row))
        self._sheets: dict[str, tuple[Grid, Element]] = {}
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
                    root = _parse(archive, parts[ids["id"]])
                    mark_occupied(root, grid)
                    self._sheets[parts[ids["id"]]] = grid, root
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
        self.grids = [grid for grid, _ in self._sheets.values()]

    def can_write(self, name: str) -> bool:
        return not any(ord(letter) < 0x20 or letter in "\ufffe\uffff" for letter in name)

    def write(self, target: Path) -> None:
        changed = {self._styles_part: self._styles.root}
        for part, (grid, root) in self._sheets.items():
            if grid.added:
                add_cells(root, grid, self._styles)
                changed[part] = root
        with zipfile.ZipFile(self._path) as old, zipfile.ZipFile(target, "w") as new:
            for info in old.infolist():
                data = old.read(info)
                if info.filename in changed:
                    tree = changed[info.filename].getroottree()
                    data = etree.tostring(tree, encoding="UTF-8", standalone=True)
                new.writestr(info, data)


def _parse(archive: zipfile.ZipFile, part: str) -> Element:
    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))


def _links(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, kind and target of each relationship of a part."""
    folder, name = posixpath.split(part)
    for link in _parse(archive, posixpath.join(folder, "_rels", f"{name}.rels")).iterfind("*"):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        yield link.get("Id", ""), posixpath.basename(link.get("Type", "")), target
