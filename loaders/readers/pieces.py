"""What the formats share: cutting input into pieces, and checking the pages that come out."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from suchlike.core import limits
from suchlike.core.batching import runs_of_size
from suchlike.core.errors import LimitError
from suchlike.core.unicode import normalise

PIECE_BYTES = 2**21
CUT = "…"  # stands in a page's text for something that its reader sees, but that is not read
STRUCK = "~~"  # stands on both sides of words that are struck out

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+[a-zA-Z]")  # in what was copied from a terminal
_HYPHEN_AT_LINE_END = re.compile(r"-(?<=\w-)[ \t]*+\n")
_COMPOUND = re.compile(r"\b(\w++)-(?=(\w+))")
# In "pre- and post-war", the hyphen stands for the rest of the next compound.
_BROKEN_WORD = re.compile(
    r"\b(\w++)-[ \t]*+(\n[ \t]*+)(?!(?:and|or) \w+-)([^\W\d_]\w*+)([^\s<]*+) ?"
)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?=\S)")

T = TypeVar("T")


def in_batches(
    items: Iterable[T], size_of: Callable[[T], int], least: int = 0
) -> Iterator[list[T]]:
    """Runs of items, each about the size of a piece, or of `least` if that is more."""
    return runs_of_size(items, size_of, max(PIECE_BYTES, least))


def check_size(title: str, text: str, place: str) -> None:
    if len(title) > limits.NAME_CHARACTERS:
        raise LimitError(
            f"{place}: the title is longer than {limits.NAME_CHARACTERS:,} characters. Shorten it."
        )
    if len(text) > limits.PAGE_CHARACTERS:
        raise page_too_long(place)


def page_too_long(place: str) -> LimitError:
    return LimitError(
        f"{place}: the page is longer than {limits.PAGE_CHARACTERS:,} characters. "
        "Split it or leave it out."
    )


def storable(text: str) -> str:
    r"""Return normalised text, without the NUL and surrogates that databases refuse.

    >>> storable("a\0b\ud83d")
    'a b?'
    """
    if not text.isascii():
        text = normalise(text.encode(errors="replace").decode())
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return text.replace("\0", " ")


def storable_path(path: str) -> str:
    """Return a path or URL with its very letters, composed as they are everywhere but on macOS."""
    return unicodedata.normalize("NFC", path.encode(errors="replace").decode()).replace("\0", " ")


def join_broken_words(text: str) -> str:
    r"""Move the rest of each word that is broken at a line's end up to its start.

    The hyphen stays before a capital, after a digit or a capital, and where the text has the word
    with a hyphen elsewhere. The number of lines stays the same.

    >>> join_broken_words("Acute bronc-\nhitis, in Bosnia-\nHerzegovina now")
    'Acute bronchitis,\nin Bosnia-Herzegovina\nnow'
    """
    if not _HYPHEN_AT_LINE_END.search(text):
        return text
    compounds = {(start.lower(), rest.lower()) for start, rest in _COMPOUND.findall(text)}

    def joined(broken: re.Match[str]) -> str:
        start, line_break, rest, marks = broken.groups()
        is_compound = (start.lower(), rest.lower()) in compounds
        hyphen = "-" if is_compound or not (start[-1].islower() and rest[0].islower()) else ""
        return f"{start}{hyphen}{rest}{marks}{line_break}"

    return _BROKEN_WORD.sub(joined, text)


def struck_by_sentence(words: str) -> str:
    """Close and reopen the marks for struck-out text between its sentences.

    >>> struck_by_sentence("One. Two.")
    'One.~~ ~~Two.'
    """
    return _BETWEEN_SENTENCES.sub(f"{STRUCK} {STRUCK}", words)


def tidy_name(name: str) -> str:
    return " ".join(storable(name).split())


def tidy_names(names: Iterable[str]) -> list[str]:
    """Return the distinct names in order, without blank or overlong ones."""
    tidied = dict.fromkeys(map(tidy_name, names))
    return [name for name in tidied if 0 < len(name) <= limits.NAME_CHARACTERS]
