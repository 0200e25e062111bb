"""The sorted table in which names are looked up, completed and nearly matched.

An entry is a line break, then: the key without accents, the spelling where it differs from that,
the entity's id, flags, and the entity's degree. A block is one row of entries, and a directory
says with which key each starts.
"""

import heapq
import math
import re
import string
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from suchlike.core.names import name_key, url_key, without_accents
from suchlike.index.blocks import BlockCache
from suchlike.index.entities import FIELD, Flag, on_one_line
from suchlike.index.packing import Packer
from suchlike.index.version import Pack

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

SPELLINGS, DIRECTORY = "spellings", "directory"
ENTRIES_PER_ROW = 128
LAST_WORDS = 3  # a page is also found by this many endings of its title

_FIELD = FIELD.encode()
_URL = int(Flag.URL)
_LAST = b"\xff"  # no UTF-8 text holds this byte, so it sorts after every continuation

ROWS_SEARCHED_PER_RESULT = 10
ROWS_READ_WHOLE = 8  # near misses within so few rows are found by comparing every entry
ENTRIES_PER_VARIANT = 8
LONGEST_VARIED_PREFIX = 40
TWO_ERRORS_FROM = 7  # letters
SURELY_NEAR = 1.5  # with such a distance found, no wider search is made


class Entry(NamedTuple):
    text: str  # the key, without accents
    spelling: str
    id: int
    flags: int
    degree: int

    def has(self, need: int) -> bool:
        """Whether it has any flag of `need`. Every entry has a `need` of 0."""
        return not need or bool(self.flags & need)


def _entry(line: bytes) -> Entry:
    text, spelling, entity_id, flags, degree = line.decode().split(FIELD)
    return Entry(text, spelling or text, int(entity_id), int(flags), int(degree))


def _lines_from(row: bytes, prefix: bytes) -> Iterator[bytes]:
    """The lines of a row that start with a prefix."""
    mark = b"\n" + prefix
    start = row.find(mark)
    while start >= 0 and row.startswith(mark, start):
        end = row.find(b"\n", start + 1)
        yield row[start + 1 : end] if end > 0 else row[start + 1 :]
        start = end


def pack_spellings(packer: Packer, claims: "Table") -> None:
    work = packer.work
    spellings = _all_spellings(claims)
    entities = work.table(
        f"""SELECT id, sum(degree)::UINTEGER AS degree, bit_or(flags) & ~{Flag.ALIAS} AS abilities
            FROM {claims} GROUP BY id"""
    )
    accented = f"SELECT key FROM {spellings} WHERE strlen(key) != length(key)"
    entries = f"""
        SELECT degree, concat(
            chr(10), text, '{FIELD}', nullif({on_one_line("name")}, text), '{FIELD}',
            id, '{FIELD}', flags, '{FIELD}', degree) AS line
        FROM (
            SELECT coalesce(mapped, key) AS text, name, id, kind | abilities AS flags,
                   CASE kind WHEN {Flag.URL} THEN 0 ELSE degree END AS degree
            FROM {spellings} JOIN {entities} USING (id)
            LEFT JOIN {work.mapped(accented, without_accents)} AS plain ON plain.text = key
        ) WHERE text != '' ORDER BY text, id, flags, name
    """
    firsts: list[str] = []
    degrees: list[int] = []

    def rows() -> Iterator[bytes]:
        for batch in work.batches(entries, 1000 * ENTRIES_PER_ROW):
            starts = range(0, len(batch["line"]), ENTRIES_PER_ROW)
            degrees.extend(np.maximum.reduceat(batch["degree"], starts).tolist())
            for start in starts:
                lines = batch["line"][start : start + ENTRIES_PER_ROW]
                firsts.append(lines[0][1:].partition(FIELD)[0])
                yield "".join(lines).encode()

    packer.blocks(SPELLINGS, rows())
    packer.whole(DIRECTORY, np.array(degrees, "<u4").tobytes() + "\n".join(firsts).encode())
    spellings.drop()
    entities.drop()


def _all_spellings(claims: "Table") -> "Table":
    """The id, name, key and kind of each name, alias, URL and ending of a title."""
    urls = claims.work.mapped(f"SELECT url FROM {claims} WHERE url IS NOT NULL", url_key)
    return claims.work.table(
        f"""
        SELECT id, name, key, flags & {Flag.ALIAS} AS kind FROM {claims}
        UNION SELECT id, url, mapped, {Flag.URL} FROM {claims} JOIN {urls} ON text = url
        UNION SELECT id, NULL, ltrim(array_to_string(words[start:], ' '), '('), {Flag.PART} FROM (
            SELECT id, words,
                   unnest(range(greatest(2, len(words) - {LAST_WORDS - 1}), len(words) + 1))
                   AS start
            FROM (SELECT id, string_split(key, ' ') AS words FROM {claims}
                  WHERE flags & {Flag.RELATABLE} > 0))
        """
    )


# Brings an entry up to date, or gives None for one that no longer holds.
Amend = Callable[[Entry], Entry | None]


class SortedSpellings:
    """One table of entries."""

    def __init__(
        self,
        read: Callable[[list[int]], dict[int, bytes]],
        firsts: list[bytes],
        degrees: Iterable[int],
    ) -> None:
        self._read = read
        self._firsts = firsts  # the first key of each row
        self._degrees = np.asarray(degrees)  # the highest in each row

    @classmethod
    def stored(cls, cache: BlockCache, pack: Pack) -> "SortedSpellings":
        directory, held = cache.whole(pack, DIRECTORY), cache.held(pack.owner, SPELLINGS)
        degrees = np.frombuffer(directory, "<u4", pack.tables[SPELLINGS].blocks)

        def read(numbers: list[int]) -> dict[int, bytes]:
            rows = {number: held.get(number, b"") for number in numbers}
            if missing := [number for number in numbers if not rows[number]]:
                rows |= cache.fetch(pack.owner, SPELLINGS, missing)
            return rows

        return cls(read, directory[degrees.nbytes :].split(b"\n"), degrees)

    @classmethod
    def of_names(cls, names: dict[int, str]) -> "SortedSpellings":
        """A few names by id, as one row in memory."""
        lines = (
            FIELD.join([without_accents(name_key(name)), name, str(number), "0", "1"])
            for number, name in names.items()
        )
        row = "".join(f"\n{line}" for line in sorted(lines)).encode()
        return cls(lambda _: {0: row}, [b""], [1])

    def entries(self, keys: list[str]) -> list[list[Entry]]:
        """For each key, the entries that differ from it in accents at most."""
        texts = [without_accents(key).encode() for key in keys]
        spans = [self._span(text, text) for text in texts]
        rows = self._rows(number for span in spans for number in span)
        return [
            [_entry(line) for number in span for line in _lines_from(rows[number], text + _FIELD)]
            for text, span in zip(texts, spans, strict=True)
        ]

    def completions(self, prefix: str, limit: int, need: int, amend: Amend) -> list[Entry]:
        """Return one entry each for the best connected entities with `prefix` and a `need` flag."""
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
            for entry in filter(None, map(amend, map(_entry, lines))):
                if entry.degree < least:
                    break
                if entry.has(need) and not entry.flags & _URL:
                    best[entry.id] = min(best.get(entry.id, entry), entry, key=_rank)
                    found.add(entry.id)
                    least = entry.degree if len(found) == limit else least
            best = {entry.id: entry for entry in heapq.nsmallest(limit, best.values(), _rank)}
            if len(best) == limit:
                floor = min(entry.degree for entry in best.values())
        return list(best.values())

    def near_misses(self, text: str, unfinished: float, widely: bool) -> list[tuple[float, Entry]]:
        """Entries a typing error or two away, with their distances.

        An entry of which only the start matches is farther by `unfinished`. `widely` searches
        more rows for entries with two errors.
        """
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        lines = list(self._lines_near(text, widely))
        texts = [line.partition(_FIELD)[0].decode() for line in lines]
        starts = [other[: len(text)] for other in texts]
        errors = 0 if len(text) < 3 else 1 if len(text) < TWO_ERRORS_FROM else 2
        distances: dict[int, float] = {}
        for extra, choices in (unfinished, starts), (0.0, texts):
            found = process.extract_iter(text, choices, scorer=OSA.distance, score_cutoff=errors)
            for _, distance, index in found:
                distances[index] = min(distance + extra, distances.get(index, math.inf))
        near = ((distance, _entry(lines[index])) for index, distance in distances.items())
        return [(distance, entry) for distance, entry in near if not entry.flags & _URL]

    def _lines_near(self, text: str, widely: bool) -> set[bytes]:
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
        # A name with a second error is often next to where the first one's correction would be.
        lines = {
            line for number in (rows if widely else whole) for line in rows[number].split(b"\n")[1:]
        }
        for variant, number in wanted.items():
            found = _lines_from(rows[number], variant)
            lines.update(line for line, _ in zip(found, range(ENTRIES_PER_VARIANT), strict=False))
        return lines

    def _span(self, low: bytes, high: bytes) -> range:
        """The rows that can hold entries from `low` to `high`. There is at least one."""
        start = max(bisect_left(self._firsts, low) - 1, 0)
        return range(start, max(bisect_right(self._firsts, high, start), start + 1))

    def _rows(self, numbers: Iterable[int]) -> dict[int, bytes]:
        return self._read(list(dict.fromkeys(numbers)))


class Spellings:
    """The base's, the overlay's and the edits' tables of spellings, read as one."""

    def __init__(self, layers: list[tuple[SortedSpellings, Amend]]) -> None:
        self._layers = layers

    def entries(self, keys: list[str]) -> list[list[Entry]]:
        """For each key, the entries that differ from it in accents at most."""
        found: list[list[Entry]] = [[] for _ in keys]
        for table, amend in self._layers:
            for same, more in zip(found, table.entries(keys), strict=True):
                same += filter(None, map(amend, more))
        return found

    def completions(self, prefix: str, limit: int, need: int) -> list[Entry]:
        """Return the best connected entities that start with `prefix`, perhaps with repeats."""
        return [
            entry
            for table, amend in self._layers
            for entry in table.completions(prefix, limit, need, amend)
        ]

    def near_misses(self, text: str, unfinished: float) -> list[tuple[float, Entry]]:
        for widely in False, True:
            near = [
                (distance, entry)
                for table, amend in self._layers
                for distance, stored in table.near_misses(text, unfinished, widely)
                if (entry := amend(stored))
            ]
            if any(distance <= SURELY_NEAR for distance, _ in near) or len(text) < TWO_ERRORS_FROM:
                break
        return near


def _rank(entry: Entry) -> tuple[int, int, str]:
    return -entry.degree, entry.flags, entry.text
