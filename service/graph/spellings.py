"""The sorted table of spellings: exact entries, completions and near misses."""

import heapq
import math
import re
import string
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from suchlike.core.names import without_accents
from suchlike.cypher.format import FIELD, Flag
from suchlike.graph.blocks import Table

_FIELD = FIELD.encode()
_URL = int(Flag.URL)
_LAST = b"\xff"  # no UTF-8 text holds this byte, so it sorts after every continuation

ROWS_SEARCHED_PER_RESULT = 10
ROWS_READ_WHOLE = 8  # near misses within so few rows are found by comparing every entry
ENTRIES_PER_VARIANT = 8
LONGEST_VARIED_PREFIX = 40


class Entry(NamedTuple):
    text: str  # the key, without accents
    spelling: str
    position: int
    flags: int
    degree: int


def _entry(line: bytes) -> Entry:
    text, spelling, position, flags, degree = line.decode().split(FIELD)
    return Entry(text, spelling or text, int(position), int(flags), int(degree))


def _lines_from(row: bytes, prefix: bytes) -> Iterator[bytes]:
    """The lines of a row that start with a prefix."""
    mark = b"\n" + prefix
    start = row.find(mark)
    while start >= 0 and row.startswith(mark, start):
        end = row.find(b"\n", start + 1)
        yield row[start + 1 : end] if end > 0 else row[start + 1 :]
        start = end


class Spellings:
    def __init__(self, table: Table, directory: Table) -> None:
        self._table = table
        firsts, degrees = directory.rows([0, 1])
        self._firsts = firsts.split(b"\n")  # of each row
        self._degrees = np.frombuffer(degrees, "<u4")  # the highest in each row

    def entries(self, keys: list[str]) -> list[list[Entry]]:
        """For each key, the entries that differ from it in accents at most."""
        texts = [without_accents(key).encode() for key in keys]
        spans = [self._span(text, text) for text in texts]
        rows = self._rows(number for span in spans for number in span)
        return [
            [_entry(line) for number in span for line in _lines_from(rows[number], text + _FIELD)]
            for text, span in zip(texts, spans, strict=True)
        ]

    def completions(self, prefix: str, limit: int, need: int) -> list[Entry]:
        """The best connected entities that start so and have the flags `need`, one entry each."""
        text = prefix.encode()
        span = self._span(text, text + _LAST)
        ceilings = self._degrees[span.start : span.stop].astype(int)
        order = np.argsort(-ceilings, kind="stable")[: ROWS_SEARCHED_PER_RESULT * (limit + 10)]
        best: dict[int, Entry] = {}
        floor, step = -1, limit + 2
        # Rows are read from the highest degree down, until none is left that could do better.
        for start in range(0, len(order), step):
            if ceilings[order[start]] <= floor:
                break
            rows = self._rows((order[start : start + step] + span.start).tolist()).values()
            lines = [line for row in rows for line in _lines_from(row, text)]
            lines.sort(key=lambda line: -int(line.rpartition(_FIELD)[2]))
            least, found = floor + 1, set()
            for entry in map(_entry, lines):
                if entry.degree < least:
                    break
                if entry.flags & (need | _URL) == need:
                    best[entry.position] = min(best.get(entry.position, entry), entry, key=_rank)
                    found.add(entry.position)
                    least = entry.degree if len(found) == limit else least
            best = {entry.position: entry for entry in heapq.nsmallest(limit, best.values(), _rank)}
            if len(best) == limit:
                floor = min(entry.degree for entry in best.values())
        return list(best.values())

    def near_misses(self, text: str, unfinished: float) -> list[tuple[float, Entry]]:
        """Entries a typing error or two away, with their distances.

        One that only starts so is farther by `unfinished`.
        """
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        lines = list(self._lines_near(text))
        texts = [line.partition(_FIELD)[0].decode() for line in lines]
        starts = [other[: len(text)] for other in texts]
        errors = 0 if len(text) < 3 else 1 if len(text) < 7 else 2
        distances: dict[int, float] = {}
        for extra, choices in (unfinished, starts), (0.0, texts):
            found = process.extract_iter(text, choices, scorer=OSA.distance, score_cutoff=errors)
            for _, distance, index in found:
                distances[index] = min(distance + extra, distances.get(index, math.inf))
        near = ((distance, _entry(lines[index])) for index, distance in distances.items())
        return [(distance, entry) for distance, entry in near if not entry.flags & _URL]

    def _lines_near(self, text: str) -> set[bytes]:
        """Up to the first error a name is typed right, so each place is tried as that error's."""
        letters = {*string.ascii_lowercase, " ", *text}
        if not text.isascii():
            (own,) = self._rows([self._span(text.encode(), text.encode())[-1]]).values()
            letters |= set(sorted(set(re.findall(r"[^\W\d]", own.decode().casefold())))[:100])
        variants: set[str] = set()
        whole = range(0)
        for at in range(min(len(text), LONGEST_VARIED_PREFIX) + 1):
            head, tail = text[:at], text[at:]
            span = self._span(head.encode(), head.encode() + _LAST)
            if len(span) <= ROWS_READ_WHOLE:
                whole = span
                break
            variants |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
            variants |= {head + letter + rest for letter in letters for rest in (tail, tail[1:])}
        wanted = {
            variant: self._span(variant, variant)[-1]
            for variant in map(str.encode, filter(None, variants))
        }
        rows = self._rows([*whole, *wanted.values()])
        lines = {line for number in whole for line in rows[number].split(b"\n")[1:]}
        for variant, number in wanted.items():
            found = _lines_from(rows[number], variant)
            lines.update(line for line, _ in zip(found, range(ENTRIES_PER_VARIANT), strict=False))
        return lines

    def _span(self, low: bytes, high: bytes) -> range:
        """The rows that can hold entries from `low` to `high`. There is at least one."""
        start = max(bisect_left(self._firsts, low) - 1, 0)
        return range(start, max(bisect_right(self._firsts, high, start), start + 1))

    def _rows(self, numbers: Iterable[int]) -> dict[int, bytes]:
        wanted = list(dict.fromkeys(numbers))
        return dict(zip(wanted, self._table.rows(wanted), strict=True))


def _rank(entry: Entry) -> tuple[int, int, str]:
    return -entry.degree, entry.flags, entry.text
