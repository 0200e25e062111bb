"""What surrounds the uses of terms in one partition of the text."""

from dataclasses import dataclass
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.terms.arrays import Counts, Flags, Numbers, true_before
from suchlike.loaders.features.terms.enumerations import Enumerations, find_enumerations
from suchlike.loaders.features.terms.list_items import Spans
from suchlike.loaders.features.terms.matching import PhraseMatcher, PhraseMatches
from suchlike.loaders.features.terms.phrases import padded, phrase_hashes
from suchlike.loaders.features.terms.tokens import Tokens
from suchlike.loaders.features.terms.vocabulary import (
    BEFORE_SENTENCE,
    Reading,
    Vocabulary,
    WordRole,
    has_role,
)

NEAR_TERMS = 1  # on each side
PROSE_TOKENS, PROSE_STOP_WORDS = 8, 4  # prose has so many stop words within that reach of a term


class Trait(IntFlag):
    """How a term is used, whatever it means."""

    STARTS_SENTENCE = auto()
    CAPITAL = auto()
    INFLECTED = auto()
    AFTER_ARTICLE = auto()
    AFTER_WORD = auto()  # a content word
    BEFORE_ARTICLE = auto()
    BEFORE_WORD = auto()
    LISTED = auto()


class Tokenised(NamedTuple):
    """A partition as the later passes need it."""

    number: int
    tokens: Tokens
    page_starts: Numbers  # offsets in the text
    enumerations: Numbers  # those of markup, as in `Partition`

    def marked_items(self) -> Spans:
        """Return the tokens of each item of `enumerations`."""
        return Spans(*self.tokens.starts.searchsorted(self.enumerations[:, 1:].T))

    def token_pages(self) -> Numbers:
        """Return the page of each token, counted from 1 in this partition."""
        firsts = self.tokens.starts.searchsorted(self.page_starts)
        lengths = np.diff(firsts, prepend=0, append=len(self.tokens.starts))
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)


class Uses(NamedTuple):
    """A row for each use."""

    terms: Numbers
    traits: NDArray[np.uint8]
    around: NDArray[np.int32]  # the two words before it and the two after, less articles
    near: NDArray[np.int32]  # the terms on both sides within its page, or -1


class Quotable(NamedTuple):
    """The best use of each term to quote."""

    terms: Numbers
    merits: Numbers
    starts: Numbers  # offsets in the text
    stops: Numbers


class Observed(NamedTuple):
    uses: Uses
    enumerations: Enumerations  # of terms
    # With the uses that do not start a sentence as the second count. An example is the term, and
    # then its forms.
    spellings: Counts
    quotable: Quotable


@dataclass(frozen=True)
class Survey:
    """What to look for, and how much of it to keep."""

    vocabulary: Vocabulary
    matcher: PhraseMatcher
    declared_matcher: PhraseMatcher | None  # a declared term is also read inside a longer one
    is_abbreviation: Flags
    kept_uses: NDArray[np.float32]  # the share of each term's
    most_items: int  # of the enumerations in a partition


def observe(survey: Survey, text: Tokenised) -> Observed:
    """Match the phrases in a partition, and sample their contexts, lists and spellings."""
    vocabulary, random = survey.vocabulary, np.random.default_rng(text.number)
    reading, pages = vocabulary.read(text.tokens), text.token_pages()
    matches = survey.matcher.find(reading.words)
    marked = Enumerations(text.enumerations[:, 0], text.marked_items().starts)
    numbers, items = find_enumerations(reading, matches, pages, marked)
    if survey.declared_matcher:
        matches, places = _with_nested(matches, survey.declared_matcher.find_all(reading.words))
        items = places[items]
    traits = _traits(reading, matches, vocabulary, items)

    # In "phenylketonuria (PKU) is", the brackets hold no second use, and "is" follows the first.
    is_definition = survey.is_abbreviation[matches.phrases]
    for places, bracket in (
        (matches.starts - 1, WordRole.OPENING),
        (matches.stops, WordRole.CLOSING),
    ):
        is_definition &= reading.has_at(places, bracket)
    skipped = (matches.starts[is_definition, None] + np.arange(-1, 2)).ravel()

    chances = random.random(len(traits), np.float32)
    kept = np.flatnonzero(chances < survey.kept_uses[matches.phrases] * ~is_definition)
    sample = PhraseMatches(*(column[kept] for column in matches))
    near = _near(matches.phrases, pages[matches.starts], kept)
    uses = Uses(sample.phrases, traits[kept], _around(reading, sample, skipped), near)
    is_kept = (random.random(len(numbers)) * len(numbers) < survey.most_items)[numbers]
    return Observed(
        uses,
        Enumerations(numbers[is_kept], matches.phrases[items[is_kept]]),
        _spellings(reading, matches, traits),
        _quotable(reading, sample, uses.traits, text.tokens, vocabulary),
    )


def _with_nested(longest: PhraseMatches, declared: PhraseMatches) -> tuple[PhraseMatches, Numbers]:
    """Merge the two sets of matches. Also return the new index of each of the `longest`."""
    starts, stops, phrases = map(np.concatenate, zip(longest, declared, strict=True))
    _, kept, places = np.unique(starts << 32 | stops, return_index=True, return_inverse=True)
    return PhraseMatches(starts[kept], stops[kept], phrases[kept]), places[: len(longest.starts)]


def _traits(
    reading: Reading, matches: PhraseMatches, vocabulary: Vocabulary, listed: Numbers
) -> NDArray[np.uint8]:
    before = reading.roles.take(matches.starts - 1, mode="clip")
    after = reading.roles.take(matches.stops, mode="clip")
    flags: dict[Trait, Flags] = {
        Trait.STARTS_SENTENCE: has_role(before, *BEFORE_SENTENCE),
        Trait.CAPITAL: reading.capitals[matches.starts] & reading.capitals[matches.stops - 1],
        Trait.INFLECTED: vocabulary.inflected[reading.forms[matches.stops - 1]],
        Trait.AFTER_ARTICLE: has_role(before, WordRole.ARTICLE),
        Trait.AFTER_WORD: has_role(before, WordRole.CONTENT),
        Trait.BEFORE_ARTICLE: has_role(after, WordRole.ARTICLE),
        Trait.BEFORE_WORD: has_role(after, WordRole.CONTENT),
    }
    traits = np.zeros(len(before), np.uint8)
    for trait, has_it in flags.items():
        traits |= has_it * np.uint8(trait)
    traits[listed] |= np.uint8(Trait.LISTED)
    return traits


def _around(reading: Reading, matches: PhraseMatches, skipped: Numbers) -> NDArray[np.int32]:
    is_shown = ~reading.has(WordRole.ARTICLE)
    is_shown[skipped] = False
    words, places = reading.words[is_shown], true_before(is_shown)
    first, after = places[matches.starts], places[matches.stops]
    return words.take(np.stack([first - 2, first - 1, after, after + 1], axis=1), mode="clip")


def _near(terms: Numbers, pages: Numbers, kept: Numbers) -> NDArray[np.int32]:
    # Gaps between the pages keep one's terms from being near those of the next.
    places = np.arange(len(terms)) + NEAR_TERMS * (pages + 1)
    spaced = np.full(int(places.max(initial=0)) + NEAR_TERMS + 1, -1, np.int32)
    spaced[places] = terms
    offsets = np.delete(np.arange(-NEAR_TERMS, NEAR_TERMS + 1), NEAR_TERMS)
    return spaced.take(places[kept, None] + offsets)


def _spellings(reading: Reading, matches: PhraseMatches, traits: NDArray[np.uint8]) -> Counts:
    starts, lengths = matches.starts, matches.stops - matches.starts
    hashes = phrase_hashes(reading.forms, starts, lengths)
    counts = Counts.of(hashes, (traits & np.uint8(Trait.STARTS_SENTENCE)) == 0)
    first = counts.examples
    forms = padded(reading.forms, starts[first], lengths[first])
    return counts._replace(examples=np.column_stack([matches.phrases[first], forms]))


def _quotable(
    reading: Reading,
    matches: PhraseMatches,
    traits: NDArray[np.uint8],
    tokens: Tokens,
    vocabulary: Vocabulary,
) -> Quotable:
    """Choose each term's use to quote: in prose, then in no longer phrase, then in a list."""
    stop_words = true_before(reading.has(WordRole.STOP, WordRole.ARTICLE, WordRole.NAME_LINK))
    reach = (matches.starts - PROSE_TOKENS, matches.stops + PROSE_TOKENS)
    before, through = (stop_words.take(places, mode="clip") for places in reach)
    in_prose = through - before >= PROSE_STOP_WORDS
    is_whole = (traits & np.uint8(Trait.AFTER_WORD | Trait.BEFORE_WORD)) == 0
    merits = 4 * in_prose + 2 * is_whole + ((traits & np.uint8(Trait.LISTED)) > 0)

    size = len(merits)
    ranks = np.full(int(matches.phrases.max(initial=0)) + 1, -1)
    np.maximum.at(ranks, matches.phrases, merits * size + np.arange(size)[::-1])
    best = size - 1 - ranks[ranks >= 0] % max(size, 1)
    last = matches.stops[best] - 1
    stops = tokens.starts[last] + vocabulary.lengths[reading.forms[last]]
    return Quotable(matches.phrases[best], merits[best], tokens.starts[matches.starts[best]], stops)
