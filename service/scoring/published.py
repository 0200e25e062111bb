"""The eight models of Zhang et al., "Entity Suggestion by Example using a Conceptual Taxonomy"."""

from dataclasses import dataclass

import numpy as np

from suchlike.scoring.candidates import Candidates
from suchlike.scoring.hitting import hitting_times
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ordering import best
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.steering import steered_concepts
from suchlike.scoring.taxonomy import Query, Taxonomy, Vector


def noisy_or(examples: Incidence) -> Vector:
    """P(c|q) = 1 - Π (1 - P(c|e)) (eq. 19)."""
    with np.errstate(divide="ignore"):  # log 0 is meant: an example's only concept is certain
        misses = np.log1p(-examples.row_shares(examples.counts))
    return -np.expm1(examples.column_sums(misses))


def noisy_or_gain(chance: Vector, typicality: Vector) -> Vector:
    """log(P(c|q,e) / P(c|q)) from P(c|q) and P(c|e) (eq. 20).

    >>> np.exp(noisy_or_gain(np.array([0.5]), np.array([0.5])))
    array([1.5])
    """
    return np.log1p(typicality * (1 - chance) / chance)


def bayes(examples: Incidence, total: float, smoothing: float) -> Vector:
    """P(c|q) ∝ P(c) Π f(e,c) (eq. 16), without the factor Π (1 - λ) P(e) that all c share."""
    totals = examples.profile("concept_total")
    lift = examples.row_shares(examples.counts) * total / totals[examples.columns]
    logs = np.log(totals) + examples.column_sums(bayes_gain(lift, smoothing))
    chances: Vector = np.exp(logs - logs.max(initial=-np.inf))
    return chances / float(chances.sum())


def bayes_gain(lift: Vector, smoothing: float) -> Vector:
    """The log of f(e,c) for a member over f(e,c) for any other, from P(e|c) / P(e)."""
    gain: Vector = np.log(lift) + np.log(smoothing) - np.log1p(-smoothing)
    return gain


@dataclass(frozen=True)
class Published:
    """One model, by the paper's names for its three parts."""

    rank: str  # prm or rem
    delta: str  # pp or fg
    inference: str  # ba or no

    def __call__(self, taxonomy: Taxonomy, query: Query) -> Ranking:
        examples, steering = steered_concepts(taxonomy, query)
        totals = examples.profile("concept_total")
        if self.inference == "no":
            chance = noisy_or(examples)
        else:
            chance = bayes(examples, taxonomy.total, query.smoothing)

        weights = chance * steering
        if self.delta == "pp":
            kept = np.arange(len(totals))
            weights *= taxonomy.total / totals
        else:
            times = hitting_times(taxonomy, query.examples, examples.ids, query.steps)
            kept = np.sort(best(taxonomy, examples.ids, -times.round(10), query.k))

        found = Candidates(taxonomy, examples.ids[kept])
        columns = kept.repeat(found.lengths)
        if self.rank == "prm":
            return found.ranking(query, weights[columns] * found.counts() / totals[columns])

        # A concept that e is not in adds the same to the divergence of every e. What differs is
        # the gain from the concepts that it is in, and the highest gain is the least divergence.
        typicality = found.counts() / found.edges["entity_total"]
        if self.inference == "no":
            gains = noisy_or_gain(chance[columns], typicality)
        else:
            gains = bayes_gain(typicality * taxonomy.total / totals[columns], query.smoothing)
        return found.ranking(query, weights[columns] * gains)
