"""Which runs of words are terms. A phrase is known by the hash of its words."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from suchlike.loaders.features.terms.arrays import (
    Counts,
    Flags,
    Hashes,
    Numbers,
    mixed,
    runs,
    true_before,
)
from suchlike.loaders.features.terms.vocabulary import (
    FIRST_WORD,
    Reading,
    Vocabulary,
    WordRole,
    has_role,
)

PHRASE_TOKENS = 6
COMMON_PHRASE_WORDS = 4  # of a phrase that is not a name
CANDIDATES = 1_500_000

# A phrase's uses, as a share of those of its rarest word.
COHESION = 0.05
PAIR_COHESION = 0.5  # "Trinidad and Tobago" is one name, and "France and Spain" is two


class Seen(IntEnum):
    """The columns in which a candidate is counted."""

    AT_ALL = 0
    AS_NAME = 1  # a whole run of capitals
    AS_ITEM = 2  # between the separators of a list
    AS_PAIR = 3  # two names with a conjunction between them


def phrase_hashes(words: Numbers, starts: Numbers, lengths: Numbers) -> Hashes:
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(int(lengths.max(initial=0))):
        longer = np.flatnonzero(lengths > offset)
        hashes[longer] = mixed(hashes[longer], words[starts[longer] + offset])
    return hashes


def padded(values: Numbers, starts: Numbers, lengths: Numbers) -> Numbers:
    """A row of values for each phrase, filled up with -1."""
    offsets = np.arange(PHRASE_TOKENS)
    found = values.take(starts[:, None] + offsets, mode="clip")
    return np.where(offsets < lengths[:, None], found, -1)


def count_candidates(reading: Reading) -> Counts:
    """The runs of words that might be terms, with their words as examples."""
    found = list(_candidates(reading))
    starts, stops = (np.concatenate([part[side] for part in found]) for side in (0, 1))
    seen = np.concatenate([np.full(len(part[0]), part[2]) for part in found])
    rare = true_before(reading.words < FIRST_WORD)
    fits = (stops - starts > 1) & (stops - starts <= PHRASE_TOKENS) & (rare[starts] == rare[stops])
    starts, lengths, seen = starts[fits], (stops - starts)[fits], seen[fits]
    hashes = phrase_hashes(reading.words, starts, lengths)
    summed = Counts.of(hashes, *(seen == way for way in list(Seen)[1:]))
    first = summed.examples
    return summed._replace(examples=padded(reading.words, starts[first], lengths[first]))


def _candidates(reading: Reading) -> Iterator[tuple[Numbers, Numbers, Seen]]:
    content = reading.has(WordRole.CONTENT)

    def role_at(places: Numbers, *roles: WordRole) -> Flags:
        return has_role(reading.roles.take(places, mode="clip"), *roles)

    starts, stops = runs(content & reading.capitals)
    yield starts, stops, Seen.AS_NAME
    gaps, after = starts[1:] - stops[:-1], stops[:-1]
    link_and_article = (gaps == 2) & role_at(after + 1, WordRole.ARTICLE, WordRole.NAME_LINK)
    linked = role_at(after, WordRole.NAME_LINK, WordRole.POSSESSIVE) & (
        (gaps == 1) | link_and_article
    )
    yield starts[:-1][linked], stops[1:][linked], Seen.AS_NAME
    paired = role_at(after, WordRole.CONJUNCTION) & (gaps == 1)
    yield starts[:-1][paired], stops[1:][paired], Seen.AS_PAIR

    starts, stops = runs(content)
    small = true_before(~reading.capitals)
    common = (small[stops] > small[starts]) & (stops - starts <= COMMON_PHRASE_WORDS)
    separators = (WordRole.COMMA, WordRole.CONJUNCTION, WordRole.LINE_START)
    is_item = role_at(starts - 1, *separators) & role_at(stops, *separators, WordRole.SENTENCE_END)
    yield starts[common & is_item], stops[common & is_item], Seen.AS_ITEM
    yield starts[common & ~is_item], stops[common & ~is_item], Seen.AT_ALL
    # As in "Parkinson's disease".
    after = stops[:-1]
    owned = role_at(after, WordRole.POSSESSIVE) & (starts[1:] == after + 1) & common[1:]
    owned &= reading.capitals[after - 1]
    yield starts[:-1][owned], stops[1:][owned], Seen.AT_ALL


def is_term(candidates: Counts, vocabulary: Vocabulary, least_uses: int) -> Flags:
    """A term is a name or an item of lists that recurs, or words that keep together."""
    seen, words = candidates.counts.T, candidates.examples
    rarest = np.where(words < 0, np.inf, vocabulary.counts[words]).min(axis=1)
    last = words[np.arange(len(words)), (words >= 0).sum(axis=1) - 1]
    cohesion = np.where(seen[Seen.AS_PAIR] > 0, PAIR_COHESION, COHESION)
    is_common_phrase = (seen[Seen.AS_ITEM] >= least_uses) | (seen[Seen.AT_ALL] >= cohesion * rarest)
    is_common_phrase &= (seen[Seen.AT_ALL] >= least_uses) & vocabulary.may_be_term[last]
    found: Flags = (seen[Seen.AS_NAME] >= least_uses) | is_common_phrase
    return found
