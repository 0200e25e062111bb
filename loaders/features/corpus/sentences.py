"""Where sentences end, and the sentence to quote for a place in a text."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from suchlike.core.english import word_set
from suchlike.loaders.features.corpus.partitions import Integers

SENTENCE_CHARACTERS = 180
WORD_CHARACTERS = 24  # how far a cut moves to reach a space

CodePoints = NDArray[np.uint32]

_ALWAYS_END = "\n。！？।؟"
_CLOSERS = "\"'”’»)"
_BEFORE_WORD = ' \n("“-'
# Those that a name or a number tends to follow. A small letter after the stop tells the others.
_ABBREVIATIONS = sorted(
    word_set(
        """Dr Mr Mrs Ms Mme Prof St Ste Mt Ft Jr Sr Sra Fr Hr Rev Gen Col Lt Sgt Capt Gov Sen Rep
        Hon No Co Fig Figs Eq Ref Vol Op Nr Ch al vs cf ca pp vol bzw"""
    )
)
_LONGEST_ABBREVIATION = max(map(len, _ABBREVIATIONS))
_ABBREVIATION_NUMBERS = np.sort([int.from_bytes(word.encode()) for word in _ABBREVIATIONS])
_BYTE_VALUES = 256 ** np.arange(_LONGEST_ABBREVIATION + 1)
_CASED = [chr(code) for code in range(0x590)]  # Latin, Greek, Cyrillic and Armenian
_UPPER = np.array([letter.isupper() for letter in _CASED])
_LOWER = np.array([letter.islower() for letter in _CASED])


def sentences(text: str, start: Integers, stop: Integers) -> list[str]:
    """The sentence around each span, cut between words where it is long.

    >>> sentences("It rained. Dr. No left Mars. Then it snowed.", np.array([23]), np.array([27]))
    ['Dr. No left Mars.']
    """
    codes = _code_points(text)
    bounds = _bounds(codes)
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
    """0, the place after each sentence, and the text's length, which may thus come twice.

    >>> sentence_bounds("Dr. Oz left. It has DNA. Why?")
    array([ 0, 12, 24, 29])
    """
    return _bounds(_code_points(text))


def _code_points(text: str) -> CodePoints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _bounds(codes: CodePoints) -> Integers:
    # Comparisons rule out most characters faster than a table does.
    marks = np.flatnonzero((codes < ord("@")) & (codes != ord(" ")) | (codes > 0x600))
    certain = marks[_is_any(codes[marks], _ALWAYS_END)] + 1
    stops = marks[_is_any(codes[marks], ".!?")]
    if len(stops):
        stops = stops[~_ends_abbreviation(codes, stops)]
    ends = stops + 1 + _is_any(codes.take(stops + 1, mode="clip"), _CLOSERS)
    before_space = codes.take(ends, mode="clip") == ord(" ")
    goes_on = _is_lower(codes.take(ends + 1, mode="clip"))
    found = np.sort(np.append(certain, ends[before_space & ~goes_on]))
    return np.concatenate([[0], found, [len(codes)]])


def _ends_abbreviation(codes: CodePoints, stops: Integers) -> NDArray[np.bool_]:
    """Which stops end an initial, letters with stops between them, or a listed abbreviation."""
    places = stops[:, None] + np.arange(-_LONGEST_ABBREVIATION - 1, 0)
    before = np.where(places < 0, ord(" "), codes.take(places, mode="clip"))
    last, previous = before[:, -1], before[:, -2]
    lone_letter = _is_any(previous, _BEFORE_WORD) & (_is_upper(last) | (last == ord("c")))
    found = lone_letter | (previous == ord(".")) & (_is_upper(last) | _is_lower(last))
    # The last word as a number, with a byte for each letter.
    in_word = np.logical_and.accumulate(~_is_any(before[:, ::-1], _BEFORE_WORD), axis=1)
    words = (np.minimum(before[:, ::-1], 255) * in_word) @ _BYTE_VALUES
    listed = _ABBREVIATION_NUMBERS.take(_ABBREVIATION_NUMBERS.searchsorted(words), mode="clip")
    found |= words == listed
    abbreviated: NDArray[np.bool_] = found & (codes[stops] == ord("."))
    return abbreviated


def _is_any(codes: CodePoints, characters: str) -> NDArray[np.bool_]:
    return _table_of(characters).take(codes, mode="clip")


@cache
def _table_of(characters: str) -> NDArray[np.bool_]:
    """Whether each code point is one of them, up to the first that is past them all."""
    return np.bincount(_code_points(characters), minlength=ord(max(characters)) + 2) > 0


def _is_upper(codes: CodePoints) -> NDArray[np.bool_]:
    return _UPPER.take(codes, mode="clip")


def _is_lower(codes: CodePoints) -> NDArray[np.bool_]:
    return _LOWER.take(codes, mode="clip")


def _to_space(codes: CodePoints, places: Integers, step: int) -> Integers:
    """The nearest space in a direction, or the place itself in text that has none."""
    window = codes.take(places[:, None] + step * np.arange(WORD_CHARACTERS), mode="clip")
    moved: Integers = places + step * (window == ord(" ")).argmax(axis=1)
    return moved
