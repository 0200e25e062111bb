"""Keeps track of links while text is tidied: marks around each label, turned into offsets last."""

import re
from collections.abc import Sequence

from suchlike.loaders.corpus.pages import Link

OPEN, CLOSE = "\x01", "\x02"

_MARKED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
_ONLY_MARKS = re.compile(f"^((?:{OPEN}{CLOSE})++)\n", re.M)


def without_marks(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def marked(label: str) -> str:
    """A link's label between marks, with any space at its ends left outside."""
    label = label.replace("\n", " ")
    words = label.strip()
    if len(words) == len(label):
        return f"{OPEN}{label}{CLOSE}"
    return f"{' ' * label[0].isspace()}{OPEN}{words}{CLOSE}{' ' * label[-1].isspace()}"


def text_and_links(text: str, targets: Sequence[str]) -> tuple[str, list[Link]]:
    """Text with single spaces and no empty lines, and a link for each of its marked labels.

    >>> text_and_links(f" A  {marked('red planet')}.", ["Mars"])
    ('A red planet.', [Link(target='Mars', start=2, end=12)])
    """
    lines = (" ".join(line.split()) for line in text.split("\n"))
    text = "\n".join(filter(None, lines))
    parts = _MARKED.split(_ONLY_MARKS.sub(r"\1", text) if OPEN + CLOSE in text else text)
    links, end = [], 0
    for target, before, label in zip(targets, parts[:-1:2], parts[1::2], strict=True):
        start = end + len(before)
        end = start + len(label)
        links.append(Link(target, start, end))
    return "".join(parts), links
