"""Recipes for a matrix of entities and features: concepts, facts, cells or purchases."""

from functools import cache

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from benchmarks.recipes.recipe import Counts, Recipe, highest


class BayesianSets(Recipe):
    """Ghahramani and Heller (2005) on the 0/1 matrix.

    A question reads only the holders of the examples' features. What an entity loses for its
    other features depends only on the number of examples, so it is computed once for each number.
    """

    def __init__(self, counts: Counts, strength: float = 2) -> None:
        super().__init__(counts.names)
        matrix = counts.matrix.sign()
        holders = matrix.T.tocsr()
        self.features = np.split(matrix.indices.astype(np.intp), matrix.indptr[1:-1])
        self.holders = np.split(holders.indices.astype(np.intp), holders.indptr[1:-1])
        self.sizes = np.diff(holders.indptr)
        share = self.sizes / (len(self.names) + 1)  # below 1, even for a feature that all have
        self.alpha, self.beta = strength * share, strength * (1 - share)
        self.loss = cache(lambda examples: matrix @ np.log1p(examples / self.beta))
        self.place = np.zeros(len(self.names), np.intp)

    def suggest(self, examples: list[str], limit: int, within: None = None) -> list[str]:
        if not (given := self.rows(examples)):
            return []
        features, seen = np.unique(
            np.concatenate([self.features[row] for row in given]), return_counts=True
        )
        unshared = self.beta[features] + len(given)
        gain = np.log((1 + seen / self.alpha[features]) * unshared / (unshared - seen))
        holders = np.concatenate([self.holders[feature] for feature in features.tolist()])
        # Each holder's gains are summed at one of its places, which needs no sort.
        self.place[holders] = np.arange(len(holders))
        gains = np.bincount(self.place[holders], np.repeat(gain, self.sizes[features]))
        gains[self.place[given]] = 0
        (places,) = (gains > 0).nonzero()
        candidates = holders[places]
        scores = gains[places] - self.loss(len(given))[candidates]
        return self.names[candidates[highest(scores, limit)]].tolist()


class Cosine(Recipe):
    """The mean cosine with the examples."""

    def __init__(self, counts: Counts, weights: str = "0/1", idf: bool = False) -> None:
        super().__init__(counts.names)
        matrix = counts.matrix.sign()
        rarity = np.log(matrix.shape[0] / matrix.sum(axis=0))
        if weights == "log":
            matrix.data = 1 + np.log(counts.matrix.data)
        self.vectors = normalize(sparse.csr_array(matrix * rarity) if idf else matrix)

    def scores(self, examples: list[int]) -> np.ndarray:
        return self.vectors @ self.vectors[examples].mean(axis=0)


class Jaccard(Recipe):
    """The mean Jaccard overlap with the examples."""

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts.names)
        self.matrix = counts.matrix.sign()
        self.sizes = self.matrix.sum(axis=1)

    def scores(self, examples: list[int]) -> np.ndarray:
        shared = self.matrix @ self.matrix[examples].toarray().T
        return (shared / (self.sizes[:, None] + self.sizes[examples] - shared)).mean(axis=1)


class Ease(Recipe):
    """Steck (2019): ridge regression of each item on all the others."""

    def __init__(self, counts: Counts, ridge: float) -> None:
        super().__init__(counts.names)
        matrix = counts.matrix.sign()
        gram = (matrix @ matrix.T).toarray()
        gram[np.diag_indices_from(gram)] += ridge
        precision = np.linalg.inv(gram)
        self.weights = -precision / precision.diagonal()

    def scores(self, examples: list[int]) -> np.ndarray:
        return self.weights[examples].sum(axis=0)


class Rp3Beta(Recipe):
    """Paudel et al. (2016): a walk from item to basket to item, over a power of popularity."""

    def __init__(self, counts: Counts, alpha: float, beta: float) -> None:
        super().__init__(counts.names)
        matrix = counts.matrix.sign()
        self.to_basket = normalize(matrix, "l1").power(alpha)
        self.to_item = normalize(matrix.T.tocsr(), "l1").power(alpha)
        self.popularity = matrix.sum(axis=1) ** beta

    def scores(self, examples: list[int]) -> np.ndarray:
        return self.to_basket[examples].sum(axis=0) @ self.to_item / self.popularity


class Chance(Recipe):
    """A seeded random order, which shows where a measure's scale starts."""

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts.names)

    def scores(self, examples: list[int]) -> np.ndarray:
        return np.random.default_rng(examples).random(len(self.names))
