"""HTML's elements to the text that a reader sees. Markdown is read through the same elements."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from suchlike.core.english import word_set
from suchlike.loaders.readers.pages import Link, Page, Span
from suchlike.loaders.readers.pieces import CUT, STRUCK, struck_by_sentence

CELL_GAP = " | "

HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
_LISTS = word_set("ul ol dl")
_ITEMS = word_set("li dt")
_CELLS = word_set("td th")
BLOCKS = (HEADINGS | _LISTS | _ITEMS) | word_set(
    """address article aside blockquote br caption center dd details dialog div fieldset figcaption
    figure footer form header hr legend main nav p pre section summary table tr"""
)
_CONTROLS = word_set("label button")  # styles set them apart, where the source has no space
_CODE = word_set("code kbd samp tt")
_STRUCK = word_set("del s strike")
_PICTURES = word_set("img svg math video audio iframe object canvas")  # they stand for words
_UNSEEN = _PICTURES - {"img"} | word_set("script style template noscript select textarea rt")
_EMPTY = word_set("br hr img")
_KNOWN = BLOCKS | _CELLS | _CODE | _STRUCK | _PICTURES | _UNSEEN | {"a", "sup"}
# These need no end tag before the next of their kind.
_SIBLINGS = _ITEMS | _CELLS | {"tr", "dd", "p", "a"}
_GAPS = ["", " ", CELL_GAP, "\n"]  # where two meet, the later in this list stays


@dataclass
class _Element:
    tag: str
    start: int
    target: str = ""  # of a link
    first_line_end: int | None = None  # an item's own words end where a block within it starts
    # A list's items under 0, or a table's cells by column.
    items: defaultdict[int, list[Span]] = field(default_factory=lambda: defaultdict(list))
    cells: int = 0  # so far in a row


class PageWriter:
    """Takes text and tags in order. Tags need not be balanced, and unknown ones are ignored.

    >>> writer = PageWriter(Page("Plans"))
    >>> writer.write("We chose ")
    >>> writer.write_element("del", "tea")
    >>> writer.finish().text
    'We chose ~~tea~~'
    """

    def __init__(self, page: Page) -> None:
        self.page = page
        self.line: int | None = None  # of the source, from which text is now being written
        self._written: list[str] = []
        self._length = 0
        self._gap = ""  # goes before the next words, if there are any
        self._link_end = -1  # of the last link with words
        self._cut_starts_line = False
        self._other: list[str] = []
        self._open: list[_Element] = []
        self._depths: Counter[str] = Counter()
        self._unseen = 0  # open elements whose content is not shown
        self._struck = 0  # open elements that strike out
        self._has_struck_mark = False  # one that is yet to be closed on this line

    def write(self, text: str) -> None:
        if self._unseen or not text:
            return
        if self._depths["pre"]:
            self._other.append(text)
            return
        if text[0].isspace():
            self._leave(" ")
        if words := " ".join(text.split()):
            self._write_words(words)
            self._gap = self._gap or " " * text[-1].isspace()

    def write_other(self, text: str) -> None:
        """A block of code."""
        self._other += ["\n", text, "\n"]

    def write_element(self, tag: str, text: str, target: str = "") -> None:
        self.open(tag, target)
        self.write(text)
        self.close(tag)

    def link(self, target: str) -> None:
        """A link that has no words in the text."""
        if target:
            self.page.links.append(Link(target))

    def open(self, tag: str, target: str = "") -> None:
        if tag == "p" and self._open and self._open[-1].tag in _CELLS:
            self._leave(" ")  # generators put a paragraph in every cell, but a row is one line
            return
        if tag in _CONTROLS or (tag == "a" and self._link_end == self._length):
            self._leave(" ")
        if tag not in _KNOWN:
            return
        if tag in _SIBLINGS and self._open and self._open[-1].tag == tag:
            self._close_innermost()
        if tag in BLOCKS:
            self._end_line()
        elif tag in _CELLS:
            self._leave(CELL_GAP)
        elif tag in _PICTURES:
            self.write(CUT)
        elif target:
            self._open_struck()  # so that the mark is no part of the link's label
        if tag in _EMPTY:
            return
        self._open.append(_Element(tag, self._length, target))
        self._depths[tag] += 1
        self._unseen += tag in _UNSEEN
        self._struck += tag in _STRUCK
        if tag == "sup" and self._written and self._written[-1][-1].isdigit() and not self._gap:
            self.write("^")  # or ten cubed would read as 103

    def close(self, tag: str) -> None:
        if tag in _CONTROLS:
            self._leave(" ")
        if self._depths[tag]:
            while self._close_innermost() != tag:
                pass

    def close_inline(self) -> None:
        """End the links, code and other inline elements that were left open."""
        while self._open and self._open[-1].tag in _CODE | _STRUCK | {"a", "sup"}:
            self._close_innermost()

    def finish(self) -> Page:
        while self._open:
            self._close_innermost()
        page = self.page
        page.text, page.other_text = "".join(self._written), "".join(self._other).strip()
        page.links = [Link(link.target, *self._trimmed(link[1:])) for link in page.links]
        page.other_links = self._filled(page.other_links)
        page.headings = self._filled(page.headings)
        page.literal_spans = self._filled(page.literal_spans)
        page.enumerations = [
            items for items in map(self._filled, page.enumerations) if len(items) > 1
        ]
        return page

    def _write_words(self, words: str) -> None:
        if not self._length or self._gap == "\n":
            # A picture or a directive that has a line to itself interrupts no sentence.
            if not words.strip(CUT + " "):
                self._cut_starts_line = True
                return
            if self._cut_starts_line:
                self._append(CUT)
                self._gap = " "
        self._open_struck()
        self._append(struck_by_sentence(words) if self._struck else words)

    def _open_struck(self) -> None:
        if self._struck and not self._has_struck_mark:
            self._append(STRUCK)
            self._has_struck_mark = True

    def _close_struck(self) -> None:
        if self._has_struck_mark:
            self._written.append(STRUCK)
            self._length += len(STRUCK)
            self._has_struck_mark = False

    def _append(self, words: str) -> None:
        gap = self._gap if self._length else ""
        lines = self.page.source_lines
        if self.line is not None and (not lines or lines[-1][1] != self.line):
            lines.append((self._length + len(gap), self.line))
        self._written.append(gap + words)
        self._length += len(gap) + len(words)
        self._gap, self._cut_starts_line = "", False

    def _leave(self, gap: str) -> None:
        if _GAPS.index(gap) > _GAPS.index(self._gap):
            self._gap = gap

    def _end_line(self) -> None:
        if self._depths["pre"]:
            self._other.append("\n")
        self._close_struck()
        self._leave("\n")
        self._cut_starts_line = False
        for element in self._open[-2:]:  # an item, or the paragraph in it
            if element.first_line_end is None and element.start < self._length:
                element.first_line_end = self._length

    def _close_innermost(self) -> str:
        tag = self._open[-1].tag
        self._struck -= tag in _STRUCK
        if not self._struck:
            self._close_struck()
        if tag in BLOCKS:
            self._end_line()
        element = self._open.pop()
        self._depths[tag] -= 1
        self._unseen -= tag in _UNSEEN
        self._record(element)
        return tag

    def _record(self, element: _Element) -> None:
        page, tag, span = self.page, element.tag, (element.start, self._length)
        first_line = (element.start, element.first_line_end or self._length)
        if tag == "a" and element.start < self._length:
            self._link_end = self._length
        if element.target:
            page.links.append(Link(element.target, *first_line))
        elif tag == "a":
            page.other_links.append(span)
        elif tag in _CODE or tag in _STRUCK:
            while page.literal_spans and page.literal_spans[-1][0] >= element.start:
                page.literal_spans.pop()  # it lies within this one
            page.literal_spans.append(span)
        elif tag in HEADINGS:
            page.headings.append(span)
        elif tag in _ITEMS and (parent := self._around(_LISTS)):
            parent.items[0].append(first_line)
        elif tag in _CELLS and (row := self._around({"tr"})):
            row.cells += 1
            if tag == "td" and (table := self._around({"table"})):
                table.items[row.cells].append(first_line)
        page.enumerations += element.items.values()

    def _around(self, tags: frozenset[str] | set[str]) -> _Element | None:
        return next((element for element in self._open[:-3:-1] if element.tag in tags), None)

    def _trimmed(self, span: Span) -> Span:
        """A span starts where the text before it ended, so it may start with their gap."""
        start, end = span
        gap = next(gap for gap in _GAPS[::-1] if self.page.text.startswith(gap, start))
        return (start + len(gap), end) if start + len(gap) < end else (0, 0)

    def _filled(self, spans: list[Span]) -> list[Span]:
        return [span for span in map(self._trimmed, spans) if span != (0, 0)]
