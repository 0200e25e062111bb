"""The models that others are measured against."""

import numpy as np

from suchlike.scoring.candidates import Candidates, allowed_places
from suchlike.scoring.incidence import totals
from suchlike.scoring.ordering import best
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.steering import steered_concepts
from suchlike.scoring.taxonomy import Ids, Query, Taxonomy, Vector

PRIOR_STRENGTH = 2


def lca(taxonomy: Taxonomy, query: Query) -> Ranking:
    """The most typical members of the narrowest concept that has the most examples.

    A concept with no member but the examples is passed over.
    """
    examples, steering = steered_concepts(taxonomy, query)
    sizes, coverage = examples.profile("member_count"), examples.coverage
    columns = np.arange(len(examples.ids))
    for merit in examples.ids == query.concept, sizes > coverage, coverage, steering.round(12):
        columns = columns[merit[columns] == merit[columns].max(initial=0)]
    column = columns[best(taxonomy, examples.ids[columns], -sizes[columns], 1)]
    found = Candidates(taxonomy, examples.ids[column])
    return found.ranking(query, found.counts / examples.profile("concept_total")[column])


def knn(taxonomy: Taxonomy, query: Query) -> Ranking:
    """The cosine of the vectors of P(e|c) and of its sum over the examples."""
    examples, steering = steered_concepts(taxonomy, query)
    sizes = examples.profile("concept_total")
    vector = steering * examples.column_sums(examples.counts) / sizes
    found = Candidates(taxonomy, examples.ids)
    weights = vector / np.linalg.norm(vector) / sizes
    products = found.by_feature(weights) * found.counts
    return found.ranking(query, products / found.edges["entity_norm"])


def bayesian_sets(taxonomy: Taxonomy, query: Query) -> Ranking:
    """Ghahramani and Heller's log score on the 0/1 matrix, less the constant that all share.

    Each concept of a candidate costs it log(1 + n/β), for n examples, and one that has some
    of the examples pays back more.
    """
    examples, steering = steered_concepts(taxonomy, query)
    count, coverage = examples.height, examples.coverage

    def beta(sizes: Vector) -> Vector:
        # A concept that has every entity would have β = 0.
        others: Vector = np.maximum(taxonomy.entity_count - sizes, 0.5)
        return PRIOR_STRENGTH * others / taxonomy.entity_count

    def costs(entities: Ids) -> Vector:
        lists = taxonomy.concepts(entities)
        each = np.log1p(count / beta(lists.records["member_count"].astype(float)))
        return totals(lists.owners, each, len(entities))

    sizes = examples.profile("member_count")
    alpha = PRIOR_STRENGTH * sizes / taxonomy.entity_count
    evidence = np.log1p(coverage / alpha) + np.log1p(coverage / (beta(sizes) + count - coverage))
    found = Candidates(taxonomy, examples.ids)
    terms = found.by_feature(steering * evidence)
    gains = found.sums(terms)

    # Since β < 2 the number of concepts bounds the cost, and few candidates' lists are needed.
    ceilings = gains - found.profiles["concept_count"] * np.log1p(count / PRIOR_STRENGTH)
    allowed = allowed_places(taxonomy, query, found.ids)
    likely = allowed[(-ceilings[allowed]).argsort()[: query.limit]]
    floor = (gains[likely] - costs(found.ids[likely])).min(initial=np.inf)
    possible = allowed[ceilings[allowed] >= floor - 1e-9]
    # Rounded, so that equal scores tie in whatever order their terms were added.
    scores = (gains[possible] - costs(found.ids[possible])).round(10)
    top = best(taxonomy, found.ids[possible], scores, query.limit)
    return found.explained(possible[top], scores[top], terms)
