"""What every corpus format is read into."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


class Link(NamedTuple):
    """A link to a title, shown as `text[start:end]`; the span is empty where it is not shown."""

    target: str
    start: int = 0
    end: int = 0


@dataclass
class Page:
    """A document about one entity, or a redirect to one."""

    title: str
    text: str = ""  # without markup; a line break ends a paragraph, heading or list item
    links: list[Link] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    url: str | None = None
    redirect: str | None = None


# A share of a corpus that can be pickled, and parsed on any core.
Piece = Callable[[], Iterable[Page]]


@dataclass
class Corpus:
    """One or more files of pages."""

    name: str  # the source's name unless the user gives one
    pieces: Iterator[Piece]
    language: str | None = None  # where the format says
    # A wiki's links are exact once normalised; people type those of notes in any letter case.
    exact_titles: bool = False
