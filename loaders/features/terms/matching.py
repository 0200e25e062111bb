"""Finding the uses of known phrases in a text, the longest first. A phrase may be one word."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from suchlike.loaders.features.terms.arrays import Flags, Hashes, Numbers, look_up, mixed
from suchlike.loaders.features.terms.phrases import PHRASE_TOKENS

_FILTER_SHIFT = np.uint64(64 - 22)  # the top bits of a hash are its place in the filter


class PhraseMatches(NamedTuple):
    """Uses of phrases. Places count tokens."""

    starts: Numbers
    stops: Numbers
    phrases: Numbers


@dataclass(frozen=True)
class PhraseMatcher:
    of_words: Numbers  # the phrase that each word is by itself, or -1
    hashes: Hashes  # of the longer phrases, in order
    of_hashes: Numbers
    first_words: Flags
    may_begin: Flags  # a filter that passes the hash of every beginning of a phrase

    @staticmethod
    def of(phrases: Numbers, vocabulary_size: int) -> "PhraseMatcher":
        """`phrases` has a row of words for each, filled up with -1."""
        is_long = phrases[:, 1] >= 0
        of_words = np.full(vocabulary_size, -1, np.int32)
        of_words[phrases[~is_long, 0]] = np.flatnonzero(~is_long)
        first_words = np.zeros(vocabulary_size, bool)
        first_words[phrases[is_long, 0]] = True
        may_begin = np.zeros(2 ** (64 - int(_FILTER_SHIFT)), bool)
        hashes = np.zeros(np.count_nonzero(is_long), np.uint64)
        for words in phrases[is_long].T:
            hashes = np.where(words >= 0, mixed(hashes, words), hashes)
            may_begin[hashes >> _FILTER_SHIFT] = True
        order = hashes.argsort()
        of_hashes = np.flatnonzero(is_long)[order]
        return PhraseMatcher(of_words, hashes[order], of_hashes, first_words, may_begin)

    def find_all(self, words: Numbers) -> PhraseMatches:
        """Find every use of every phrase. They may overlap, and are in no order."""
        starts = np.flatnonzero(self.of_words.take(words) >= 0)
        by_length = {1: (starts, self.of_words[words[starts]])} | self._long_matches(words)
        parts = [(starts, starts + size, found) for size, (starts, found) in by_length.items()]
        return PhraseMatches(*map(np.concatenate, zip(*parts, strict=True)))

    def find(self, words: Numbers) -> PhraseMatches:
        """Find uses that do not overlap, in the order of the text. The longest phrase wins."""
        phrases = self.of_words.take(words)
        lengths = np.ones(len(words), np.int8)
        taken = np.zeros(len(words), bool)
        for length, (starts, found) in reversed(self._long_matches(words).items()):
            spans = starts[:, None] + np.arange(length)
            is_free = ~taken[spans].any(axis=1)
            is_free[is_free] = np.diff(starts[is_free], prepend=-length) >= length
            taken[spans[is_free]], phrases[spans[is_free]] = True, -1
            phrases[starts[is_free]], lengths[starts[is_free]] = found[is_free], length
        starts = np.flatnonzero(phrases >= 0)
        return PhraseMatches(starts, starts + lengths[starts], phrases[starts])

    def _long_matches(self, words: Numbers) -> dict[int, tuple[Numbers, Numbers]]:
        """Return, by length, where phrases start and which they are. They may overlap."""
        starts = np.flatnonzero(self.first_words.take(words))
        hashes = mixed(np.zeros(len(starts), np.uint64), words[starts])
        matches = {}
        for length in range(2, PHRASE_TOKENS + 1):
            hashes = mixed(hashes, words.take(starts + length - 1, mode="clip"))
            goes_on = self.may_begin[hashes >> _FILTER_SHIFT] & (starts + length <= len(words))
            starts, hashes = starts[goes_on], hashes[goes_on]
            found = look_up(self.hashes, hashes)
            matches[length] = starts[found >= 0], self.of_hashes[found[found >= 0]]
        return matches
