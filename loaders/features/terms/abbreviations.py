"""Abbreviations that a text defines, as in "adenomatous polyposis coli (APC)".

The long form is found as by Schwartz and Hearst, "A Simple Algorithm for Identifying Abbreviation
Definitions in Biomedical Text" (2003).
"""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from suchlike.loaders.features.terms.arrays import Numbers, counted
from suchlike.loaders.features.terms.phrases import PHRASE_TOKENS
from suchlike.loaders.features.terms.vocabulary import FIRST_WORD, Reading, Vocabulary, WordRole

ABBREVIATION_CHARACTERS = 10
# An abbreviation is an alias if this share of the pages that have it define it in the same way.
DEFINING_PAGES = 0.2
AGREEMENT = 0.5  # among its definitions, more than this share

Words = tuple[int, ...]


class Definitions(NamedTuple):
    pages: Counter[tuple[int, Words]]  # how many give this word this long form
    words: Numbers  # the words of the text, and how many pages have each
    word_pages: Numbers


def find_definitions(reading: Reading, pages: Numbers, vocabulary: Vocabulary) -> Definitions:
    """Find long forms that an abbreviation in brackets follows. `pages` has each token's page."""
    content = reading.has(WordRole.CONTENT)
    in_brackets = content[:-3] & reading.has(WordRole.OPENING)[1:-2] & content[2:-1]
    in_brackets &= reading.has(WordRole.CLOSING, WordRole.COMMA)[3:] & (
        reading.words[2:-1] >= FIRST_WORD
    )
    in_phrase = reading.roles <= WordRole.POSSESSIVE.value
    in_phrase &= reading.words >= FIRST_WORD
    found = set()
    for stop in (np.flatnonzero(in_brackets) + 1).tolist():
        short = vocabulary.spellings[reading.forms[stop + 1]]
        if len(short) > ABBREVIATION_CHARACTERS or sum(map(str.isupper, short)) < 2:
            continue
        start = stop
        while start > max(stop - PHRASE_TOKENS, 0) and in_phrase[start - 1]:
            start -= 1
        before = [vocabulary.spellings[form] for form in reading.forms[start:stop].tolist()]
        if (length := long_form(short, before)) and content[stop - length]:
            words = tuple(reading.words[stop - length : stop].tolist())
            found.add((int(pages[stop]), int(reading.words[stop + 1]), words))
    pairs, _ = counted(reading.words[content].astype(np.int64) << 32 | pages[content])
    return Definitions(Counter(entry[1:] for entry in sorted(found)), *counted(pairs >> 32))


def long_form(short: str, before: list[str]) -> int:
    """Return how many of the last words of `before` spell out `short`, or 0.

    >>> long_form("PKU", ["with", "phenylketonuria"]), long_form("UK", ["in", "London"])
    (1, 0)
    >>> long_form("DM", ["of", "myotonic", "dystrophy"])
    2
    """
    letters = [letter for letter in short.removesuffix("s").lower() if letter.isalnum()]
    words = [word.lower() for word in before]
    if sorted(word[0] for word in words[-len(letters) :]) == sorted(letters):
        return len(letters)  # its initials, perhaps in the order of another language
    for length in range(1, len(words) + 1):
        text = " ".join(words[-length:])
        rest = iter(text[1:])
        if text[0] == letters[0] and all(letter in rest for letter in letters[1:]):
            return length if len(text) > len(short) + 2 and short.lower() not in words else 0
    return 0


def agreed(definitions: Counter[tuple[int, Words]], word_pages: Numbers) -> dict[int, Words]:
    """Return the long form of each abbreviation that has one meaning in the corpus."""
    meanings: dict[int, Counter[Words]] = defaultdict(Counter)
    for (short, words), count in definitions.items():
        meanings[short][words] = count
    found = {}
    for short, counts in meanings.items():
        ((words, count),) = counts.most_common(1)
        if count > AGREEMENT * counts.total() and count >= DEFINING_PAGES * word_pages[short]:
            found[short] = words
    return found
