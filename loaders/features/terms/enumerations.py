"""Terms that stand in a row: "oak, elm and birch", or at the heads of consecutive lines."""

from typing import NamedTuple

import numpy as np

from suchlike.loaders.features.terms.arrays import (
    Flags,
    Numbers,
    changes,
    covered,
    look_up,
    places_in_runs,
    runs,
    true_before,
)
from suchlike.loaders.features.terms.matching import PhraseMatches
from suchlike.loaders.features.terms.vocabulary import Reading, WordRole, has_role

BRACKET_TOKENS = 30  # a longer bracket is not skipped
ITEM_WORDS = 4  # a longer run of words is a clause
LINE_TOKENS = 40  # a longer line is a paragraph
LONGEST = 100  # a longer enumeration is cut into several


class Enumerations(NamedTuple):
    """The items of several enumerations, end to end."""

    numbers: Numbers  # which enumeration each item is in; they rise
    items: Numbers


class _Chunks(NamedTuple):
    """Runs of content words, with the first and last match in each, or -1."""

    starts: Numbers
    stops: Numbers
    first_matches: Numbers
    last_matches: Numbers

    def take(self, which: Flags) -> "_Chunks":
        return _Chunks(*(column[which] for column in self))


def find_enumerations(
    reading: Reading, matches: PhraseMatches, pages: Numbers, marked: Enumerations
) -> Enumerations:
    """Find the lists of matched terms. `marked` has the first token of each item of markup."""
    chunks = _chunks(reading, matches)
    bracketed = _bracketed(reading)
    inside = bracketed[chunks.starts]
    found = [
        _in_sentences(
            chunks.take(~inside), np.where(bracketed, WordRole.QUOTE.value, reading.roles)
        ),
        _in_sentences(chunks.take(inside), reading.roles),
        _in_markup(chunks, reading, marked),
        _in_lines(chunks.take(~inside & ~np.isin(chunks.starts, marked.items)), reading, pages),
    ]
    numbers = np.concatenate([part.numbers * len(found) + at for at, part in enumerate(found)])
    items = np.concatenate([part.items for part in found])
    numbers, items = numbers[items >= 0], items[items >= 0]
    return Enumerations((places_in_runs(numbers) % LONGEST == 0).cumsum() - 1, items)


def _chunks(reading: Reading, matches: PhraseMatches) -> _Chunks:
    size = len(reading.roles)
    starts, stops = runs(
        reading.has(WordRole.CONTENT) | covered(size, matches.starts, matches.stops)
    )
    is_start = np.zeros(size, bool)
    is_start[matches.starts] = True
    before = true_before(is_start)
    first, last = before[starts], before[stops] - 1
    return _Chunks(
        starts, stops, np.where(first <= last, first, -1), np.where(first <= last, last, -1)
    )


def _bracketed(reading: Reading) -> Flags:
    brackets = np.flatnonzero(reading.has(WordRole.OPENING, WordRole.CLOSING))
    opens = has_role(reading.roles[brackets], WordRole.OPENING)
    pairs = opens[:-1] & ~opens[1:] & (np.diff(brackets) <= BRACKET_TOKENS)
    return covered(len(reading.roles), brackets[:-1][pairs], brackets[1:][pairs] + 1)


def _in_sentences(chunks: _Chunks, roles: Numbers) -> Enumerations:
    """Find chunks in a row with only separators between. "Paris, France" lacks a conjunction."""
    if not len(chunks.starts):
        return Enumerations(chunks.starts, chunks.starts)

    def between(flags: Flags) -> Flags:
        counts = true_before(flags)
        found: Flags = counts[chunks.starts[1:]] > counts[chunks.stops[:-1]]
        return found

    comma = has_role(roles, WordRole.COMMA, WordRole.SLASH)
    conjunction = has_role(roles, WordRole.CONJUNCTION)
    skipped = has_role(roles, WordRole.ARTICLE, WordRole.QUOTE, WordRole.NUMBER)
    by_conjunction = between(conjunction)
    joined = (between(comma) | by_conjunction) & ~between(~(comma | conjunction | skipped))
    by_conjunction &= joined
    # An enumeration ends with the item after its conjunction, and at a clause.
    joined[1:] &= ~by_conjunction[:-1] | by_conjunction[1:]
    is_whole = chunks.first_matches == chunks.last_matches
    joined[1:] &= ~joined[:-1] | (is_whole | (chunks.stops - chunks.starts <= ITEM_WORDS))[1:-1]

    is_first, is_last = np.append(True, ~joined), np.append(~joined, True)
    numbers = is_first.cumsum() - 1
    has_conjunction = np.bincount(numbers, np.append(False, by_conjunction & joined)) > 0
    is_listed = ((np.bincount(numbers) > 2) | has_conjunction)[numbers]
    # The sentence leads up to the first item, and goes on from the last.
    items = np.where(is_last, chunks.first_matches, chunks.last_matches)
    return Enumerations(numbers[is_listed], items[is_listed])


def _stands_alone(chunks: _Chunks, reading: Reading) -> Flags:
    """Flag the chunks that are one term, and not the start of a sentence."""
    after = reading.roles.take(chunks.stops, mode="clip")
    found: Flags = (chunks.first_matches == chunks.last_matches) & (after >= WordRole.NUMBER.value)
    return found


def _in_markup(chunks: _Chunks, reading: Reading, marked: Enumerations) -> Enumerations:
    chunks = chunks.take(_stands_alone(chunks, reading))
    found = look_up(chunks.starts, marked.items)
    return Enumerations(marked.numbers[found >= 0], chunks.first_matches[found[found >= 0]])


def _in_lines(chunks: _Chunks, reading: Reading, pages: Numbers) -> Enumerations:
    """Find runs of three or more short lines, each of which starts with a term of its own."""
    is_break = reading.has(WordRole.LINE_START)
    before = chunks.starts - 1
    for skipped in (
        WordRole.ARTICLE,
        WordRole.QUOTE,
        WordRole.MARK,
        WordRole.COLON,
        WordRole.SENTENCE_END,
        WordRole.NUMBER,
    ):
        before = before - reading.has_at(before, skipped)
    chunks = chunks.take(is_break.take(before, mode="clip") & _stands_alone(chunks, reading))
    lines = true_before(is_break & changes(is_break))[chunks.starts]
    is_first = changes(pages[chunks.starts])
    is_first[1:] |= (np.diff(lines) > 2) | (np.diff(chunks.starts) > LINE_TOKENS)
    numbers = is_first.cumsum() - 1
    is_listed = np.bincount(numbers)[numbers] > 2
    return Enumerations(numbers[is_listed], chunks.first_matches[is_listed])
