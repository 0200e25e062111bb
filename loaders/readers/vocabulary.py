"""The terms that `--vocabulary` declares."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from suchlike.core.errors import BadFileError
from suchlike.loaders.readers.files import read_text
from suchlike.loaders.readers.pieces import tidy_names


def read_vocabulary(given: str | PathLike[str] | Iterable[str], encoding: str) -> list[str]:
    """Return the distinct terms of a file that has one on each line, or of some strings."""
    if not isinstance(given, str | PathLike):
        return tidy_names(given)
    file = Path(given)
    terms = tidy_names("".join(read_text(file, encoding)).splitlines())
    if not terms:
        raise BadFileError(f"{file.name} has no terms. Write one on each line.")
    return terms
