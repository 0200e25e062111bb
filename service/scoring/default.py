"""The default model."""

import numpy as np

from suchlike.scoring.candidates import Candidates, best
from suchlike.scoring.incidence import concepts_of
from suchlike.scoring.taxonomy import Query, Ranking, Taxonomy


def default(taxonomy: Taxonomy, query: Query) -> Ranking:
    examples, steering = concepts_of(taxonomy, query)
    damped = np.log1p(examples.counts)
    weights = examples.column_sums(damped / np.sqrt(examples.row_sums(damped))[examples.rows])
    weights *= steering * examples.coverage**2 / examples.profile("concept_weight") ** 0.75
    kept = best(weights, query.k)
    found = Candidates(taxonomy, examples.ids[kept])
    terms = weights[kept][found.owners] * np.log1p(found.counts)
    return found.ranking(query, terms / found.edges["entity_weight"] ** 0.25)
