"""Each term's features of the five kinds, counted and weighed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.index import kinds
from suchlike.index.kinds import Kind
from suchlike.loaders.features.terms.arrays import (
    Flags,
    Numbers,
    changes,
    counted,
    mixed,
    places_in_runs,
)
from suchlike.loaders.features.terms.enumerations import LONGEST
from suchlike.loaders.features.terms.naming import Terms
from suchlike.loaders.features.terms.passes import Findings
from suchlike.loaders.features.terms.vocabulary import (
    BEFORE_SENTENCE,
    BOUNDARY_WORD,
    FIRST_WORD,
    NUMBER_WORD,
    WordRole,
    has_role,
)

LIST_WINDOW = 20  # items on each side
LISTED_PAIRS = 20_000_000  # the window is narrower where it would give more
LABEL_ITEMS = 4
USUAL_LENGTH = 80  # the percentile of the lengths of rows that counts as usual

# A count is keyed by one integer: the feature, and then the term in these bits.
_TERM_BITS = 19
_WORD_BITS = 20
_LENGTH_BITS = LONGEST.bit_length()


class Counted(NamedTuple):
    """How often each term has each feature, in the order of the features."""

    features: Numbers  # any numbers, which `labels` can read
    terms: Numbers
    counts: NDArray[np.float32]
    labels: Callable[[Numbers], list[str]] | None = None  # None where the features are terms


class Recipe(NamedTuple):
    kind: Kind
    counter: Callable[[Findings, Terms], Counted]
    most_features: int  # of a term
    most_holders: int  # of a feature, among which peers are sought
    damping: float  # how much of the usual length is added to each row's
    floor: float  # what a term that shares none of them has, as a share of the most that any has


class Weighed(NamedTuple):
    """Rows in the order of the terms, and then the heaviest first."""

    terms: NDArray[np.int32]
    features: NDArray[np.int32]  # terms, or places in `labels`
    weights: NDArray[np.float32]
    labels: list[str] | None


def weigh(recipe: Recipe, found: Findings, terms: Terms) -> Weighed:
    """Weigh features by log(1 + n) · PMI, and keep each term's best that another term has too."""
    keys, rows, counts, labels = recipe.counter(found, terms)
    is_first = changes(keys)
    features = is_first.cumsum(dtype=np.int32) - 1
    keys = keys[is_first]
    term_totals = np.bincount(rows, counts).astype(np.float32)
    feature_shares = (np.bincount(features, counts) / max(counts.sum(), 1)).astype(np.float32)
    is_shared = _is_shared(features)
    rows, features, counts = rows[is_shared], features[is_shared], counts[is_shared]
    weights = np.log1p(counts) * np.log(counts / (term_totals[rows] * feature_shares[features]))

    best = heaviest(rows, weights, recipe.most_features)
    rows, features, weights = rows[best], features[best], weights[best]
    lengths = np.sqrt(np.bincount(rows, weights**2))
    if len(rows):  # without this damping, the terms of which least is known would win everything
        lengths += recipe.damping * np.percentile(lengths[lengths > 0], USUAL_LENGTH)
    weights = (weights / lengths[rows]).astype(np.float32)

    is_kept = np.bincount(features, minlength=len(keys)) > 1
    is_shared = is_kept[features]
    rows, features, weights = rows[is_shared], features[is_shared], weights[is_shared]
    numbers = keys if labels is None else is_kept.cumsum() - 1
    return Weighed(
        rows.astype(np.int32),
        numbers[features].astype(np.int32),
        weights,
        labels(keys[is_kept]) if labels else None,
    )


def _is_shared(features: Numbers) -> Flags:
    is_first = changes(features)
    is_alone: Flags = is_first & np.append(is_first[1:], True)[: len(features)]
    return ~is_alone


def heaviest(groups: Numbers, weights: NDArray[np.float32], most: int) -> Numbers:
    """Return the indexes of each group's `most` largest positive weights, by group and weight.

    >>> heaviest(np.array([1, 0, 1, 1, 0]), np.array([2, 0, 1, 3, 1], np.float32), 2)
    array([4, 3, 0])
    """
    places = np.flatnonzero(weights > 0)
    if not len(places):
        return places
    # One sort of plain integers is several times faster than `lexsort`.
    place_bits = len(weights).bit_length()
    weight_bits = min(63 - place_bits - int(groups.max()).bit_length(), 23)
    lightness = (1 - weights[places] / weights.max()) * (2**weight_bits - 1)
    keys = groups[places].astype(np.int64) << weight_bits | lightness.astype(np.int64)
    keys <<= place_bits
    keys |= places
    keys.sort()
    is_best = np.ones(len(keys), bool)
    sorted_groups = keys >> (weight_bits + place_bits)
    is_best[most:] = sorted_groups[most:] != sorted_groups[:-most]
    best: Numbers = keys[is_best] & (2**place_bits - 1)
    return best


def _counted(keys: Numbers, labels: Callable[[Numbers], list[str]] | None = None) -> Counted:
    keys, counts = counted(keys)
    return Counted(keys >> _TERM_BITS, _terms_of(keys), counts.astype(np.float32), labels)


def _keys(features: Numbers, terms: Numbers) -> Numbers:
    keys: Numbers = features.astype(np.int64, copy=False) << _TERM_BITS | terms
    return keys


def _terms_of(keys: Numbers) -> Numbers:
    terms: Numbers = (keys & (2**_TERM_BITS - 1)).astype(np.int32)
    return terms


def _words(found: Findings) -> NDArray[np.object_]:
    """Return each word's usual spelling, for labels."""
    return np.array(found.vocabulary.spellings, object)[found.vocabulary.usual_forms]


def _slots(found: Findings, terms: Terms) -> Counted:
    """Count the two words before each use, the word on each side, and the two words after.

    A slot stays within its sentence, and punctuation alone makes none.
    """
    vocabulary, used = found.vocabulary, terms.of_phrases[found.uses.terms]
    roles = vocabulary.roles[vocabulary.usual_forms]
    is_word = roles <= WordRole.POSSESSIVE
    is_word[:FIRST_WORD] = False
    ends_sentence = has_role(roles, *BEFORE_SENTENCE)
    as_shown = np.where(ends_sentence, BOUNDARY_WORD, np.arange(len(roles), dtype=np.int32))
    as_shown[has_role(roles, WordRole.NUMBER)] = NUMBER_WORD
    around = [as_shown.take(column) for column in found.uses.around.T]
    has_word = [is_word.take(column) for column in around]
    within_sentence = (around[1] != BOUNDARY_WORD, True, around[2] != BOUNDARY_WORD)

    def slots(shape: int) -> Numbers:
        kept = (has_word[shape] | has_word[shape + 1]) & within_sentence[shape] & (used >= 0)
        pairs = around[shape][kept].astype(np.int64) << _WORD_BITS | around[shape + 1][kept]
        return _keys(shape << 2 * _WORD_BITS | pairs, used[kept])

    def labels(features: Numbers) -> list[str]:
        shapes, mask = features >> 2 * _WORD_BITS, 2**_WORD_BITS - 1
        words = _words(found)
        to_left, to_right = words + " ", " " + words
        to_left[BOUNDARY_WORD], to_right[BOUNDARY_WORD] = "", "."
        is_attached = has_role(roles, WordRole.COMMA, WordRole.CLOSING, WordRole.POSSESSIVE)
        to_right[is_attached] = words[is_attached]
        firsts, seconds = features >> _WORD_BITS & mask, features & mask
        before, beside, after = (shapes == shape for shape in range(3))
        return [
            *(to_left[firsts[before]] + (to_left + "_")[seconds[before]]),
            *((to_left + "_")[firsts[beside]] + to_right[seconds[beside]]),
            *(("_" + to_right)[firsts[after]] + to_right[seconds[after]]),
        ]

    return _counted(np.concatenate([slots(shape) for shape in range(3)]), labels)


def _near(found: Findings, terms: Terms) -> Counted:
    of_phrases = np.append(terms.of_phrases, np.int32(-1))
    used, keys = of_phrases[found.uses.terms], []
    for column in found.uses.near.T:
        others = of_phrases[column]
        is_pair = (used >= 0) & (others >= 0) & (others != used)
        keys.append(_keys(others[is_pair], used[is_pair]))
    return _counted(np.concatenate(keys))


def _enumerated(found: Findings, terms: Terms, least: int) -> tuple[Numbers, Numbers, Numbers]:
    """Return the list, term and list length of each item, in lists of at least `least` terms."""
    numbers, items = found.enumerations.numbers, terms.of_phrases[found.enumerations.items]
    numbers, items = numbers[items >= 0], items[items >= 0]
    lengths = np.bincount(numbers)[numbers]
    return numbers[lengths >= least], items[lengths >= least], lengths[lengths >= least]


def _lists(found: Findings, terms: Terms) -> Counted:
    """Count the lists of three or more terms. Lists with the same terms are one feature."""
    numbers, items, lengths = _enumerated(found, terms, 3)
    firsts = np.flatnonzero(changes(numbers))
    hashes = mixed(np.zeros(len(items), np.uint64), items + 1)
    contents = np.add.reduceat(hashes, firsts) if len(firsts) else hashes
    _, samples, lists = np.unique(contents, return_index=True, return_inverse=True)

    def label(first: int) -> str:
        names = [
            terms.names[term] for term in dict.fromkeys(items[first:][: lengths[first]].tolist())
        ]
        return ", ".join(names[:LABEL_ITEMS]) + ", …" * (len(names) > LABEL_ITEMS)

    return _counted(
        _keys(np.repeat(lists, lengths[firsts]), items),
        lambda features: list(map(label, firsts[samples[features]].tolist())),
    )


def _co_listed(found: Findings, terms: Terms) -> Counted:
    """Count the terms that each term is listed with, each for 1/√(the list's length − 1).

    A term counts itself too, so that two terms that are only listed together share a feature.
    """
    numbers, items, lengths = _enumerated(found, terms, 2)
    places = places_in_runs(numbers)
    pairs = [_keys(items, items) << _LENGTH_BITS | lengths]
    later = np.arange(len(items))
    for distance in range(1, LIST_WINDOW + 1):
        later = later[places[later] >= distance]
        if sum(map(len, pairs)) + 2 * len(later) > LISTED_PAIRS:
            break
        for one, other in (later, later - distance), (later - distance, later):
            pairs.append(_keys(items[one], items[other]) << _LENGTH_BITS | lengths[later])
    keys, counts = counted(np.concatenate(pairs))
    shares = counts / np.sqrt((keys & (2**_LENGTH_BITS - 1)) - 1, dtype=np.float32)
    keys >>= _LENGTH_BITS
    is_first = changes(keys)
    sums = np.bincount(is_first.cumsum() - 1, shares).astype(np.float32)
    return Counted(keys[is_first] >> _TERM_BITS, _terms_of(keys[is_first]), sums)


def _heads(found: Findings, terms: Terms) -> Counted:
    """Find the word that says what a phrase is: "Down *syndrome*", in Italian "*morbo* celiaco"."""
    words = found.phrases[terms.phrases]
    lengths = (words >= 0).sum(axis=1)
    long = np.flatnonzero(lengths > 1)
    heads = words[long, 0 if found.vocabulary.heads_come_first else lengths[long] - 1]
    return _counted(_keys(heads, long), lambda features: list(_words(found)[features]))


RECIPES = (
    Recipe(kinds.SLOT, _slots, most_features=120, most_holders=150, damping=0.5, floor=0.04),
    Recipe(kinds.NEAR, _near, most_features=20, most_holders=60, damping=0.5, floor=0.12),
    Recipe(kinds.CO_LISTED, _co_listed, most_features=60, most_holders=150, damping=1, floor=0.12),
    Recipe(kinds.LIST, _lists, most_features=100, most_holders=LONGEST, damping=1, floor=0.12),
    Recipe(kinds.HEAD, _heads, most_features=1, most_holders=100, damping=1, floor=0.1),
)
