"""Which runs of words are terms. A phrase is known by the hash of its words."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.terms.arrays import (
    Counts,
    Flags,
    Hashes,
    Numbers,
    mixed,
    runs,
    true_before,
)
from suchlike.loaders.features.terms.list_items import (
    ITEM_TOKENS,
    Spans,
    find_items,
    mixed_items,
)
from suchlike.loaders.features.terms.vocabulary import FIRST_WORD, Reading, Vocabulary, WordRole

PHRASE_TOKENS = ITEM_TOKENS
COMMON_PHRASE_WORDS = 4  # of a phrase that is not a name
SLASHED_LETTERS = 3  # on each side, as in TCP/IP
CANDIDATES = 1_500_000

# A phrase's uses, as a share of the uses of its rarest word.
COHESION = 0.05
ITEM_COHESION = 0.03
PAIR_COHESION = 0.5  # "Trinidad and Tobago" is one name, and "France and Spain" is two


class Seen(IntEnum):
    """The columns in which a candidate is counted."""

    AT_ALL = 0
    AS_NAME = 1  # a whole run of capitals
    AS_ITEM = 2  # content words between the separators of a list
    AS_RUN = 3  # other content words between stop words or punctuation
    AS_PAIR = 4  # two names with a conjunction between them, or words with a slash
    AS_MIXED_ITEM = 5  # an item with small words, numbers or slashes in it
    AS_LAST_ITEM = 6  # the same at the end of a list, where it may run on


def phrase_hashes(words: Numbers, starts: Numbers, lengths: Numbers) -> Hashes:
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(int(lengths.max(initial=0))):
        longer = np.flatnonzero(lengths > offset)
        hashes[longer] = mixed(hashes[longer], words[starts[longer] + offset])
    return hashes


def padded(values: Numbers, starts: Numbers, lengths: Numbers) -> Numbers:
    """Return a row of values for each phrase, filled up with -1."""
    offsets = np.arange(PHRASE_TOKENS)
    found = values.take(starts[:, None] + offsets, mode="clip")
    return np.where(offsets < lengths[:, None], found, -1)


def count_candidates(reading: Reading, marked: Spans, vocabulary: Vocabulary) -> Counts:
    """Count the runs of words that might be terms. `marked` has the items that markup shows."""
    found = [*_names(reading), *_content_runs(reading, vocabulary), *_slashed(reading, vocabulary)]
    found = [(spans.take(spans.stops - spans.starts > 1), way) for spans, way in found]
    enclosed, last = (
        mixed_items(it, reading, COMMON_PHRASE_WORDS) for it in find_items(reading, marked)
    )
    found += [(enclosed, Seen.AS_MIXED_ITEM), (last, Seen.AS_LAST_ITEM)]
    starts, stops = map(np.concatenate, zip(*(spans for spans, _ in found), strict=True))
    seen = np.concatenate([np.full(len(spans.starts), way, np.int8) for spans, way in found])
    rare = true_before(reading.words < FIRST_WORD)
    fits = (stops - starts <= PHRASE_TOKENS) & (rare[starts] == rare[stops])
    starts, lengths, seen = starts[fits], (stops - starts)[fits], seen[fits]
    hashes = phrase_hashes(reading.words, starts, lengths)
    summed = Counts.of(hashes, *(seen == way.value for way in list(Seen)[1:]))
    first = summed.examples
    return summed._replace(examples=padded(reading.words, starts[first], lengths[first]))


def _names(reading: Reading) -> Iterator[tuple[Spans, Seen]]:
    names = Spans(*runs(reading.has(WordRole.CONTENT) & reading.capitals))
    yield names, Seen.AS_NAME
    pairs = Spans(names.starts[:-1], names.stops[1:])
    gaps, after = names.starts[1:] - names.stops[:-1], names.stops[:-1]
    link_and_article = (gaps == 2) & reading.has_at(after + 1, WordRole.ARTICLE, WordRole.NAME_LINK)
    is_linked = reading.has_at(after, WordRole.NAME_LINK, WordRole.POSSESSIVE)
    yield pairs.take(is_linked & ((gaps == 1) | link_and_article)), Seen.AS_NAME
    yield pairs.take(reading.has_at(after, WordRole.CONJUNCTION) & (gaps == 1)), Seen.AS_PAIR


def _content_runs(reading: Reading, vocabulary: Vocabulary) -> Iterator[tuple[Spans, Seen]]:
    starts, stops = spans = Spans(*runs(reading.has(WordRole.CONTENT)))
    # "We offer parental leave" holds no "offer parental leave".
    starts += vocabulary.precedes_verb[reading.words[starts - 1]] & ~reading.capitals[starts]
    small = true_before(~reading.capitals)
    common = (small[stops] > small[starts]) & (stops - starts <= COMMON_PHRASE_WORDS)
    common &= ~reading.has_at(starts - 1, WordRole.SLASH)  # "A/B testing" holds no "B testing"
    separators = (WordRole.COMMA, WordRole.CONJUNCTION, WordRole.LINE_START)
    is_item = reading.has_at(starts - 1, *separators)
    is_item &= reading.has_at(stops, *separators, WordRole.COLON, WordRole.SENTENCE_END)
    yield spans.take(common & is_item), Seen.AS_ITEM
    yield spans.take(common & ~is_item), Seen.AS_RUN
    # As in "Parkinson's disease".
    after = stops[:-1]
    owned = reading.has_at(after, WordRole.POSSESSIVE) & (starts[1:] == after + 1) & common[1:]
    owned &= reading.capitals[after - 1]
    yield Spans(starts[:-1], stops[1:]).take(owned), Seen.AS_RUN


def _slashed(reading: Reading, vocabulary: Vocabulary) -> Iterator[tuple[Spans, Seen]]:
    """Find two short words with a slash between them, alone and with the next word.

    Between longer words a slash means "or", and a longer chain is a list or a path.
    """
    slashes = np.flatnonzero(reading.has(WordRole.SLASH))
    is_first = reading.has_at(slashes - 1, WordRole.CONTENT) | reading.capitals[slashes - 1]
    slashes = slashes[is_first & reading.has_at(slashes + 1, WordRole.CONTENT)]
    lengths = vocabulary.lengths[reading.forms[np.stack([slashes - 1, slashes + 1])]]
    is_pair = (lengths.max(axis=0) <= SLASHED_LETTERS) & ~reading.has_at(
        slashes - 2, WordRole.SLASH
    )
    slashes = slashes[is_pair & ~reading.has_at(slashes + 2, WordRole.SLASH)]
    yield Spans(slashes - 1, slashes + 2), Seen.AS_PAIR
    slashes = slashes[reading.has_at(slashes + 2, WordRole.CONTENT)]
    yield Spans(slashes - 1, slashes + 3), Seen.AS_PAIR


def is_term(candidates: Counts, vocabulary: Vocabulary, least_uses: int) -> Flags:
    """Flag the candidates that recur as names or as items of lists, or whose words cohere."""
    seen, words = candidates.counts.T, candidates.examples
    first, last = words[:, 0], words[np.arange(len(words)), (words >= 0).sum(axis=1) - 1]
    rarest = np.where(words < 0, np.inf, vocabulary.counts[words]).min(axis=1)

    def recurs(uses: Numbers, least: NDArray[np.floating] | int = 0) -> Flags:
        found: Flags = uses >= np.maximum(least, least_uses)
        return found

    is_phrase = (
        recurs(seen[Seen.AS_ITEM])
        | recurs(seen[Seen.AS_NAME] + seen[Seen.AS_ITEM] + seen[Seen.AS_RUN], COHESION * rarest)
        | recurs(seen[Seen.AS_PAIR], PAIR_COHESION * rarest)
    )
    as_item = seen[Seen.AS_MIXED_ITEM] + seen[Seen.AS_LAST_ITEM]
    # "Rust well" is only ever the end of a list and a sentence, and both words have other uses.
    commoner_end = np.maximum(vocabulary.counts[first], vocabulary.counts[last])
    is_enclosed = 2 * seen[Seen.AS_MIXED_ITEM] >= np.maximum(least_uses, as_item / 2)
    is_mixed_item = recurs(
        as_item, np.where(is_enclosed, ITEM_COHESION * rarest, PAIR_COHESION * commoner_end)
    )
    roles = vocabulary.roles[vocabulary.usual_forms[words]]
    is_quantity = vocabulary.is_numeral[first] & (roles[:, 1] != WordRole.SLASH)  # "2 eggs"
    has_word = (
        vocabulary.may_be_term[words] | (roles == WordRole.NUMBER) & ~vocabulary.is_numeral[words]
    )
    is_mixed_item &= (has_word & (words >= 0)).any(axis=1) & ~is_quantity
    found: Flags = (
        recurs(seen[Seen.AS_NAME]) | is_phrase & vocabulary.may_be_term[last] | is_mixed_item
    )
    return found
