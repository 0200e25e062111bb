"""The models that others are measured against."""

import numpy as np

from suchlike.scoring.candidates import Candidates, allowed_places
from suchlike.scoring.incidence import totals
from suchlike.scoring.ordering import best
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.steering import steered_concepts
from suchlike.scoring.taxonomy import Ids, Query, Taxonomy, Vector

PRIOR_STRENGTH = 2
MOST_COUNTED = 255  # a record's `concept_count` stops here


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
    return found.ranking(query, found.counts() / examples.profile("concept_total")[column])


def knn(taxonomy: Taxonomy, query: Query) -> Ranking:
    """The cosine of the vectors of P(e|c) and of its sum over the examples."""
    examples, steering = steered_concepts(taxonomy, query)
    sizes = examples.profile("concept_total")
    vector = steering * examples.column_sums(examples.counts) / sizes
    found = Candidates(taxonomy, examples.ids)
    weights = vector / np.linalg.norm(vector) / sizes
    products = found.by_feature(weights) * found.counts()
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

    def cost(sizes: Vector) -> Vector:
        return np.log1p(count / beta(sizes))

    def whole_costs(entities: Ids) -> Vector:
        lists = taxonomy.concepts(entities)
        each = cost(lists.records["member_count"].astype(float))
        return totals(lists.owners, each, len(entities))

    sizes = examples.profile("member_count")
    alpha = PRIOR_STRENGTH * sizes / taxonomy.entity_count
    evidence = np.log1p(coverage / alpha) + np.log1p(coverage / (beta(sizes) + count - coverage))
    found = Candidates(taxonomy, examples.ids)
    terms = found.by_feature(steering * evidence)
    gains = found.sums(terms)

    # The cost of the concepts that no example has is bounded by their number, since β < 2. So only
    # the lists of the few candidates that might be among the best are read.
    concept_counts = found.profile("concept_count")
    unseen = np.maximum(concept_counts - np.bincount(found.groups), 0)
    is_exact = (unseen == 0) & (concept_counts < MOST_COUNTED)
    ceilings = found.sums(found.by_feature(steering * evidence - cost(sizes)))
    ceilings -= unseen * np.log1p(count / PRIOR_STRENGTH)

    def exact(places: Ids) -> Vector:
        scores, bounded = ceilings[places], ~is_exact[places]
        scores[bounded] = gains[places[bounded]] - whole_costs(found.ids[places[bounded]])
        return scores

    allowed = allowed_places(taxonomy, query, found.ids)
    # Where the number is not known, the ceiling can be far too high to set the bar by.
    likely = allowed
    if len(allowed) > query.limit:
        promise = np.where(concept_counts < MOST_COUNTED, ceilings, -np.inf)[allowed]
        likely = allowed[(-promise).argpartition(query.limit)[: query.limit]]
    possible = allowed[ceilings[allowed] >= exact(likely).min(initial=np.inf) - 1e-9]
    # Rounded, so that equal scores tie in whatever order their terms were added.
    scores = exact(possible).round(10)
    top = best(taxonomy, found.ids[possible], scores, query.limit)
    return found.explained(possible[top], scores[top], terms)
