"""Zhang et al.'s check (section IV-B) that a true member disturbs a set's concepts least."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from suchlike.evaluation.metrics import paired_p_value
from suchlike.scoring.candidates import Candidates
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.published import noisy_or, noisy_or_gain
from suchlike.scoring.taxonomy import Ids, Taxonomy, Vector

DRAWS = 50


class Shift(NamedTuple):
    """Mean divergences over the queries that could be tested."""

    members: float  # d1
    others: float  # d2
    p_value: float
    queries: int


def concept_shift(
    taxonomy: Taxonomy, queries: Iterable[tuple[Ids, Ids]], seed: int = 0
) -> Shift | None:
    """Compare each query's expected entities with random others that share a concept with it.

    A query is its examples and its expected entities. One that lacks either, or has no others
    to draw, is left out. If all are, there is no result.
    """
    random = np.random.default_rng(seed)
    pairs = []
    for examples, expected in queries:
        if not len(examples) or not len(expected):
            continue
        concepts = Incidence.of(taxonomy.concepts(examples))
        found = Candidates(taxonomy, concepts.ids)
        others = np.setdiff1d(found.ids, np.concatenate([examples, expected]))
        if len(others):
            others = others[taxonomy.alphabetical(others, len(others))]
            groups = expected, random.choice(others, DRAWS)
            pairs.append([divergences(taxonomy, concepts, group).mean() for group in groups])
    if not pairs:
        return None
    d1, d2 = zip(*pairs, strict=True)
    return Shift(float(np.mean(d1)), float(np.mean(d2)), paired_p_value(d1, d2), len(pairs))


def divergences(taxonomy: Taxonomy, examples: Incidence, entities: Ids) -> Vector:
    """KL(P(C|q), P(C|q,e)) for each entity, with both Noisy-Or vectors scaled to add up to 1."""
    chances = noisy_or(examples)
    added = Incidence.of(taxonomy.concepts(entities))
    typicality = added.row_shares(added.counts)
    before = examples.looked_up(chances, added.ids)[added.columns]
    # Where P(c|q) = 0 the term is 0, as it is where P(c|q) = 1.
    gains = added.row_sums(before * noisy_or_gain(np.where(before > 0, before, 1), typicality))
    growth = added.row_sums(typicality * (1 - before))
    result: Vector = np.log1p(growth / chances.sum()) - gains / chances.sum()
    return result
