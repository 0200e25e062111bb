"""How negative examples and a chosen sense change the weight of the examples' concepts."""

import numpy as np

from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Query, Taxonomy, Vector

# A concept's first members show which other concepts go with it.
TYPICAL_MEMBERS = 50

# No concept is silenced, so that the members of all can still be ranked.
LEAST = 1e-6


def steered_concepts(taxonomy: Taxonomy, query: Query) -> tuple[Incidence, Vector]:
    """The examples' concepts, and the part of its weight that each keeps."""
    examples = Incidence.of(taxonomy.concepts(query.examples))
    kept = np.ones(len(examples.ids))
    if len(query.negatives):
        negatives = Incidence.of(taxonomy.concepts(query.negatives))
        kept *= _preference(
            examples.affinity, negatives.looked_up(negatives.affinity, examples.ids)
        )
    if query.concept is not None:
        members = taxonomy.members(np.array([query.concept])).records["id"][:TYPICAL_MEMBERS]
        typical = Incidence.of(taxonomy.concepts(np.setdiff1d(members, query.given).astype(int)))
        kept *= _preference(typical.looked_up(typical.affinity, examples.ids), examples.affinity)
    return examples, kept


def _preference(wanted: Vector, unwanted: Vector) -> Vector:
    return np.maximum((wanted / (wanted + unwanted)) ** 2, LEAST)
