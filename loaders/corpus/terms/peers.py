"""Each term's peers: the terms that share most with it, in several kinds of feature at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import in_order
from suchlike.loaders.corpus.terms.arrays import Numbers
from suchlike.loaders.corpus.terms.contexts import Recipe, Weighed, heaviest
from suchlike.loaders.corpus.terms.naming import Terms
from suchlike.loaders.corpus.terms.passes import Findings
from suchlike.loaders.corpus.terms.uses import Trait
from suchlike.loaders.corpus.top_k import ROWS_PER_TASK, SparseMatrix
from suchlike.loaders.corpus.workers import TASKS_AHEAD, cores

# A term has this many peers for each square root of its uses, up to the most.
PEERS_PER_ROOT, MOST_PEERS = 25, 150
ROOT = 3  # a score is this root of the product over the kinds

# What it takes off the log of a score if one term always has a trait and the other never.
TRAIT_COSTS = {
    Trait.STARTS_SENTENCE: 0.5,
    Trait.CAPITAL: 0.8,
    Trait.INFLECTED: 1.5,
    Trait.AFTER_ARTICLE: 0.5,
    Trait.AFTER_WORD: 0.5,
    Trait.BEFORE_ARTICLE: 1.0,
    Trait.BEFORE_WORD: 1.5,
    Trait.LISTED: 1.5,
}
PHRASE_COST = 0.3  # if only one of them has several words
RARITY_COST = 0.1  # for each factor of e by which the peer is rarer
OPENING_WEIGHT = 0.1  # of a use that starts a sentence, in the share of uses with a capital

INTERPRETED_PRODUCTS = 200_000  # up to here, Python is done before Numba has been imported
_STEPS = 64  # costs are counted in so many steps to 1, so that a table can stand for exp()
_PLACES = 512  # for a term's best peers so far


class Profiles(NamedTuple):
    """How each term is used, in steps of cost."""

    traits: NDArray[np.int16]  # a row for each term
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

    counts = {trait: count(trait) for trait in TRAIT_COSTS}
    sampled = np.maximum(count(0), 1)
    shares = {trait: counts[trait] / sampled for trait in TRAIT_COSTS}
    discount = 1 - OPENING_WEIGHT
    capitals = counts[Trait.CAPITAL] - discount * count(Trait.CAPITAL, Trait.STARTS_SENTENCE)
    shares[Trait.CAPITAL] = capitals / (sampled - discount * counts[Trait.STARTS_SENTENCE])
    is_phrase = found.phrases[terms.phrases, 1] >= 0
    costs = [
        *(cost * shares[trait] for trait, cost in TRAIT_COSTS.items()),
        PHRASE_COST * is_phrase,
    ]
    return Profiles(
        np.rint(_STEPS * np.stack(costs, axis=1)).astype(np.int16),
        np.rint(_STEPS * RARITY_COST * np.log(terms.uses)).astype(np.int16),
        np.minimum(PEERS_PER_ROOT * np.sqrt(terms.uses), MOST_PEERS).astype(np.int64),
    )


def matrices(recipe: Recipe, rows: Weighed, size: int) -> tuple[SparseMatrix, SparseMatrix]:
    """The features of each term, and the heaviest holders of each feature."""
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
    """The peers of a run of terms at a time. `pairs` has the `matrices` of each recipe."""
    size = len(profiles.peers)
    products = sum(int(np.diff(holders.starts)[own.columns].sum()) for own, holders in pairs)
    kernel = _select if products <= INTERPRETED_PRODUCTS else _compiled()
    owned, held = (tuple(tuple(pair[side]) for pair in pairs) for side in (0, 1))
    floors = np.array([recipe.floor for recipe in recipes], np.float32)
    most_steps = int(profiles.traits.max(axis=0).sum() + profiles.commonness.max())
    discounts = np.exp(-ROOT * np.arange(most_steps + 1) / _STEPS).astype(np.float32)

    def run(first: int) -> Peers:
        keys = np.zeros((min(ROWS_PER_TASK, size - first), _PLACES), np.uint64)
        kernel(owned, held, floors, *profiles, discounts, first, keys)
        keys.sort()  # NumPy's sort is vectorised, and Numba's is not
        best = keys[:, : -MOST_PEERS - 1 : -1]
        scores = (best >> np.uint64(32)).astype(np.uint32).view(np.float32)
        is_peer = (scores > 0) & (np.arange(MOST_PEERS) < profiles.peers[first:][: len(best), None])
        counts = is_peer.sum(axis=1)
        weights = (scores[is_peer] / scores[:, 0].repeat(counts)) ** np.float32(1 / ROOT)
        terms = np.arange(first, first + len(best), dtype=np.int32).repeat(counts)
        return Peers(terms, ~best[is_peer].astype(np.uint32), weights)

    with ThreadPoolExecutor(cores()) as pool:
        tasks = (pool.submit(run, first) for first in range(0, size, ROWS_PER_TASK))
        yield from in_order(tasks, TASKS_AHEAD * cores())


@cache
def _compiled() -> Callable[..., None]:
    import numba

    kernel: Callable[..., None] = numba.njit(nogil=True, cache=True)(_select)
    return kernel


_Matrices = tuple[tuple[NDArray[np.uint64], NDArray[np.uint32], NDArray[np.float32]], ...]


def _select(
    owned: _Matrices,
    held: _Matrices,
    floors: NDArray[np.float32],
    traits: NDArray[np.int16],
    commonness: NDArray[np.int16],
    wanted: Numbers,
    discounts: NDArray[np.float32],
    first: int,
    keys: NDArray[np.uint64],
) -> None:
    """Put at least the wanted peers of each term into `keys`, as score << 32 | ~peer, unordered.

    Positive floats order as their bits do, so keys order as scores, with ties to the lower term.
    """
    size, one = len(traits), np.uint64(1)
    dots, products = np.zeros(size, np.float32), np.zeros(size, np.float32)
    sharers, candidates = np.zeros(size + 1, np.uint32), np.zeros(size + 1, np.uint32)
    cell = np.zeros(1, np.float32)  # one float, and its bits
    cell_bits = cell.view(np.uint32)
    for term in range(first, first + len(keys)):
        candidate_count = np.uint64(0)
        for kind in range(len(floors)):
            starts, features, weights = owned[kind]
            holder_starts, holders, holder_weights = held[kind]
            sharer_count = np.uint64(0)
            for entry in range(starts[term], starts[term + 1]):
                feature, weight = features[entry], weights[entry]
                for place in range(holder_starts[feature], holder_starts[feature + one]):
                    other = holders[place]
                    sharers[sharer_count] = other
                    sharer_count += np.uint64(dots[other] == 0)
                    dots[other] += weight * holder_weights[place]
            dots[term] = 0
            highest = np.float32(1e-20)
            for place in range(sharer_count):
                highest = max(highest, dots[sharers[place]])
            scale = np.float32(1) / (highest * floors[kind])
            # `products` holds Π(1 + gain) − 1 over the kinds so far.
            for place in range(sharer_count):
                other = sharers[place]
                gain, product = dots[other] * scale, products[other]
                candidates[candidate_count] = other
                candidate_count += np.uint64(product == 0) & np.uint64(gain > 0)
                products[other], dots[other] = product + gain + product * gain, 0

        best, found, least = keys[term - first], 0, np.float32(0)
        for place in range(candidate_count):
            other = candidates[place]
            product, products[other] = products[other], 0
            if product < least:
                continue
            steps = max(commonness[term] - commonness[other], 0)
            for trait in range(traits.shape[1]):
                steps += abs(traits[term, trait] - traits[other, trait])
            cell[0] = product * discounts[steps]
            if cell[0] < least:
                continue
            peer_bits = np.uint64(other ^ np.uint32(0xFFFFFFFF))
            best[found] = np.uint64(cell_bits[0]) << np.uint64(32) | peer_bits
            found += 1
            if found == len(best):  # keep the better ones, and ask more of the rest
                found = wanted[term]
                best[:found] = np.partition(best, len(best) - found)[-found:]
                best[found:] = 0
                cell_bits[0] = best[0] >> np.uint64(32)
                least = cell[0]
