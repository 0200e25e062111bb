"""A CSV or TSV file that is written back as it was typed, with more cells."""

import re
from pathlib import Path

import webencodings
from openpyxl.utils import get_column_letter
from xopen import xopen

from suchlike.fill.grid import FORMULA_STARTS, Grid
from suchlike.loaders.readers.files import find_encoding, read_chunks
from suchlike.loaders.readers.tables.delimited import DelimitedFile

MARKER_TITLE = "Added by suchlike"
_MARKER = re.compile(rf"{MARKER_TITLE}|suchlike added(?: [A-Z]+)+")


class TextFile:
    """Text has no styles, so a last column says which cells of a row were added."""

    def __init__(self, path: Path, encoding: str) -> None:
        self._file = DelimitedFile(path, encoding)
        self._records = list(self._file.records())
        start = next(read_chunks(path), b"")[:4]
        self._codec = webencodings.decode(start, find_encoding(encoding))[1].codec_info
        self._bom = "\ufeff" * self._codec.decode(start, "ignore")[0].startswith("\ufeff")
        grid = Grid()
        for row, record in enumerate(self._records):
            grid.put_row(row, map(self._text, record.cells))
        last = max(grid.columns, default=0)
        self._marker_column = max((len(record.cells) for record in self._records), default=0)
        if last and all(map(_MARKER.fullmatch, grid.columns[last].values())):  # filled before
            self._marker_column = last
            del grid.columns[last]
        self.grids = [grid]

    def can_write(self, name: str) -> bool:
        try:
            self._codec.encode(name)
        except UnicodeEncodeError:
            return False
        return True

    def write(self, target: Path) -> None:
        grid, separator = self.grids[0], self._file.separator
        usual_end = next((record.end for record in self._records if record.end), "\n")
        rows = [record.cells for record in self._records]
        ends = [record.end or usual_end for record in self._records]
        if grid.total_row is not None:
            rows[grid.total_row : grid.total_row] = [[] for _ in range(grid.inserted_rows)]
            ends[grid.total_row : grid.total_row] = [usual_end] * grid.inserted_rows
        for _ in range(len(rows), max(grid.added) + 1):
            rows.append([])
            ends.append(usual_end)
        if not self._records[-1].end:
            ends[-1] = ""
        lines = [self._bom, self._file.declaration]
        for row, (cells, end) in enumerate(zip(rows, ends, strict=True)):
            lines.append(separator.join(self._filled_row(row, cells)) + end)
        with xopen(target, "wb", threads=0) as file:
            file.write(self._codec.encode("".join(lines))[0])

    def _filled_row(self, row: int, cells: list[str]) -> list[str]:
        grid, marker = self.grids[0], self._marker_column
        added = grid.added.get(row, {})
        if not added and (cells == [""] or row < (grid.header_row or 0)):
            return cells
        cells = cells + [""] * (marker + 1 - len(cells))
        for column, name in added.items():
            # The apostrophe is how a spreadsheet is told that a cell is text.
            cells[column] = self._file.typed("'" * name.startswith(FORMULA_STARTS) + name)
        if added:
            letters = " ".join(get_column_letter(column + 1) for column in added)
            cells[marker] = self._file.typed(
                f"{self._text(cells[marker]) or 'suchlike added'} {letters}"
            )
        elif row == grid.header_row:
            cells[marker] = self._file.typed(MARKER_TITLE)
        return cells

    def _text(self, cell: str) -> str:
        text = self._file.value(cell).strip()
        return text[1:] if text[:1] == "'" and text.startswith(FORMULA_STARTS, 1) else text
