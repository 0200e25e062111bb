"""Finding many spellings in a text at once, in bounded memory."""

import io
from collections.abc import Iterable
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation

from suchlike.loaders.features.corpus.partitions import Integers, ranges

# An automaton takes up to 800 bytes for each spelling. With more than this many, each text gets
# one of its own, of the spellings whose first and last two words it has.
ONE_AUTOMATON_UP_TO = 500_000


class Matcher:
    """`lines` has a spelling on each line, with a space before and after."""

    def __init__(self, lines: bytes) -> None:
        self._lines = lines
        self._whole = None
        if lines.count(b"\n") <= ONE_AUTOMATON_UP_TO:
            self._whole = _automaton(lines.splitlines())
            return
        self._starts = np.cumsum(np.fromiter(chain([0], map(len, io.BytesIO(lines))), np.int64))
        ends = (
            end for words in map(bytes.split, io.BytesIO(lines)) for end in (words[:2], words[-2:])
        )
        heads, self._tails = np.fromiter(map(_digest, ends), np.uint32).reshape(-1, 2).T
        self._by_head = np.argsort(heads).astype(np.int32)
        self._heads = heads[self._by_head]

    def find(self, text: bytes) -> tuple[Integers, Integers, Integers]:
        """Return the line, start and end of each match."""
        if self._whole:
            return _matches(self._whole, text)
        possible = self._possible(text)
        spans = zip(
            self._starts[possible].tolist(), self._starts[possible + 1].tolist(), strict=True
        )
        found, start, stop = _matches(_automaton(self._lines[a : b - 1] for a, b in spans), text)
        return possible[found], start, stop

    def _possible(self, text: bytes) -> Integers:
        words = text.split()
        runs = {*zip(words), *pairwise(words)}
        present = np.unique(np.fromiter(map(_digest, runs), np.uint32))
        first = self._heads.searchsorted(present)
        sizes = self._heads.searchsorted(present, "right") - first
        started = self._by_head[ranges(first, sizes)]
        return np.sort(started[np.isin(self._tails[started], present)]).astype(np.int64)


def _digest(words: Iterable[bytes]) -> int:
    return crc32(b" ".join(words))


def _automaton(spellings: Iterable[bytes]) -> BytesAhoCorasick:
    kind = Implementation.ContiguousNFA  # as fast here as a DFA, and far smaller
    return BytesAhoCorasick(spellings, implementation=kind)


def _matches(automaton: BytesAhoCorasick, text: bytes) -> tuple[Integers, Integers, Integers]:
    # Neighbouring names share the space between them, so no mode without overlaps will do.
    found = automaton.find_matches_as_indexes(text, overlapping=True)
    flat = np.fromiter(chain.from_iterable(found), np.int64, 3 * len(found))
    return flat[0::3], flat[1::3], flat[2::3]
