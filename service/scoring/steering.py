"""How negatives and a chosen sense weigh the concepts of the published models and baselines."""

import numpy as np

from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ordering import most_frequent
from suchlike.scoring.taxonomy import Query, Taxonomy, Vector

# A concept's first members show which other concepts go with it.
TYPICAL_MEMBERS = 50
USUAL = 0.1  # a concept that this share of them has is not discounted

# A concept is free of the negatives if it fits the examples this many times as well.
FREE = 10
STRENGTH = 4

# No concept is silenced, so that the members of all can still be ranked.
LEAST = 1e-6


def steered_concepts(taxonomy: Taxonomy, query: Query) -> tuple[Incidence, Vector]:
    """The examples' concepts, and the part of its weight that each keeps."""
    examples = Incidence.of(taxonomy.concepts(query.examples))
    kept = np.ones(len(examples.ids))
    if not len(kept):
        return examples, kept
    if len(query.negatives):
        kept *= away_from(Incidence.of(taxonomy.concepts(query.negatives)), examples)
    if query.concept is not None:
        kept *= _towards(query.concept, taxonomy, query, examples)
    return examples, np.maximum(kept, LEAST)


def _towards(concept: int, taxonomy: Taxonomy, query: Query, examples: Incidence) -> Vector:
    """Discount what the concept's members rarely are, as far as it is not the examples' reading."""
    lists = taxonomy.members(np.array([concept]))
    members = lists.records[most_frequent(taxonomy, lists, TYPICAL_MEMBERS)]
    members = members[~np.isin(members["id"], query.given)]
    typical = Incidence.of(taxonomy.concepts(members["id"].astype(np.intp)))
    weights = members["count"].astype(float) / members["count"].sum()
    shared = typical.looked_up(typical.column_sums(weights[typical.rows]), examples.ids)
    liked = examples.affinity
    rivalry = 1 - liked[examples.ids == concept].sum() / liked.max()
    kept: Vector = (shared / USUAL).clip(LEAST, 1) ** (STRENGTH * rivalry)
    return kept


def away_from(negatives: Incidence, examples: Incidence) -> Vector:
    """Discount the negatives' concepts, as far as the examples can be read without them.

    A rejected near miss has the very concepts that make the set. If those were discounted with
    no rival to take their place, the list would fill with noise.
    """
    liked = examples.affinity
    disliked = negatives.looked_up(negatives.affinity, examples.ids)
    coverage = examples.coverage / examples.coverage.max()
    rivals = (coverage == 1) & (liked > FREE * disliked)
    rivalry = np.sqrt((liked * rivals).max() / (liked * coverage**3).max())
    kept: Vector = (liked / (liked + disliked)) ** (STRENGTH * rivalry + 1 - coverage)
    return kept
