"""The concepts under which a set can be read, and which of them mean much the same."""

from itertools import pairwise

import numpy as np

from suchlike.evidence.interface import Readings
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ordering import best, most_frequent
from suchlike.scoring.taxonomy import Ids, Matrix, Taxonomy

COMPARED = 6  # the most concepts
LEAST_AFFINITY = 0.1  # as a share of the strongest concept's
TYPICAL_MEMBERS = 20
OVERLAP = 0.25  # two concepts are linked if this share of either's typical members is in the other


def concept_readings(taxonomy: Taxonomy, examples: Ids, concepts: Incidence) -> Readings | None:
    """Return the strongest of the `concepts` that have all the `examples`, if there are several."""
    shared = concepts.shared_columns()
    if len(shared) < 2:
        return None
    affinity = concepts.affinity
    strong = shared[affinity[shared] > LEAST_AFFINITY * affinity[shared].max()]
    if len(strong) < 2:
        return None
    top = strong[best(taxonomy, concepts.ids[strong], affinity[strong], COMPARED)]
    linked = _overlaps(taxonomy, concepts.ids[top], examples) >= OVERLAP
    return Readings(concepts.ids[top], affinity[top], linked | linked.T)


def _overlaps(taxonomy: Taxonomy, concepts: Ids, examples: Ids) -> Matrix:
    """Return, for each pair of concepts, the share of one's typical members that the other has."""
    members = taxonomy.members(concepts)
    frequent = most_frequent(taxonomy, members, TYPICAL_MEMBERS + len(examples))
    ids, ends = members.records["id"].copy(), members.lengths.cumsum()
    frequent = frequent[(ids[frequent, None] != examples).all(axis=1)]
    sizes = np.bincount(ends.searchsorted(frequent, "right"))
    typical = ids[frequent]
    hits = np.empty((len(concepts), len(typical)), bool)
    for row, (start, end) in enumerate(pairwise([0, *ends.tolist()])):
        own = ids[start:end]
        own.sort()
        hits[row] = own.take(own.searchsorted(typical), mode="clip") == typical
    overlaps: Matrix = np.add.reduceat(hits, sizes.cumsum() - sizes, axis=1, dtype=float) / sizes
    return overlaps
