"""The sheets of Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from suchlike.cypher.errors import BadFileError
from suchlike.loaders.files import check_expansion
from suchlike.loaders.tables.table import Sheet, in_blocks, quoted


def read_sheets(path: Path) -> Iterator[Sheet]:
    with workbook_errors(path):
        check_archive(path)
        # From a stream calamine goes by the content, so a wrong suffix does no harm.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for title in book.sheet_names:
                sheet = book.get_sheet_by_name(title)
                if sheet.start is not None:
                    left = [""] * sheet.start[1]
                    rows = (left + row for row in sheet.iter_rows())
                    yield Sheet(f"{path.name}, sheet {quoted(title)}", in_blocks(rows))


def check_archive(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        check_expansion(path, size, path.stat().st_size)


@contextmanager
def workbook_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise BadFileError(f"{path.name} has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        raise BadFileError(
            f"{path.name} could not be read as a workbook: {error}. Save it again as .xlsx or CSV."
        ) from None
