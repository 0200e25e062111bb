"""Grouping and counting in sorted arrays, which is many times faster than in dictionaries."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Numbers = NDArray[np.integer[Any]]
Hashes = NDArray[np.uint64]

_ODD = np.uint64(0x9E3779B97F4A7C15)


def mixed(hashes: Hashes, more: Numbers) -> Hashes:
    """Return each hash combined with one more number."""
    product = (hashes ^ more.astype(np.uint64, copy=False)) * _ODD
    spread: Hashes = (product ^ (product >> np.uint64(29))) * _ODD
    return spread


def changes(values: NDArray[Any]) -> Flags:
    """Flag each value that differs from the one before it.

    >>> changes(np.array([4, 4, 7]))
    array([ True, False,  True])
    """
    flags = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=flags[1:])
    return flags


def counted(keys: Numbers) -> tuple[Numbers, Numbers]:
    """Return the distinct keys in order, and the count of each. This sorts `keys` in place."""
    keys.sort()
    firsts = np.flatnonzero(changes(keys))
    return keys[firsts], np.diff(firsts, append=len(keys))


def grouped(hashes: Hashes) -> tuple[NDArray[np.int32], Numbers]:
    """Return a group number for each hash, and the index of each group's first hash.

    A plain sort is several times faster than `argsort`, so places ride in the hashes' low bits.
    Two hashes that differ only there may get more numbers than two, which does no harm.
    """
    low = np.uint64(2 ** len(hashes).bit_length() - 1)
    packed = hashes & ~low | np.arange(len(hashes), dtype=np.uint64)
    packed.sort()
    order = (packed & low).view(np.int64)
    is_first = changes(hashes[order])
    numbers = np.empty(len(hashes), np.int32)
    numbers[order] = is_first.cumsum(dtype=np.int32) - 1
    return numbers, order[is_first]


def places_in_runs(values: NDArray[Any]) -> Numbers:
    """Return the index of each value within its run of equal values.

    >>> places_in_runs(np.array([4, 4, 4, 7]))
    array([0, 1, 2, 0])
    """
    places = np.arange(len(values))
    return places - np.maximum.accumulate(places * changes(values))


def runs(flags: Flags) -> tuple[Numbers, Numbers]:
    """Return where each run of true flags starts, and where it stops."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return edges[::2], edges[1::2]


def true_before(flags: Flags) -> Numbers:
    """Return the prefix sums of the flags, starting with 0."""
    counts = np.zeros(len(flags) + 1, np.int32)
    flags.cumsum(dtype=np.int32, out=counts[1:])
    return counts


def covered(size: int, starts: Numbers, stops: Numbers) -> Flags:
    """Flag the indexes below `size` that lie in a span. The spans must not overlap."""
    steps = np.zeros(size + 1, np.int8)
    steps[starts] = 1
    steps[stops] -= 1
    return steps[:-1].cumsum(dtype=np.int8).view(bool)


def look_up(keys: NDArray[Any], wanted: NDArray[Any]) -> Numbers:
    """Return the index of each `wanted` key in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = keys.searchsorted(wanted)
    return np.where(keys.take(places, mode="clip") == wanted, places, -1)


class Counts(NamedTuple):
    """Counts of words or phrases, each of which is known by its hash."""

    hashes: Hashes
    counts: Numbers  # a row for each hash, with the count that matters most first
    examples: NDArray[Any]  # the word or phrase itself, as it was first seen

    @staticmethod
    def of(hashes: Hashes, *flags: Flags) -> "Counts":
        """Count each hash, in all and where each flag is true. Its example is its first index."""
        numbers, firsts = grouped(hashes)
        counted_ones = [numbers, *(numbers[flag] for flag in flags)]
        counts = [np.bincount(ones, minlength=len(firsts)) for ones in counted_ones]
        return Counts(hashes[firsts], np.stack(counts, axis=1, dtype=np.int32), firsts)

    def take(self, places: Numbers | Flags) -> "Counts":
        return Counts(self.hashes[places], self.counts[places], self.examples[places])

    @staticmethod
    def joined(parts: Sequence["Counts"]) -> "Counts":
        """Sum the parts into one row for each hash, in the order of the hashes."""
        hashes, counts, examples = map(np.concatenate, zip(*parts, strict=True))
        order = hashes.argsort(kind="stable")
        firsts = np.flatnonzero(changes(hashes[order]))
        sums = np.add.reduceat(counts[order], firsts) if len(order) else counts
        return Counts(hashes[order[firsts]], sums, examples[order[firsts]])


class Tally:
    """Sums of counts in bounded memory: past `most` hashes, the rarest so far are forgotten."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._parts: list[Counts] = []
        self._rows = 0

    def add(self, part: Counts) -> None:
        self._parts.append(part)
        self._rows += len(part.hashes)
        if self._rows > 2 * self._most:
            self._parts = [self.total()]
            self._rows = len(self._parts[0].hashes)

    def total(self) -> Counts:
        total = Counts.joined(self._parts)
        if len(total.hashes) <= self._most:
            return total
        commonest = np.argsort(-total.counts[:, 0], kind="stable")[: self._most]
        return total.take(np.sort(commonest))
