"""Name a set."""

import numpy as np

from suchlike.scoring.candidates import best
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Ids, Taxonomy, Vector


def name_set(taxonomy: Taxonomy, examples: Ids, limit: int) -> tuple[Ids, Vector]:
    """The concepts that best name the examples, with scores that add up to 1 over all concepts."""
    found = Incidence.of(taxonomy.concepts(examples))
    scores = found.affinity * found.coverage**2 / np.sqrt(found.profile("member_count"))
    top = best(scores, limit)
    return found.ids[top], scores[top] / scores.sum()
