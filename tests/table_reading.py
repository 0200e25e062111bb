"""The rows that the reader of tables finds in a file."""

import tempfile
from functools import cache
from pathlib import Path

from suchlike.core.workspace import Workspace
from suchlike.loaders.readers.tables import Hints, file_table, read_fields


@cache
def _workspace():
    """Opening one takes longer than most tests, and nothing here is large enough to spill."""
    return Workspace(Path(tempfile.gettempdir()))


def read_rows(path, fields, columns=None, **hints):
    work = _workspace()
    rows = read_fields(file_table(path, columns, hints=Hints(**hints)), fields, work).rows
    found = work.rows(f"SELECT {', '.join(field.name for field in fields)} FROM {rows}")
    rows.drop()
    return found
