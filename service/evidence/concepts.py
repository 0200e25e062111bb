"""What a taxonomy says for each candidate. `docs/set-models.md` gives the method."""

import numpy as np

from suchlike.evidence.ancestry import two_steps
from suchlike.evidence.interface import SUGGEST, Description, Evidence, Scores
from suchlike.evidence.retrieval import Retrieved, retrieve
from suchlike.index.kinds import CONCEPT
from suchlike.index.reading import Index
from suchlike.index.records import SHARE_PARTS
from suchlike.scoring.candidates import places_of
from suchlike.scoring.holding import concepts_kept
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.steering import LEAST, away_from
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Query, Records, Taxonomy, Vector
from suchlike.scoring.voting import PANELS

AGREEMENT = 1.5  # the power of the examples' agreement in a score

# What each difference from the examples takes off the log of a score.
DIFFERENCES = {"head_share": 0.85 / SHARE_PARTS, "concept_share": 1 / SHARE_PARTS, "words": 0.33}
RARITY = 0.25  # for how far log w(e) is below theirs
SPREAD = 0.27  # a candidate's score falls with this power of w(e)
LENIENCE = 0.6  # the part of those two costs that is left once there are verdicts to go by


# The candidates' votes, which together weigh this many times those of up to three examples.
ECHO = 1.5
ECHO_BREADTH = 1.1  # a concept's share of their votes falls with this power of w(c)

TIGHTNESS_BREADTH = 0.6
SHARPNESS = 2  # the concepts' weights are raised to 1 + this · tightness, and at most squared


class Concepts(Evidence):
    source = None
    aspects = ("concepts",)
    questions = (SUGGEST,)
    unit = "concepts"

    def __init__(self, graph: Index) -> None:
        self.graph = graph

    def knows(self, entities: Ids) -> Mask:
        return self.graph.concepts(entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        return concept_support(self.graph, query, Incidence.of(self.graph.concepts(query.examples)))

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        if rows is columns:
            walked = two_steps(self.graph, rows)
            walked = walked._replace(counts=np.sqrt(walked.counts))
            return walked.cosines(walked)
        return self._vectors(rows).cosines(self._vectors(columns))

    def describe(self, entities: Ids) -> list[Description]:
        return [described(Incidence.of(self.graph.concepts(entities)))]

    def weight(self, query: Query) -> float:
        return 0.25 if self.graph.isa_is_extracted else 1.0

    def feedback(self, query: Query) -> float:
        return 0

    def _vectors(self, entities: Ids) -> Incidence:
        rows = Incidence.of(self.graph.concepts(entities))
        rarity = np.log1p(self.graph.entity_count / rows.profile("member_count"))
        return rows._replace(counts=np.log1p(rows.counts) * rarity[rows.columns])


def described(rows: Incidence) -> Description:
    narrowness = rows.profile("member_count") ** -0.25
    salience = np.sqrt(rows.row_shares(rows.counts)) * narrowness[rows.columns]
    return Description(None, CONCEPT, rows, salience)


def concept_support(taxonomy: Taxonomy, query: Query, examples: Incidence) -> Scores:
    """Members of the concepts that the examples agree on, if they are the same kind of thing."""
    steering = _steering(taxonomy, query, examples)
    sharpness = min(1 + SHARPNESS * tightness(examples, steering), 2)
    specificity = steering / examples.profile("concept_weight") ** ECHO_BREADTH

    echo_weight = ECHO * min(PANELS / len(query.given), 1) ** 2  # verdicts are better than guesses
    frequency_matters = LENIENCE if len(query.negatives) else 1.0

    def scored(first: Retrieved) -> Scores:
        found = first.found
        if not len(found.ids):
            return Scores(found.ids, first.first_scores, lambda _: [])
        profiles = found.profiles()
        log_weights = profiles["log_weight"].astype(float)
        own = places_of(query.examples, found.ids)
        distances = _kind_distances(profiles, own)
        distances += frequency_matters * _frequency_costs(log_weights, own)
        fit = np.exp(AGREEMENT * first.agreement - distances)

        voices = _voices(first.first_scores * fit, log_weights, places_of(query.given, found.ids))
        echo = found.feature_sums(voices.take(found.groups) * first.strengths)
        echo *= specificity[first.columns]
        weights = _in_parts(first.weights) + echo_weight * _in_parts(echo)
        terms = found.by_feature(_in_parts(weights**sharpness)) * first.strengths
        return Scores(
            found.ids,
            found.sums(terms) * fit,
            lambda ids: [found.parts(found.ids.searchsorted(ids), terms, "concepts")],
            further=further if len(first.unread) else None,
        )

    def further() -> Scores:
        return scored(retrieve(taxonomy, examples, steering, columns=retrieved.unread))

    retrieved = retrieve(taxonomy, examples, steering, widely=len(query.negatives) > 0)
    return scored(retrieved)


def tightness(examples: Incidence, steering: Vector | float) -> float:
    """How well all the examples agree on one narrow concept, from 0 for not at all to about 1."""
    coverage = examples.coverage
    shared = (coverage == examples.height) & (examples.profiles["member_count"] > coverage)
    if not np.count_nonzero(shared):
        return 0.0
    log_strengths = examples.column_sums(np.log(np.log1p(examples.counts))) / examples.height
    narrowness = examples.profile("concept_weight") ** -TIGHTNESS_BREADTH
    return float((np.exp(log_strengths) * narrowness * steering)[shared].max())


def _steering(taxonomy: Taxonomy, query: Query, examples: Incidence) -> Vector | float:
    """The part of its weight that each concept keeps, given any negatives and any held sense."""
    if query.concept is None and not len(query.negatives):
        return 1.0
    kept = np.ones(len(examples.ids))
    if len(query.negatives):
        negatives = Incidence.of(taxonomy.concepts(query.negatives))
        kept *= away_from(negatives, examples) * _acceptance(negatives, examples) ** 2
    if query.concept is not None:
        kept *= concepts_kept(taxonomy, query, examples)
    return np.maximum(kept, LEAST)


def _acceptance(negatives: Incidence, examples: Incidence) -> Vector:
    """The part of each concept's judged members that are examples, counting one example more."""
    rejected = negatives.looked_up(negatives.coverage.astype(float), examples.ids)
    return (examples.coverage + 1) / (examples.coverage + rejected + 1)


def _voices(scores: Vector, log_weights: Vector, given: Ids) -> Vector:
    """The best candidates vote too. They know which of the examples' concepts make a set."""
    scores[given] = 0
    scores /= scores.max() or 1
    fourth_powers = np.square(np.square(scores))
    voices: Vector = fourth_powers * np.exp(-0.5 * log_weights)
    return voices


def _in_parts(values: Vector) -> Vector:
    return values / (float(values.sum()) or 1)


def _kind_distances(profiles: Records, examples: Ids) -> Vector:
    """How unlike the examples each name is: "toxic metal" is a kind of metal, and zinc is one."""
    traits = np.array([profiles[field] * cost for field, cost in DIFFERENCES.items()])
    traits -= traits.take(examples, axis=1).sum(axis=1, keepdims=True) / len(examples)
    distances: Vector = np.abs(traits, out=traits).sum(axis=0)
    return distances


def _frequency_costs(log_weights: Vector, examples: Ids) -> Vector:
    """A frequent name is in every sort of concept, and an unusually rare one is often noise."""
    usual = float(log_weights[examples].sum()) / len(examples)
    costs: Vector = SPREAD * log_weights + RARITY * np.maximum(usual - log_weights, 0)
    return costs
