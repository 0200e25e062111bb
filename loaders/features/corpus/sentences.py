"""Where sentences end, and the sentence to quote for a place in a text."""

import re
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.english import FUNCTION_WORDS, word_set
from suchlike.loaders.features.corpus.partitions import Integers, Partition
from suchlike.loaders.readers.pages import Numbering

SENTENCE_CHARACTERS = 180
WORD_CHARACTERS = 24  # how far a cut moves to reach a space

CodePoints = NDArray[np.uint32]

END_MARKS = ".!?。！？।؟"

_ALWAYS_END = "\n。！？।؟"  # the other marks end a sentence only before a space
_CLOSERS = "\"'”’»)"
# Those that a name or a number tends to follow. A small letter after the stop tells the others.
_ABBREVIATIONS = word_set(
    """Dr Mr Mrs Ms Mme Prof St Ste Mt Ft Jr Sr Sra Fr Hr Rev Gen Col Lt Sgt Capt Gov Sen Rep
    Hon No Co Fig Figs Eq Ref Vol Op Nr Ch al vs cf ca pp vol bzw"""
)
_CASED = [chr(code) for code in range(0x590)]  # Latin, Greek, Cyrillic and Armenian
_LOWER = np.array([letter.islower() for letter in _CASED])
_CAPITAL = f"[{''.join(filter(str.isupper, _CASED))}]"
# The pattern starts at the stop and looks back, which is many times faster than to try each word.
_ABBREVIATED = "|".join(
    rf"(?<=(?<![\w'’])(?:{'|'.join(words)})\.)"
    for _, words in groupby(sorted(_ABBREVIATIONS, key=len), len)
)
_STOP = re.compile(
    rf"""\.(?: {_ABBREVIATED}
             | (?<=[^\W\d]\.[^\W\d]\.) | (?<=\.-{_CAPITAL}\.)  # U.S., e.g. and J.-P.
             | (?<=\bc\.)(?=\ ?\d)
             | (?<=(?<![^\s("“]){_CAPITAL}\.)(?=\ (?P<next_word>{_CAPITAL}\w*\.?)) )""",
    re.VERBOSE,
)
_ENDS_IN_NAME = re.compile(rf"(?:(?<!\w){_CAPITAL}[\w.'’-]* |^ ?|[\n(\"“]|[.!?:] )\Z")
_NAME_CHARACTERS = 24  # how far back the word before an initial is looked for


class InnerStops(NamedTuple):
    """The offsets of the full stops that end no sentence."""

    of_abbreviations: Integers  # these are part of their word: "Dr.", "U.S.", "John F. Kennedy"
    # "By J. Smith" cannot be told from "in R. Knowledge of", so these only keep a quotation whole.
    doubtful: Integers


def inner_stops(text: str) -> InnerStops:
    """Find the full stops that end no sentence, though a capital may follow.

    >>> inner_stops("Dr. J. Li has vitamin C. It is by A. Ng.")
    InnerStops(of_abbreviations=array([2, 5]), doubtful=array([35]))
    """
    certain, doubtful = list[int](), list[int]()
    for stop in _STOP.finditer(text):
        place, next_word = stop.start(), stop["next_word"]
        if next_word is None or next_word[1:] == ".":
            certain.append(place)
        elif next_word.lower() not in FUNCTION_WORDS:
            before = text[max(place - _NAME_CHARACTERS, 0) : place - 1]
            is_initial = text[place - 1] not in "IVX" and _ENDS_IN_NAME.search(before)
            (certain if is_initial else doubtful).append(place)
    return InnerStops(np.array(certain, np.int64), np.array(doubtful, np.int64))


def quotations(partition: Partition, start: Integers, stop: Integers) -> list[str]:
    """Return the sentence around each span, and after it its printed page, if it has one."""
    quoted = sentences(partition.text, start, stop)
    if Numbering.PAGES not in partition.numberings:
        return quoted
    documents = (partition.starts.searchsorted(start, "right") - 1).tolist()
    return [
        text + page_reference(number) * (partition.numberings[document] is Numbering.PAGES)
        for text, document, number in zip(quoted, documents, partition.lines_at(start), strict=True)
    ]


def page_reference(number: int | None) -> str:
    """Return what follows a quotation from a printed page."""
    return f" (p. {number})"


def sentences(text: str, start: Integers, stop: Integers) -> list[str]:
    """Return the sentence around each span, cut between words where it is long.

    >>> sentences("It rained. Dr. No left Mars. Then it snowed.", np.array([23]), np.array([27]))
    ['Dr. No left Mars.']
    """
    codes = _code_points(text)
    bounds = _bounds(text, codes)
    first = bounds[np.searchsorted(bounds, start, "right") - 1]
    last = bounds[np.searchsorted(bounds, stop)]

    margin = np.maximum(SENTENCE_CHARACTERS - (stop - start), 0) // 2
    left = np.maximum(first, np.minimum(start - margin, last - SENTENCE_CHARACTERS))
    right = np.minimum(last, left + SENTENCE_CHARACTERS)
    cut_left, cut_right = left > first, right < last
    left = np.where(cut_left, np.minimum(_to_space(codes, left, 1), start), left)
    end = np.minimum(stop, right)
    right = np.where(cut_right, np.maximum(_to_space(codes, right, -1), end), right)
    marks = ("", "…")
    return [
        f"{marks[before]}{text[begin:end].strip()}{marks[after]}"
        for begin, end, before, after in zip(
            left.tolist(), right.tolist(), cut_left.tolist(), cut_right.tolist(), strict=True
        )
    ]


def sentence_bounds(text: str) -> Integers:
    """Return 0, the offset after each sentence, and the text's length, which may come twice.

    >>> sentence_bounds("Dr. Oz left. It has DNA. Why?")
    array([ 0, 12, 24, 29])
    """
    return _bounds(text, _code_points(text))


def _code_points(text: str) -> CodePoints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _bounds(text: str, codes: CodePoints) -> Integers:
    # Comparisons rule out most characters faster than a table does.
    marks = np.flatnonzero((codes < ord("@")) & (codes != ord(" ")) | (codes > 0x600))
    certain = marks[_is_any(codes[marks], _ALWAYS_END)] + 1
    stops = np.setdiff1d(marks[_is_any(codes[marks], ".!?")], np.hstack(inner_stops(text)), True)
    ends = stops + 1 + _is_any(codes.take(stops + 1, mode="clip"), _CLOSERS)
    before_space = codes.take(ends, mode="clip") == ord(" ")
    goes_on = _is_lower(codes.take(ends + 1, mode="clip"))
    found = np.sort(np.append(certain, ends[before_space & ~goes_on]))
    return np.concatenate([[0], found, [len(codes)]])


def _is_any(codes: CodePoints, characters: str) -> NDArray[np.bool_]:
    return _table_of(characters).take(codes, mode="clip")


@cache
def _table_of(characters: str) -> NDArray[np.bool_]:
    """Return a flag for each code point, up to the one after the highest of `characters`."""
    return np.bincount(_code_points(characters), minlength=ord(max(characters)) + 2) > 0


def _is_lower(codes: CodePoints) -> NDArray[np.bool_]:
    return _LOWER.take(codes, mode="clip")


def _to_space(codes: CodePoints, places: Integers, step: int) -> Integers:
    """Move each place to the nearest space in a direction, if there is one near."""
    window = codes.take(places[:, None] + step * np.arange(WORD_CHARACTERS), mode="clip")
    moved: Integers = places + step * (window == ord(" ")).argmax(axis=1)
    return moved
