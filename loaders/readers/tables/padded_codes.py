"""The numbers that Excel shows with leading zeros, such as the zip code 02134.

calamine gives no number formats. openpyxl does, but is slow, so it reads only a workbook that has
such a format.
"""

import html
import re
import warnings
import zipfile
from collections import defaultdict
from pathlib import Path

Codes = dict[int, list[tuple[int, str]]]  # by row: columns, each with its text. Both count from 0

_STYLES = "xl/styles.xml"
_FORMAT = re.compile(r'formatCode="([^"]*)"')
# Zeros, and the text between them: 00000, 000\-00\-0000 or "SKU-"0000.
_PART = re.compile(r'0|"([^"]*)"|\\(.)|([- ])')


def padded_codes(path: Path) -> dict[str, Codes]:
    """Return, by the title of each sheet, the text of the cells that are padded with zeros."""
    if not _has_padding_format(path):
        return {}
    import openpyxl

    found: dict[str, Codes] = defaultdict(lambda: defaultdict(list))
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # of what it skips
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # the stated ones may be wrong
            for cell in (cell for row in sheet.iter_rows() for cell in row):
                digits = str(cell.value).removesuffix(".0") if cell.data_type == "n" else ""
                if digits.isdecimal() and cell.row and cell.column and _pads(cell.number_format):
                    code = _formatted(int(digits), cell.number_format)
                    found[sheet.title][cell.row - 1].append((cell.column - 1, code))
    return found


def _has_padding_format(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        styles = archive.read(_STYLES) if _STYLES in archive.namelist() else b""
    return any(_pads(html.unescape(it)) for it in _FORMAT.findall(styles.decode(errors="replace")))


def _pads(number_format: str) -> bool:
    return "00" in number_format and not _PART.sub("", number_format)


def _formatted(number: int, number_format: str) -> str:
    r"""Return a number as a format of zeros and text shows it.

    >>> _formatted(2134, "00000"), _formatted(7, '"SKU-"000'), _formatted(12345, r"00\-00")
    ('02134', 'SKU-007', '123-45')
    """
    parts = list(_PART.finditer(number_format))
    places = sum(part[0] == "0" for part in parts)
    digits = str(number).zfill(places)
    extra = len(digits) - places  # digits for which the format has no place join the first
    shown = iter([digits[: extra + 1], *digits[extra + 1 :]])
    return "".join(next(shown) if part[0] == "0" else part[part.lastindex or 0] for part in parts)
