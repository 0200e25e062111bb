"""The ways in which text may name an entity without linking to it."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from inflection import pluralize

from suchlike.core.unicode import normalise
from suchlike.core.words import fold, fold_name
from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.matching import Matcher
from suchlike.loaders.features.corpus.partitions import Columns, Integers, columns, ranges
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.loaders.features.corpus.workers import Workers

NAMES_PER_TASK = 2_000

_QUALIFIER = re.compile(r"(?<=\S) ?[(（][^(（]+[)）]$")
_OUTER_PUNCTUATION = re.compile(r"^[^\w+#]+")
_plural = lru_cache(2**16)(pluralize)


class Rank(IntEnum):
    """Which entity gets a spelling that several have: the lowest."""

    TITLE = 0
    ALIAS = 1
    PLURAL = 2
    UNQUALIFIED = 3  # "Mercury" for "Mercury (planet)"
    LINK_TEXT = 4


class Style(NamedTuple):
    language: str | None
    exact_titles: bool


def without_qualifier(title: str) -> str:
    return _QUALIFIER.sub("", title)


def _spell(style: Style, names: Columns) -> Columns:
    """Return the spellings of a batch of titles and aliases."""
    rows = [
        (entity, *spelling)
        for entity, name, rank in zip(
            names["entity"].tolist(), names["name"], names["rank"].tolist(), strict=True
        )
        for spelling in _spellings(normalise(name), rank, style)
    ]
    return columns("entity spelling rank capital", rows)


def _spellings(name: str, rank: int, style: Style) -> Iterator[tuple[str, int, int]]:
    if (bare := without_qualifier(name)) != name:
        name, rank = bare, Rank.UNQUALIFIED
    if spelling := fold_name(name):
        capital = _capital(_OUTER_PUNCTUATION.sub("", name), style)
        yield spelling, rank, capital
        english = (style.language or "en").startswith("en")
        if english and re.search(r"[a-z]{3}$", spelling):
            head, space, last = spelling.rpartition(" ")
            if (plural := _plural(last)) != last:
                yield head + space + plural, max(rank, Rank.PLURAL), capital


def _capital(name: str, style: Style) -> int:
    """Return the index of a letter that must be a capital in the text too, or -1.

    "AIDS" is never "aids". A wiki capitalises only proper names, but the title of a note
    is "Machine Learning" as often as not.
    """
    if not (style.exact_titles or name.isupper()):
        return -1
    return max((i for i, letter in enumerate(name) if i and "A" <= letter <= "Z"), default=-1)


class RowsByKey(NamedTuple):
    """An index from the whole numbers in one column of a table to their rows."""

    starts: Integers
    rows: Integers

    @classmethod
    def of(cls, column: Integers, rows: Integers) -> "RowsByKey":
        starts = np.cumsum(np.bincount(column[rows] + 1, minlength=1))
        return cls(starts, rows[np.argsort(column[rows], kind="stable")])

    def find(self, keys: Integers) -> tuple[Integers, Integers]:
        """Return a pair for each row of each key: the key's index in `keys`, and the row.

        >>> RowsByKey.of(np.array([2, 0, 2]), np.arange(3)).find(np.array([2, 9, 0]))
        (array([0, 0, 2]), array([0, 2, 1]))
        """
        first = self.starts.take(keys, mode="clip")
        sizes = self.starts.take(keys + 1, mode="clip") - first
        return np.repeat(np.arange(len(keys)), sizes), self.rows[ranges(first, sizes)]


@dataclass
class Lexicon:
    """Every spelling, and its senses: the entities that it may name, the likeliest first."""

    spellings: bytes  # a line for each
    senses: Columns  # spelling (its line), entity, rank, capital, open

    @classmethod
    def of(cls, batches: Iterable[Columns]) -> "Lexicon":
        """From the senses in order, each with its spelling as text."""
        lines, parts, last = [], [], None
        for senses in batches:
            spellings = senses["spelling"]
            is_new = spellings != np.append(np.array([last], object), spellings[:-1])
            lines.append("".join(f" {spelling} \n" for spelling in spellings[is_new]).encode())
            parts.append(senses | {"spelling": is_new})
            last = spellings[-1]
        senses = {
            name: np.concatenate([part[name] for part in parts] or [np.zeros(0, int)])
            for name in ("spelling", "entity", "rank", "capital", "open")
        }
        return cls(b"".join(lines), senses | {"spelling": np.cumsum(senses["spelling"]) - 1})

    def single_words(self, stop_words: Iterable[str]) -> Columns:
        """Return the line of each spelling that is one word, and whether it is a stop word."""
        stopped = {f" {word} \n".encode() for word in stop_words}
        lines = enumerate(io.BytesIO(self.spellings))
        words = [(number, line in stopped) for number, line in lines if line.count(b" ") == 2]
        return columns("spelling is_stop_word", words)

    @cached_property
    def by_entity(self) -> RowsByKey:
        return RowsByKey.of(self.senses["entity"], np.arange(len(self.senses["entity"])))

    @cached_property
    def open_by_spelling(self) -> RowsByKey:
        return RowsByKey.of(self.senses["spelling"], np.flatnonzero(self.senses["open"]))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.spellings)

    def find(self, text: str) -> tuple[Integers, Integers, Integers]:
        """Return the spelling, start and end of each match of whole words. Matches may overlap."""
        folded = fold(text)
        spelling, start, stop = self._matcher.find(folded.text)
        return spelling, folded.original(start + 1), folded.original(stop - 1)


def names_of(titles: Titles) -> Table:
    """Return the names that text may use, as rows of entity, name and rank."""
    return titles.entities.work.view(
        f"""SELECT entity, name, {Rank.TITLE} AS rank
            FROM {titles.entities} ANTI JOIN {titles.untitled} USING (entity)
            UNION ALL SELECT entity, name, {Rank.ALIAS} FROM {titles.aliases}"""
    )


def make_lexicon(names: Table, style: Style, workers: Workers) -> Lexicon:
    work = names.work
    spellings = work.empty("entity INTEGER, spelling VARCHAR, rank INT1, capital INT2")
    for rows in workers.map(_spell, style, work.batches(f"FROM {names}", NAMES_PER_TASK)):
        spellings.append(**rows)
    # A sense is `open` if it needs no link: it is the only one of its rank for its spelling,
    # which is more than a letter.
    senses = work.batches(
        f"""
        WITH senses AS (
            SELECT spelling, entity, min(rank) AS rank, min(capital) AS capital
            FROM {spellings} GROUP BY ALL)
        SELECT *, count(*) OVER (PARTITION BY spelling, rank, capital) = 1
                  AND length(spelling) > 1 AS open
        FROM senses ORDER BY spelling, rank, capital DESC, entity
        """
    )
    spellings.drop()
    return Lexicon.of(senses)
