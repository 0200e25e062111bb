"""Spans of a text, as arrays of where they start and where they stop."""

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.corpus.partitions import Integers

Flags = NDArray[np.bool_]


def ascii_codes(text: str) -> NDArray[np.uint8]:
    """One byte for each character, which is that of "?" beyond ASCII."""
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)


def longest(start: Integers, stop: Integers) -> Integers:
    """The spans that lie within no other, from left to right."""
    order = np.lexsort((-stop, start))
    reach = np.maximum.accumulate(np.append(0, stop[order]))[:-1]
    found: Integers = order[stop[order] > reach]
    return found


def overlapping(start: Integers, stop: Integers, others: Integers) -> Flags:
    """Which spans share a character with any of the others, which are rows of start and stop."""
    others = others[others[:, 0] < others[:, 1]]
    begun = np.searchsorted(np.sort(others[:, 0]), stop)
    over = np.searchsorted(np.sort(others[:, 1]), start, "right")
    return begun > over


def crossing(start: Integers, stop: Integers, marked: Flags) -> Flags:
    """Which spans hold a marked character."""
    places = np.flatnonzero(marked)
    found: Flags = places.searchsorted(start) < places.searchsorted(stop)
    return found


def filled(start: Integers, stop: Integers, others: Integers, slack: int) -> Integers:
    """For each span, the row of `others` that holds it with at most `slack` to spare, or -1.

    >>> filled(np.array([1, 6]), np.array([4, 7]), np.array([[0, 4], [5, 9]]), slack=1)
    array([ 0, -1])
    """
    row = others[:, 0].searchsorted(start, "right") - 1
    first, last = np.vstack([others, [0, 0]])[row].T
    return np.where((stop <= last) & (start - first + last - stop <= slack), row, -1)
