"""The default model. `docs/set-models.md` gives its method, and what each step is worth."""

import numpy as np

from suchlike.index.records import SHARE_PARTS
from suchlike.scoring.candidates import Candidates
from suchlike.scoring.incidence import Incidence, totals
from suchlike.scoring.ordering import best
from suchlike.scoring.steering import steered_concepts
from suchlike.scoring.taxonomy import Ids, Query, Ranking, Records, Taxonomy, Vector

# The best concepts are read until either is reached. The others only lengthen a short list.
CONCEPTS = 100
EDGES = 4_000

BREADTH = 2 / 3  # a concept's weight falls with this power of w(c)
PANELS = 3  # more examples than this vote in as many groups
DOUBT = 0.05  # the share that a panel grants to a candidate it knows nothing of
WEAK_EXAMPLES = 10

# What each difference from the examples takes off the log of a score.
KIND = {"head_share": 1 / SHARE_PARTS, "concept_share": 1.5 / SHARE_PARTS, "words": 0.3}
OTHER_HEAD = 0.5
RARITY = 0.15
SPREAD = 0.2  # a candidate's score falls with this power of w(e)


def default(taxonomy: Taxonomy, query: Query) -> Ranking:
    """Members of the concepts that the examples agree on, if they are the same kind of thing."""
    if len(query.examples) > PANELS:
        by_name = taxonomy.alphabetical(query.examples, len(query.examples))
        query = query._replace(examples=query.examples[by_name])
    examples, steering = steered_concepts(taxonomy, query)
    coverage = examples.coverage
    others = examples.profile("member_count") - coverage
    specificity = steering * (others > 0) / examples.profile("concept_weight") ** BREADTH
    votes = _votes(examples) * (coverage**2 * specificity)

    order = best(taxonomy, examples.ids, votes.sum(axis=0), int(np.count_nonzero(others)))
    cut = others[order[:CONCEPTS]].cumsum()[: CONCEPTS - 1].searchsorted(EDGES) + 1

    def scored(columns: Ids) -> tuple[Candidates, Vector, Vector]:
        found = Candidates(taxonomy, examples.ids[columns])
        return found, *_scores(found, query, votes[:, columns], specificity[columns])

    found, terms, scores = scored(order[:cut])
    ranking = found.ranking(query, terms, scores)
    if len(ranking.ids) == query.limit or cut >= len(order):
        return ranking

    more, terms, more_scores = scored(order[cut:])
    seen = np.concatenate([query.negatives, found.ids])
    rest = query._replace(negatives=seen, limit=query.limit - len(ranking.ids))
    scale = scores.min() / more_scores.max() / 2
    return ranking.followed_by(more.ranking(rest, terms, scale * more_scores))


def _votes(examples: Incidence) -> Vector:
    """Σ w(e,c)/√w(e) over the examples of each panel, with one row a panel."""
    panels, width = min(examples.height, PANELS), len(examples.ids)
    damped = np.log1p(examples.counts)
    damped /= np.sqrt(examples.row_sums(damped))[examples.rows]
    cells = examples.rows % panels * width + examples.columns
    return totals(cells, damped, panels * width).reshape(panels, width)


def _scores(
    found: Candidates, query: Query, votes: Vector, specificity: Vector
) -> tuple[Vector, Vector]:
    """A term for each edge, and a score for each candidate in proportion to its terms' sum."""
    damped = np.log1p(found.counts)
    if not len(damped):
        return damped, damped
    votes = votes / votes.sum()
    by_panel = np.array([found.sums(found.by_concept(row) * damped) for row in votes])
    support = by_panel.sum(axis=0)
    # A geometric mean, so that a candidate like one example and unlike another falls behind.
    agreement = np.log((by_panel / support + DOUBT).prod(axis=0)) / len(votes)
    log_weights = found.profiles["log_weight"].astype(float)
    fit = np.exp(agreement - _distances(found.profiles, log_weights, found.places(query.examples)))

    # The first answers vote too. They know which of the examples' concepts make a set.
    first = support * fit
    first[found.places(query.given)] = 0
    weak = best(found.taxonomy, found.ids, first, WEAK_EXAMPLES)
    voices = np.zeros(len(first))
    voices[weak] = np.exp(-log_weights[weak] / 2) * (first[weak] > 0)
    echo = found.concept_sums(voices[found.groups] * damped) * specificity
    weights = votes.sum(axis=0) + echo / (echo.sum() or 1)
    terms = found.by_concept(weights) * damped
    return terms, found.sums(terms) * fit


def _distances(profiles: Records, log_weights: Vector, examples: Ids) -> Vector:
    """How unlike the examples each name is: "toxic metal" is a kind of metal, and zinc is one."""
    usual = log_weights[examples].sum() / len(examples)
    distances: Vector = SPREAD * log_weights + RARITY * np.maximum(usual - log_weights, 0)
    for field, cost in KIND.items():
        values = profiles[field] * cost
        values -= values[examples].sum() / len(examples)
        distances += np.abs(values, out=values)
    heads = profiles["head"]
    other = np.ones(2**16, bool)
    other[heads[examples]] = False
    distances += OTHER_HEAD * other.take(heads)
    return distances
