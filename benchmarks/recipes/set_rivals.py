"""The rivals of Zhang et al., "Entity Suggestion by Example using a Conceptual Taxonomy".

As there, a taxonomy's concepts stand in for SEISA's web lists, ER's words and ESBA's properties.
"""

import numpy as np
from scipy.special import softmax
from sklearn.preprocessing import normalize

from benchmarks.recipes.features import Cosine
from benchmarks.recipes.recipe import Counts, Recipe, highest

SEISA_ROUNDS = 20


class Seisa(Cosine):
    """He and Xin (2011), with cosines and an expanded set of a fixed `size`.

    A score mixes relevance, the mean similarity to the examples, with coherence, that to the
    expanded set. The best by that score are the next expanded set, until it stays the same.
    """

    def __init__(self, counts: Counts, size: int, relevance_share: float, weights: str) -> None:
        super().__init__(counts, weights)
        self.size, self.relevance_share = size, relevance_share

    def scores(self, examples: list[int]) -> np.ndarray:
        scores = super().scores(examples)
        (candidates,) = scores.nonzero()
        vectors, relevance = self.vectors[candidates], scores[candidates]
        mixed, expanded = relevance, None
        for _ in range(SEISA_ROUNDS):
            best = np.sort(highest(mixed, self.size))
            if np.array_equal(best, expanded):
                break
            expanded = best
            coherence = vectors @ vectors[expanded].mean(axis=0)
            mixed = self.relevance_share * relevance + (1 - self.relevance_share) * coherence
        scores[candidates] = mixed
        return scores


class EntityRetrieval(Recipe):
    """ER (Adafre, de Rijke and Sang 2007) by Bayesian inference: Σ P(e|c) P(c|examples) / P(e).

    P(example|c) is mixed with `smoothing` of P(example). The published `prior_power` of P(e) is 1.
    """

    def __init__(self, counts: Counts, smoothing: float, prior_power: float) -> None:
        super().__init__(counts.names)
        matrix = counts.matrix
        self.given_concept = normalize(matrix, "l1", axis=0).tocsr()
        self.entity_prior = matrix.sum(axis=1) / matrix.sum()
        self.log_concept_prior = np.log(matrix.sum(axis=0))
        self.smoothing, self.divisor = smoothing, self.entity_prior**prior_power

    def scores(self, examples: list[int]) -> np.ndarray:
        likelihoods = (1 - self.smoothing) * self.given_concept[examples].toarray()
        likelihoods += self.smoothing * self.entity_prior[examples, None]
        posterior = softmax(self.log_concept_prior + np.log(likelihoods).sum(axis=0))
        return self.given_concept @ posterior / self.divisor


class Esba(Recipe):
    """Bron, Balog and de Rijke (2013): each property counts once for each example that has it."""

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts.names)
        self.matrix = counts.matrix.sign()

    def scores(self, examples: list[int]) -> np.ndarray:
        return self.matrix @ self.matrix[examples].sum(axis=0)
