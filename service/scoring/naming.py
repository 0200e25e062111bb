"""Name a set."""

import numpy as np

from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ordering import best
from suchlike.scoring.taxonomy import Ids, Taxonomy, Vector


def name_set(taxonomy: Taxonomy, examples: Ids, limit: int) -> tuple[Ids, Vector]:
    """The concepts that best name the examples, with scores that add up to 1 over all concepts.

    A good name is often used for the examples, covers them all, and has few other members.
    """
    found = Incidence.of(taxonomy.concepts(examples))
    usage = found.column_sums(np.sqrt(found.row_shares(found.counts)))
    scores = usage * found.coverage**3 / found.profile("member_count") ** 0.25
    top = best(taxonomy, found.ids, scores, limit)
    return found.ids[top], scores[top] / scores.sum()
