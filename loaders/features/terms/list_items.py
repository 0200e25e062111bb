"""The items of lists, found by punctuation and layout alone, before any term is known."""

from typing import NamedTuple

import numpy as np

from suchlike.loaders.features.terms.arrays import Flags, Numbers, runs
from suchlike.loaders.features.terms.vocabulary import Reading, WordRole

ITEM_TOKENS = 6  # a longer part of a sentence is a clause

_SEPARATORS = (WordRole.COMMA, WordRole.CONJUNCTION)
_BOUNDARIES = (
    WordRole.OPENING,
    WordRole.CLOSING,
    WordRole.COLON,
    WordRole.SENTENCE_END,
    WordRole.LINE_START,
)


class Spans(NamedTuple):
    """Runs of tokens."""

    starts: Numbers
    stops: Numbers

    def take(self, which: Flags | Numbers) -> "Spans":
        return Spans(self.starts[which], self.stops[which])


class Items(NamedTuple):
    enclosed: Spans  # punctuation or layout shows both ends
    last: Spans  # these end a list within a sentence, and may run on into the rest of it


def find_items(reading: Reading, marked: Spans) -> Items:
    """Find the items of lists in sentences and on lines, and add the `marked` items of markup."""
    enclosed, last = _in_sentences(reading)
    marked = marked._replace(
        stops=marked.stops - reading.has_at(marked.stops - 1, WordRole.SENTENCE_END, WordRole.COMMA)
    )
    parts = [*enclosed, _trimmed(marked, reading), _short_lines(reading)]
    joined = Spans(*map(np.concatenate, zip(*parts, strict=True)))
    # A line may also be an item of markup.
    _, distinct = np.unique(joined.starts << 32 | joined.stops, return_index=True)
    return Items(joined.take(distinct), last)


def _in_sentences(reading: Reading) -> tuple[list[Spans], Spans]:
    """Find the items between commas and conjunctions: the enclosed ones, and the last ones.

    A list's first item is left out unless a colon or a bracket opens it, as nothing else tells
    where it starts.
    """
    parts = Spans(*runs(~reading.has(*_SEPARATORS, *_BOUNDARIES)))
    words = _trimmed(parts, reading)
    after_conjunction = reading.has_at(parts.starts - 1, WordRole.CONJUNCTION)
    follows = reading.has_at(parts.starts - 1, *_SEPARATORS)
    leads = reading.has_at(parts.stops, *_SEPARATORS) & _next(follows)
    is_opened = reading.has_at(parts.starts - 1, WordRole.COMMA, WordRole.COLON, WordRole.OPENING)

    # An aside such as ", for example," stands between clauses, and an item beside other items.
    is_item_like = (words.stops - words.starts <= ITEM_TOKENS) & (is_opened | follows)
    is_item_like &= reading.has_at(words.starts, WordRole.CONTENT, WordRole.NUMBER)
    follows_item, leads_item = follows & _previous(is_item_like), leads & _next(is_item_like)
    has_neighbour = follows_item | leads_item | _next(after_conjunction)
    is_enclosed = is_opened & leads & (is_item_like & has_neighbour | follows_item & leads_item)
    is_last = is_item_like & ~is_enclosed & (follows_item | after_conjunction)

    # A list that goes on after "health and safety," has that as one item.
    goes_on = after_conjunction & leads_item & ~_next(after_conjunction)
    pairs = np.flatnonzero(is_enclosed & _next(goes_on))
    paired = Spans(words.starts[pairs], words.stops[pairs + 1])
    return [words.take(is_enclosed), paired], words.take(is_last)


def _short_lines(reading: Reading) -> Spans:
    """Find the short lines that are no sentences, and stand beside another such line."""
    lines = _trimmed(Spans(*runs(~reading.has(WordRole.LINE_START))), reading)
    is_short = lines.stops - lines.starts <= ITEM_TOKENS
    is_short &= ~reading.has_at(lines.stops - 1, WordRole.SENTENCE_END, WordRole.COLON)
    return lines.take(is_short & (_previous(is_short) | _next(is_short)))


def _trimmed(spans: Spans, reading: Reading) -> Spans:
    """Leave out a leading dash or article, and quotation marks. "A/B" starts with no article."""
    starts = spans.starts + reading.has_at(spans.starts, WordRole.MARK, WordRole.QUOTE)
    starts += reading.has_at(starts, WordRole.ARTICLE) & ~reading.has_at(starts + 1, WordRole.SLASH)
    return Spans(starts, spans.stops - reading.has_at(spans.stops - 1, WordRole.QUOTE))


def mixed_items(spans: Spans, reading: Reading, most_words: int) -> Spans:
    """Keep the spans that have a small word, a number or a slash, and no other punctuation."""
    spans = spans.take((spans.starts < spans.stops) & (spans.stops - spans.starts <= ITEM_TOKENS))
    places = spans.starts[:, None] + np.arange(ITEM_TOKENS)
    inside = places < spans.stops[:, None]
    roles = reading.roles.take(places, mode="clip") * inside
    highest, words = roles.max(axis=1), (inside & (roles < WordRole.SLASH.value)).sum(axis=1)
    is_mixed = (highest > WordRole.CONTENT.value) & (highest <= WordRole.SLASH.value)
    # "401k" stands among words, and "12kg" among other numbers.
    around = spans.starts[:, None] + np.arange(-ITEM_TOKENS, ITEM_TOKENS)
    is_among_words = reading.has_at(around, WordRole.CONTENT).any(axis=1)
    return spans.take(is_mixed & is_among_words & (words <= most_words))


def _previous(flags: Flags) -> Flags:
    return np.append(False, flags)[:-1]


def _next(flags: Flags) -> Flags:
    return np.append(flags, False)[1:]
