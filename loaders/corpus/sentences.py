"""The third pass: the sentence in which each mention that is kept was made."""

import pickle

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.corpus.partitions import Columns, Integers

SENTENCE_CHARACTERS = 180
WORD_CHARACTERS = 24  # how far a cut moves to reach a space


def quote(_: None, job: tuple[bytes, Columns]) -> Columns:
    """Rows of mentions, with a sentence in place of each span."""
    partition, rows = job
    start, stop = rows["start"].astype(np.int64), rows["stop"].astype(np.int64)
    shown = start < stop
    quoted = np.full(len(start), None, object)
    quoted[shown] = sentences(pickle.loads(partition).text, start[shown], stop[shown])
    return {name: rows[name] for name in ("page", "entity", "count", "linked")} | {
        "sentence": quoted
    }


def sentences(text: str, start: Integers, stop: Integers) -> list[str]:
    """The sentence around each span, cut between words where it is long.

    >>> sentences("It rained. Dr. No left Mars. Then it snowed.", np.array([23]), np.array([27]))
    ['Dr. No left Mars.']
    """
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    bounds = np.concatenate([[0], _sentence_ends(codes), [len(text)]])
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


def _sentence_ends(codes: NDArray[np.uint32]) -> Integers:
    """The place after each sentence."""
    places = np.flatnonzero((codes < ord("@")) & (codes != ord(" ")) | (codes > 0x900))
    places = places[np.isin(codes[places], [ord(mark) for mark in "\n.!?。！？।"])]

    def near(offset: int, low: str, high: str) -> NDArray[np.bool_]:
        found = codes.take(places + offset, mode="clip")
        return (found >= ord(low)) & (found <= ord(high))

    initial = near(-1, "A", "Z") & near(-2, "\n", " ")
    abbreviation = near(0, ".", ".") & (initial | near(-2, ".", ".") | near(-2, "A", "Z"))
    before_sentence = near(1, " ", " ") & ~near(2, "a", "z") & ~abbreviation
    return places[~near(0, "!", "?") | before_sentence] + 1


def _to_space(codes: NDArray[np.uint32], places: Integers, step: int) -> Integers:
    """The nearest space in a direction, or the place itself in text that has none."""
    window = codes.take(places[:, None] + step * np.arange(WORD_CHARACTERS), mode="clip")
    moved: Integers = places + step * (window == ord(" ")).argmax(axis=1)
    return moved
