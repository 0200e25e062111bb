"""What every corpus format is read into."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from suchlike.core.report import Report

Span = tuple[int, int]  # stands for `text[start:end]` of a page


class Numbering(Enum):
    """What the numbers in a page's `source_lines` count."""

    LINES = auto()
    PAGES = auto()  # printed ones, which a quotation cites
    NONE = auto()


class Link(NamedTuple):
    """A link to a title, shown as `text[start:end]`; the span is empty where it is not shown."""

    target: str
    start: int = 0
    end: int = 0


@dataclass
class Page:
    """A document about one entity, or a redirect to one."""

    title: str
    text: str = ""  # as a reader sees it; a line break ends a paragraph, heading, item or row
    links: list[Link] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    url: str | None = None
    redirect: str | None = None
    # Its file within the folder that was loaded, with forward slashes.
    path: str | None = None
    # The title is only a label, such as "abstracts 17". It is no mention and has no meaning.
    untitled: bool = False
    # Names that find the page, such as its file's, but are never mentions of it.
    lookup_names: list[str] = field(default_factory=list)
    # Of a translation, such as "fr". A page is related only to those with the same value.
    language: str = ""
    # These two are never quoted.
    description: str = ""  # what its front matter or its HTML's head says of the page
    other_text: str = ""  # its blocks of code
    # Where no name is a mention, such as inline code. In order, and they do not overlap.
    literal_spans: list[Span] = field(default_factory=list)
    # The labels of links that lead to no page of the corpus, such as those to other sites.
    other_links: list[Span] = field(default_factory=list)
    headings: list[Span] = field(default_factory=list)
    # The items of each list, and the cells of each table column below its heading.
    enumerations: list[list[Span]] = field(default_factory=list)
    # Rising places in `text`, each with the line of the file on which the text from there stands.
    source_lines: list[tuple[int, int]] = field(default_factory=list)
    numbering: Numbering = Numbering.LINES

    def line_at(self, place: int) -> int | None:
        """The line of the page's file that holds `text[place]`, where the format tells.

        >>> Page("Kiln", "Hot. Very hot.", source_lines=[(0, 4), (5, 7)]).line_at(6)
        7
        """
        after = bisect_right(self.source_lines, place, key=lambda start: start[0])
        return self.source_lines[after - 1][1] if after else None


# A share of a corpus that can be pickled, and parsed on any core. Among its pages it may give
# reports of what it left out.
Piece = Callable[[], Iterable[Page | Report]]


def read_piece(piece: Piece) -> tuple[list[Page], Report]:
    pages, report = [], Report()
    for found in piece():
        if isinstance(found, Report):
            report.include(found)
        else:
            pages.append(found)
    return pages, report


@dataclass
class Corpus:
    """One or more files of pages."""

    name: str  # the source's name unless the user gives one
    pieces: Iterator[Piece]
    language: str | None = None  # where the format says
    # A wiki's links are exact once normalised; people type those of notes in any letter case.
    exact_titles: bool = False
    folder: Path | None = None  # what the pages' paths are relative to
    # What was left out before the pieces were cut. It is complete once the last one is taken.
    report: Report = field(default_factory=Report)
