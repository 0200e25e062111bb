"""Each term's peers: the terms that share most with it, in several kinds of feature at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import in_order
from suchlike.loaders.features.corpus.top_k import ROWS_PER_TASK, SparseMatrix, accumulate, compiled
from suchlike.loaders.features.corpus.workers import TASKS_AHEAD, cores
from suchlike.loaders.features.terms.arrays import Numbers, changes
from suchlike.loaders.features.terms.contexts import Recipe, Weighed, heaviest
from suchlike.loaders.features.terms.naming import Terms
from suchlike.loaders.features.terms.passes import Findings
from suchlike.loaders.features.terms.uses import Trait

# A term has this many peers for each square root of its uses, up to the most.
PEERS_PER_ROOT, MOST_PEERS = 20, 150
ROOT = 3  # a score is this root of the product over the kinds
MUTUAL_SHARE = 0.25  # of the weight that a peer gives back, in a geometric mean
UNRETURNED = 0.1  # is added to that weight, which is 0 if the term is not among the peer's peers

# Differences in use are counted in steps, each of which takes this off the log of a score.
STEP = 1 / 8
# The steps between a term that always has a trait and one that never has.
TRAIT_STEPS = {
    Trait.STARTS_SENTENCE: 4,
    Trait.CAPITAL: 6,
    Trait.INFLECTED: 12,
    Trait.AFTER_ARTICLE: 4,
    Trait.AFTER_WORD: 4,
    Trait.BEFORE_ARTICLE: 8,
    Trait.BEFORE_WORD: 12,
    Trait.LISTED: 12,
}
PHRASE_STEPS = 2  # if only one of them has several words
RARITY_STEPS = 0.8  # for each factor of e by which the peer is rarer
OPENING_WEIGHT = 0.1  # of a use that starts a sentence, in the share of uses with a capital

INTERPRETED_PRODUCTS = 200_000  # up to here, Python is done before Numba has been imported
_PLACES = 2 * MOST_PEERS  # for those among which a term's peers are sure to be
_BIT_COUNTS = np.bitwise_count(np.arange(2**16, dtype=np.uint16))

Floats = NDArray[np.float32]
Unsigned = NDArray[np.uint32]


class Profiles(NamedTuple):
    """How each term is used, in steps."""

    # A row of 64 bits for each term. A trait fills as many of its own bits as the term has steps
    # of it, so the bits in which two rows differ count the steps between the terms.
    traits: NDArray[np.uint16]
    commonness: NDArray[np.int16]
    peers: Numbers  # how many it has at most


class Peers(NamedTuple):
    """Rows in the order of the terms, and then the best first. Each term's best weighs 1."""

    terms: NDArray[np.int32]
    peers: NDArray[np.uint32]
    weights: NDArray[np.float32]


def profiles_of(found: Findings, terms: Terms) -> Profiles:
    used, size = terms.of_phrases[found.uses.terms], len(terms.names)
    used, traits = used[used >= 0], found.uses.traits[used >= 0]

    def count(trait: int, among: int = 0) -> Numbers:
        both = np.uint8(trait | among)
        return np.bincount(used[traits & both == both], minlength=size)

    counts = {trait: count(trait) for trait in TRAIT_STEPS}
    sampled = np.maximum(count(0), 1)
    shares = {trait: counts[trait] / sampled for trait in TRAIT_STEPS}
    discount = 1 - OPENING_WEIGHT
    capitals = counts[Trait.CAPITAL] - discount * count(Trait.CAPITAL, Trait.STARTS_SENTENCE)
    shares[Trait.CAPITAL] = capitals / (sampled - discount * counts[Trait.STARTS_SENTENCE])
    is_phrase = found.phrases[terms.phrases, 1] >= 0
    scales = [
        *((shares[trait], most) for trait, most in TRAIT_STEPS.items()),
        (is_phrase, PHRASE_STEPS),
    ]
    bits = [np.arange(most) < np.rint(most * share)[:, None] for share, most in scales]
    return Profiles(
        np.packbits(np.hstack(bits), axis=1).view(np.uint16),
        np.rint(RARITY_STEPS * np.log(terms.uses)).astype(np.int16),
        np.minimum(PEERS_PER_ROOT * np.sqrt(terms.uses), MOST_PEERS).astype(np.int64),
    )


def matrices(recipe: Recipe, rows: Weighed, size: int) -> tuple[SparseMatrix, SparseMatrix]:
    """Return the features of each term, and the terms that weigh each feature most."""
    held = heaviest(rows.features, rows.weights, recipe.most_holders)
    return (
        _matrix(rows.terms, rows.features, rows.weights, size),
        _matrix(rows.features[held], rows.terms[held], rows.weights[held], 0),
    )


def _matrix(
    rows: Numbers, columns: Numbers, weights: NDArray[np.float32], size: int
) -> SparseMatrix:
    starts = np.append(0, np.bincount(rows, minlength=size).cumsum())
    return SparseMatrix(starts.astype(np.uint64), columns.view(np.uint32), weights)


def find_peers(
    recipes: Sequence[Recipe],
    pairs: Sequence[tuple[SparseMatrix, SparseMatrix]],
    profiles: Profiles,
) -> Iterator[Peers]:
    """Give the peers of a run of terms at a time. `pairs` has the `matrices` of each recipe."""
    size = len(profiles.peers)
    products = sum(int(np.diff(holders.starts)[own.columns].sum()) for own, holders in pairs)
    kernel: Callable[..., None] = _select
    if products > INTERPRETED_PRODUCTS:
        kernel = _compiled()
    arrays = tuple((*own, *holders) for own, holders in pairs)
    floors = np.array([recipe.floor for recipe in recipes], np.float32)
    most_steps = 64 + int(profiles.commonness.max())
    discounts = np.exp(-ROOT * STEP * np.arange(most_steps + 1)).astype(np.float32)

    def run(first: int) -> Peers:
        wanted = profiles.peers[first : first + ROWS_PER_TASK]
        peers = np.zeros((len(wanted), _PLACES), np.uint32)
        scores = np.zeros(peers.shape, np.float32)
        scratch = [np.zeros(size + 1, kind) for kind in (np.float32,) * 3 + (np.uint32,) * 2]
        kernel(arrays, floors, *profiles, discounts, *scratch, first, peers, scores)
        return _best(first, peers, scores, wanted)

    with ThreadPoolExecutor(cores()) as pool:
        tasks = (pool.submit(run, first) for first in range(0, size, ROWS_PER_TASK))
        yield from in_order(tasks, TASKS_AHEAD * cores())


def _best(first: int, peers: Unsigned, scores: Floats, wanted: Numbers) -> Peers:
    # Positive floats order as their bits do, so these keys put ties in the order of the terms.
    keys = (~scores.view(np.uint32)).astype(np.uint64) << np.uint64(32) | peers
    keys.sort()  # NumPy's sort is vectorised, and Numba's is not
    counts = np.minimum(wanted, np.count_nonzero(scores, axis=1))
    keys = keys[np.arange(_PLACES) < counts[:, None]]
    best_scores = (~(keys >> np.uint64(32)).astype(np.uint32)).view(np.float32)
    weights = (best_scores / scores.max(axis=1).repeat(counts)) ** np.float32(1 / ROOT)
    terms = np.arange(first, first + len(wanted), dtype=np.int32).repeat(counts)
    return Peers(terms, keys.astype(np.uint32), weights)


@cache
def _compiled() -> Callable[..., None]:
    return compiled(_select, error_model="numpy", fastmath={"nnan", "nsz"})


def with_mutual_weights(found: Peers, size: int) -> Peers:
    """Weigh each peer also by the weight that the term has among the peer's own.

    This is a soft form of mutual nearest neighbours: a common term is near to many, and has few of
    them among its own peers.
    """
    weights = found.weights ** (1 - MUTUAL_SHARE) * _returned(found, size) ** MUTUAL_SHARE
    order = heaviest(found.terms, weights, MOST_PEERS)
    terms, weights = found.terms[order], weights[order]
    firsts = np.flatnonzero(changes(terms))
    weights /= weights[firsts].repeat(np.diff(firsts, append=len(terms)))
    return Peers(terms, found.peers[order], weights)


def _returned(found: Peers, size: int) -> Floats:
    """For each row, the weight that the peer gives the term, plus `UNRETURNED`."""
    # Sorted by their two terms, with their places in the low bits, the rows of a pair are adjacent.
    place_bits = np.uint64(len(found.terms).bit_length())
    keys = np.minimum(found.terms, found.peers).astype(np.uint64) * np.uint64(size)
    keys += np.maximum(found.terms, found.peers).astype(np.uint64)
    keys = np.sort(keys << place_bits | np.arange(len(keys), dtype=np.uint64))
    seconds = np.flatnonzero(~changes(keys >> place_bits))
    one, other = (keys[at] & np.uint64(2 ** int(place_bits) - 1) for at in (seconds - 1, seconds))
    returned = np.full(len(keys), UNRETURNED, np.float32)
    returned[one] += found.weights[other]
    returned[other] += found.weights[one]
    return returned


def _select(
    matrices: tuple[tuple[Any, ...], ...],
    floors: Floats,
    traits: NDArray[np.uint16],
    commonness: NDArray[np.int16],
    wanted: Numbers,
    discounts: Floats,
    dots: Floats,
    products: Floats,
    candidate_scores: Floats,
    sharers: Unsigned,
    candidates: Unsigned,
    first: int,
    peers: Unsigned,
    scores: Floats,
) -> None:
    """Fill a row of `peers` and `scores` for each term with at least its best, in any order.

    It is one function of plain loops because Numba compiles that quickest, and Python can run it.
    """
    for row in range(len(peers)):
        term, candidate_count = np.uint64(first + row), np.uint64(0)
        for kind in range(len(floors)):
            sharer_count = accumulate(matrices[kind], term, dots, sharers)
            highest = np.float32(1e-20)
            for place in range(sharer_count):
                highest = max(highest, dots[sharers[place]])

            # `products` holds Π(1 + gain) − 1 over the kinds so far.
            scale = np.float32(1) / (highest * floors[kind])
            for place in range(sharer_count):
                other = sharers[place]
                gain, product = dots[other] * scale, products[other]
                candidates[candidate_count] = other
                candidate_count += np.uint64(product == 0) & np.uint64(gain > 0)
                products[other], dots[other] = product + gain + product * gain, 0

        high = np.float32(0)
        for place in range(candidate_count):
            other = candidates[place]
            steps = max(commonness[term] - commonness[other], 0)
            for part in range(4):
                steps += _BIT_COUNTS[np.uint16(traits[term, part] ^ traits[other, part])]
            score = products[other] * discounts[np.uint64(steps)]
            candidate_scores[place], products[other], high = score, 0, max(high, score)

        # Close in on a score that enough candidates reach, and no more than there is room for.
        low, high, reaching = np.float32(0), high + high, np.int64(candidate_count)
        while reaching > _PLACES and high > low * np.float32(1.0001):
            cut, count = low + (high - low) / np.float32(4), np.int64(0)
            for place in range(candidate_count):
                count += candidate_scores[place] >= cut
            if count < wanted[term]:
                high = cut
            else:
                low, reaching = cut, count
        found, room_for_ties = 0, _PLACES - wanted[term]
        for place in range(candidate_count):
            score = candidate_scores[place]
            if score >= low and (reaching <= _PLACES or score >= high or room_for_ties > 0):
                peers[row, found], scores[row, found] = candidates[place], score
                found += 1
                room_for_ties -= score < high
