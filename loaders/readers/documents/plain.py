"""Text without markup: its paragraphs and lists."""

import re
from collections.abc import Iterable, Iterator

from suchlike.loaders.readers.pages import Page, Span
from suchlike.loaders.readers.pieces import join_broken_words, storable

PART_CHARACTERS = 2**16
# Editors and mail programs wrap lines at a width in this range.
WRAP_WIDTHS = range(50, 101)
WRAPPED_SHARE = 0.95  # of lines keep to that width; the others hold long addresses and the like
RAGGED_CHARACTERS = 10  # how far short of the width a line wrapped by hand may stop

_BULLET = re.compile(r"[ \t]*(?:[-*+•◦▪]|\d{1,3}[.)])[ \t]+(?=\S)")
_ITEM = re.compile(rf"\n{_BULLET.pattern}(.*)")
_LINE_END = re.compile(r"\r\n?|\f")
_SENTENCE_END = (".", "!", "?", ":")


def read_plain(title: str, text: str, first_line: int = 1) -> Page:
    r"""A page of the text, with its wrapped lines joined.

    >>> page = read_plain("Trees", "We have:\r\n- oak\r\n- elm\r\n")
    >>> [page.text[start:end] for start, end in page.enumerations[0]], page.line_at(12)
    (['oak', 'elm'], 2)
    """
    text = storable(text)
    if "\r" in text or "\f" in text:
        text = _LINE_END.sub(lambda end: " " if end[0] == "\f" else "\n", text)
    if "\n" not in text:
        return Page(title, text.strip(), source_lines=[(0, first_line)])
    lines = [line.rstrip() for line in text.split("\n")]
    width = _wrap_width(lines)
    page, written, length, previous = Page(title), list[str](), 0, ""
    mended = join_broken_words(text).split("\n")
    for number, (line, whole_words) in enumerate(zip(lines, mended, strict=True), first_line):
        if words := whole_words.strip():
            if written:
                was_broken = previous.endswith("-") and not written[-1].endswith("-")
                was_wrapped = was_broken or (width and _was_wrapped(previous, line, width))
                written.append(" " if was_wrapped else "\n")
                length += 1
            page.source_lines.append((length, number))
            written.append(words)
            length += len(words)
        previous = line
    page.text = "".join(written)
    page.enumerations = _lists(page.text)
    return page


def _wrap_width(lines: list[str]) -> int | None:
    lengths = sorted(map(len, filter(None, lines))) or [0]
    width = lengths[int(WRAPPED_SHARE * len(lengths))]
    if width not in WRAP_WIDTHS:
        return None
    # Short sentences, each on a line, can have such a width too.
    full = [line for line in lines if len(line) >= width - RAGGED_CHARACTERS]
    return width if 2 * sum(line.endswith(_SENTENCE_END) for line in full) <= len(full) else None


def _was_wrapped(line: str, following: str, width: int) -> bool:
    """Whether the line ends only because the next word would not have fitted."""
    word = following.lstrip().partition(" ")[0]
    is_full = len(line) + 1 + len(word) > width - RAGGED_CHARACTERS
    return bool(line) and is_full and not _BULLET.match(following)


def _lists(text: str) -> list[list[Span]]:
    """The items of each run of lines that start with a bullet or a number."""
    lists: list[list[Span]] = []
    previous_end = -1
    for item in _ITEM.finditer("\n" + text):
        if item.start() != previous_end:
            lists.append([])
        lists[-1].append((item.start(1) - 1, item.end(1) - 1))
        previous_end = item.end()
    return [items for items in lists if len(items) > 1]


def in_parts(texts: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A long text cut between paragraphs, lines, sentences or words, each part with its line."""
    line, rest = 1, ""
    for text in texts:
        rest, done = rest + text, 0
        while len(rest) - done > PART_CHARACTERS:
            part = rest[done : _cut(rest, done + PART_CHARACTERS // 2, done + PART_CHARACTERS)]
            yield line, part
            line, done = line + part.count("\n"), done + len(part)
        rest = rest[done:]
    if rest.strip():
        yield line, rest


def _cut(text: str, earliest: int, latest: int) -> int:
    for gap in ("\n\n", "\n\r\n", "\n", ". ", " "):
        if (place := text.rfind(gap, earliest, latest)) >= 0:
            return place + len(gap)
    return latest
