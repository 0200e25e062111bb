"""From a spreadsheet to a new one with longer columns."""

import stat
import tempfile
from collections.abc import Callable
from pathlib import Path

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.fill.columns import Wishes, continue_columns
from suchlike.fill.grid import Suggest
from suchlike.fill.results import Filled
from suchlike.fill.text_file import TextFile
from suchlike.fill.workbook_file import WorkbookFile
from suchlike.loaders.readers.files import uncompressed
from suchlike.loaders.readers.tables.sources import table_format
from suchlike.loaders.readers.tables.workbook import WORKBOOK_SUFFIXES


def fill_file(
    source: Path,
    target: Path | None,
    suggest: Suggest,
    wishes: Wishes,
    encoding: str = "utf-8",
) -> Filled:
    """Copy a CSV, TSV or .xlsx file, with more names in each column of names.

    `suggest` takes examples and a limit.
    """
    if not 1 <= wishes.rows <= limits.RESULTS:
        raise InvalidRequestError(f"rows must be from 1 to {limits.RESULTS:,}.", parameter="rows")
    if not 0 <= wishes.confidence <= 1:
        raise InvalidRequestError("confidence must be from 0 to 1.", parameter="confidence")
    if not source.is_file():
        raise BadFileError(f"{source}: this is not a file.")
    target = target or default_target(source)
    _check_target(source, target)
    file = WorkbookFile(source) if _is_workbook(source) else TextFile(source, encoding)
    if not any(grid.columns for grid in file.grids):
        raise BadFileError(f"{source.name} is empty. Type a few examples in a column.")
    columns = continue_columns(file.grids, suggest, wishes, file.can_write)
    if not any(column.added for column in columns):
        return Filled(columns, None)
    _write_new(target, file.write, stat.S_IMODE(source.stat().st_mode) | stat.S_IWUSR)
    return Filled(columns, str(target))


def default_target(source: Path) -> Path:
    """
    >>> default_target(Path("lists.v2.csv.gz")).name
    'lists.v2.filled.csv.gz'
    """
    stem = uncompressed(source).stem
    return source.with_name(f"{stem}.filled{source.name.removeprefix(stem)}")


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() in WORKBOOK_SUFFIXES


def _check_target(source: Path, target: Path) -> None:
    suffix = source.suffix.lower()
    is_text = not _is_workbook(source) and table_format(source) == "text"
    if not is_text and suffix not in (".xlsx", ".xlsm"):
        raise BadFileError(
            f"{source.name} is not a kind of file that is filled. Save it as .xlsx or CSV."
        )
    if (_is_workbook(source) or _is_workbook(target)) and target.suffix.lower() != suffix:
        raise BadFileError(
            f"{target.name} would have the format of {source.name}. Give it the same ending."
        )
    if target.exists():
        raise BadFileError(f"{target} exists already. Move it away, or name another output file.")


def _write_new(target: Path, write: Callable[[Path], None], mode: int) -> None:
    try:
        with tempfile.TemporaryDirectory(prefix=".suchlike-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            write(draft)
            draft.chmod(mode)
            target.touch(exist_ok=False)  # a rename would replace a file made in the meantime
            draft.replace(target)
    except OSError as error:
        raise BadFileError(f"{target} could not be written: {error.strerror}.") from None
