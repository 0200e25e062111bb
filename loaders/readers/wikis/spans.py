"""Keeps track of places while wikitext is tidied: marks in the text, turned into offsets last."""

import re
from collections.abc import Sequence

from suchlike.core.unicode import normalise
from suchlike.loaders.readers.pages import Link, Page, Span
from suchlike.loaders.readers.pieces import CUT

# Control codes, which XML cannot hold.
OPEN, CLOSE = "\x01", "\x02"  # around a link's label
OPEN_LITERAL, CLOSE_LITERAL = "\x0e", "\x0f"  # around code, and words that are struck out
ITEM, HEADING = "\x10", "\x11"  # at the start of such a line

_MARKS = OPEN + CLOSE + OPEN_LITERAL + CLOSE_LITERAL + ITEM + HEADING
_MARK = re.compile(f"([{_MARKS}])")
_SPACE_AFTER_MARKS = re.compile(f"([{_MARKS}]++) ")


def marked(label: str) -> str:
    """A link's label between marks, with any space at its ends left outside."""
    label = label.replace("\n", " ")
    words = label.strip()
    if len(words) == len(label):
        return f"{OPEN}{label}{CLOSE}"
    return f"{' ' * label[0].isspace()}{OPEN}{words}{CLOSE}{' ' * label[-1].isspace()}"


def marked_page(title: str, text: str, targets: Sequence[str]) -> Page:
    """A page with single spaces and no empty lines, and a link for each marked label.

    >>> page = marked_page("Sky", f" A  {marked('red planet')}.", ["Mars"])
    >>> page.text, page.links
    ('A red planet.', [Link(target='Mars', start=2, end=12)])
    """
    page, lines, labels = Page(title), [], list[Span]()
    start, items = 0, list[Span]()
    for marked_line in normalise(text).split("\n"):
        # A line that had only a template or a formula interrupts no sentence.
        if not marked_line.strip(f"{_MARKS}{CUT} \t"):
            labels += [(0, 0)] * marked_line.count(OPEN)
            continue
        tidied = " ".join(marked_line.split())
        if found := _SPACE_AFTER_MARKS.match(tidied):
            tidied = found[1] + tidied[found.end() :]
        line = _without_marks(tidied, start, labels, page.literal_spans)
        span = (start, start + len(line))
        if tidied.startswith(ITEM):
            items.append(span)
            if len(items) == 2:
                page.enumerations.append(items)
        else:
            items = []
            page.headings += [span] * tidied.startswith(HEADING)
        lines.append(line)
        start += len(line) + 1
    page.text = "\n".join(lines)
    page.links = [
        Link(target, *span) if span[0] < span[1] else Link(target)
        for target, span in zip(targets, labels, strict=True)
    ]
    return page


def _without_marks(line: str, place: int, labels: list[Span], literals: list[Span]) -> str:
    """The words of a line that starts at `place`. Its marked spans are added to the lists."""
    parts = _MARK.split(line)
    label_start, literal_start = place, None
    for before, mark in zip(parts[::2], parts[1::2], strict=False):
        place += len(before)
        if mark == OPEN:
            label_start = place
            labels.append((place, place))
        elif mark == CLOSE:
            labels[-1] = (label_start, place)
        elif mark == OPEN_LITERAL and literal_start is None:
            literal_start = place
        elif mark == CLOSE_LITERAL and literal_start is not None:
            literals += [(literal_start, place)] * (literal_start < place)
            literal_start = None
    return "".join(parts[::2])
