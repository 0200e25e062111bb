"""What the user says about how a corpus is to be read."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    text: str | None = None  # a table's column, or a key of JSON Lines
    title: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    exclude: Sequence[str] = ()  # globs, for the files of a folder
    namespaces: Sequence[str] = ()  # those of a wiki to read beside its articles
    source: str | None = None  # its name, after which pages with no title are called


NO_CHOICES = Choices()
