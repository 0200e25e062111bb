"""Concepts as evidence: members of the narrow concepts that the examples share.

With n(e,c) the count of "e isA c", the strength of that edge is w(e,c) = log(1 + n(e,c)), and w(e)
and w(c) are its sums. `docs/set-models.md` has the formulas. In outline:

1. `retrieval.py` weighs the examples' concepts, and gives their members a first score.
2. That is multiplied by the member's *fit*: whether all the examples support it, and whether its
   name is of the same sort as theirs.
3. Feedback from the first answers weighs the concepts anew, and the members are scored again.

A *panel* is one example or, where there are more than three, one of three groups of them.
"""

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence import retrieval
from suchlike.evidence.ancestry import two_steps
from suchlike.evidence.concept_senses import concept_readings
from suchlike.evidence.interface import SUGGEST, Description, Evidence, Parts, Readings, Scores
from suchlike.evidence.retrieval import Retrieved, retrieve
from suchlike.index.kinds import CONCEPT
from suchlike.index.reading import Index
from suchlike.index.records import SHARE_PARTS
from suchlike.scoring.candidates import places_of
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Query, Records, Taxonomy, Vector


@tunable("concepts")
class Parameters:
    agreement: float = step(1.5, off=0.0)  # the power of the examples' agreement in a score
    smoothing: float = 0.06  # added to each panel's share, so that one panel cannot veto a name
    # The concepts' weights are raised to the power 1 + sharpening · tightness, and at most squared.
    sharpening: float = step(3.0, off=0.0)
    # The next three weigh a name's differences from the examples, which lower the log of its score.
    subclass: float = step(1.0, off=0.0)  # it keeps "toxic metal" from among the metals
    words: float = step(0.33, off=0.0)  # for the number of words in the name
    frequency: float = step(0.27, off=0.0)  # a frequent name is in every sort of concept
    # Negatives can rule out the best concepts, so with any, this many times as much is read.
    depth: int = step(4, off=1)
    extracted: float = step(0.2, off=1.0)  # the weight of a taxonomy that was found in text


class Concepts(Evidence):
    source = None
    aspects = ("concepts",)
    questions = (SUGGEST,)
    unit = "concepts"

    def __init__(self, graph: Index) -> None:
        self.graph = graph
        self._last: tuple[bytes, Incidence] | None = None

    def knows(self, entities: Ids) -> Mask:
        known = np.zeros(len(entities), bool)
        known[self._concepts(entities).rows] = True
        return known

    def scores(self, query: Query) -> Scores:
        examples = self._concepts(query.examples)
        depth = tuned(Parameters).depth if len(query.negatives) else 1
        return _Members(self.graph, query, examples, retrieve(self.graph, examples, depth)).scores()

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        return self._vectors(rows).cosines(self._vectors(columns))

    def mutual_similarity(self, query: Query) -> Matrix:
        """Compare the chances of reaching each concept in two steps, by Bhattacharyya's measure."""
        walked = two_steps(self.graph, query.examples)
        roots = walked._replace(counts=np.sqrt(walked.counts))
        return roots.cosines(roots)

    def describe(self, entities: Ids) -> list[Description]:
        return [described(self._concepts(entities))]

    def readings(self, examples: Ids) -> Readings | None:
        return concept_readings(self.graph, examples, self._concepts(examples))

    def weight(self, query: Query) -> float:
        """A text states few of the isA edges that hold, so a missing one says little."""
        return tuned(Parameters).extracted if self.graph.isa_is_extracted else 1.0

    def _concepts(self, entities: Ids) -> Incidence:
        """One question asks several times for the concepts of its examples, so keep the last."""
        key, last = entities.tobytes(), self._last
        if last is None or last[0] != key:
            last = self._last = key, Incidence.of(self.graph.concepts(entities))
        return last[1]

    def _vectors(self, entities: Ids) -> Incidence:
        rows = Incidence.of(self.graph.concepts(entities))
        rarity = np.log1p(self.graph.entity_count / rows.profile("member_count"))
        return rows._replace(counts=np.log1p(rows.counts) * rarity[rows.columns])


class _Members:
    """The members of the concepts that were read for one query, and how well each fits it."""

    def __init__(self, graph: Taxonomy, query: Query, examples: Incidence, first: Retrieved):
        self.graph, self.query, self.examples, self.first = graph, query, examples, first
        self.found, self.ids = first.found, first.found.ids
        self.profiles = first.found.profiles()
        self.example_places = places_of(query.examples, self.ids)
        self.fit = self._fit() if len(self.ids) else first.scores

    def scores(self) -> Scores:
        whole = float(self.first.weights.sum()) or 1
        return self._scores(self.first.weights / whole, self.first.scores / whole)

    def _scores(self, weights: Vector, sums: Vector) -> Scores:
        """`sums` are each member's Σ weight(c) · w(e,c)."""
        found = self.found
        if not len(self.ids):
            return Scores(self.ids, sums, lambda _: [], support=lambda it: np.zeros((1, len(it))))

        def explain(candidates: Ids) -> list[Parts]:
            terms = found.by_feature(weights) * self.first.strengths
            return [found.parts(self.ids.searchsorted(candidates), terms, "concepts")]

        further = self._further if len(self.first.unread) else None
        return Scores(
            self.ids, sums * self.fit, explain, self._with_feedback, further, self._support
        )

    def _fit(self) -> Vector:
        """Agreement is a geometric mean, so a name that suits only one panel falls behind."""
        p, by_panel = tuned(Parameters), self.first.by_panel
        agreement = np.log((by_panel / self.first.scores + p.smoothing).prod(axis=0))
        distances = _distances(self.profiles, self.example_places)
        fit: Vector = np.exp(p.agreement / len(by_panel) * agreement - distances)
        return fit

    def _with_feedback(self, answers: Ids, weights: Vector) -> Scores:
        """Weigh the concepts anew: the first answers show which of them make a set."""
        first, found = self.first, self.found
        places, known = self._places(answers)
        places, votes = places[known], np.zeros(len(self.ids))
        log_weights = self.profiles["log_weight"][places].astype(float)
        votes[places] = weights[known] / np.sqrt(np.exp(log_weights))  # over √w(e), as in retrieval
        fed_back = found.feature_sums(votes.take(found.groups) * first.strengths)
        fed_back /= self.examples.profiles["concept_weight"][first.columns]
        mixed = self.examples.height * _shares(first.weights) + weights.sum() * _shares(fed_back)
        power = min(1 + tuned(Parameters).sharpening * tightness(self.examples), 2)
        shares = _shares(mixed**power)
        return self._scores(shares, found.sums(found.by_feature(shares) * first.strengths))

    def _support(self, candidates: Ids) -> Matrix:
        """Return each panel's part of the first scores, over the most that it gives an example."""
        places, known = self._places(candidates)
        most = self.first.by_panel.take(self.example_places, 1).max(axis=1, keepdims=True)
        support: Matrix = self.first.by_panel.take(places, 1) * known / np.where(most, most, 1)
        return support

    def _further(self) -> Scores:
        rest = retrieve(self.graph, self.examples, columns=self.first.unread)
        return _Members(self.graph, self.query, self.examples, rest).scores()

    def _places(self, entities: Ids) -> tuple[Ids, Mask]:
        """Return each entity's place among the members, and whether it is there."""
        places = np.minimum(self.ids.searchsorted(entities), len(self.ids) - 1)
        return places, self.ids[places] == entities


def described(rows: Incidence) -> Description:
    """A concept says much of a name if it is often said of it, and has few other members."""
    narrowness = rows.profile("member_count") ** -0.25
    salience = np.sqrt(rows.row_shares(rows.counts)) * narrowness[rows.columns]
    return Description(None, CONCEPT, rows, salience)


def tightness(examples: Incidence) -> float:
    """Return how well all the examples agree on one narrow concept, from 0 to about 1."""
    shared = examples.shared_columns()
    if not len(shared):
        return 0.0
    log_strengths = examples.column_sums(np.log(np.log1p(examples.counts)))[shared]
    breadths = examples.profiles["concept_weight"][shared].astype(float)
    strengths = np.exp(log_strengths / examples.height)
    return float((strengths / breadths ** tuned(retrieval.Parameters).breadth).max())


def _shares(values: Vector) -> Vector:
    return values / (float(values.sum()) or 1)


def _distances(profiles: Records, examples: Ids) -> Vector:
    """Return how unlike the names at the places `examples` each name is, in form and frequency.

    Two shares show a subclass, and each is stored as a number of `SHARE_PARTS`. `head_share` is how
    often a name is in concepts with its own last word, as "toxic metal" is a metal. `concept_share`
    is how far the name and that word are used as concepts rather than as members.
    """
    p = tuned(Parameters)
    traits = np.array(
        [
            profiles["head_share"] * (p.subclass / SHARE_PARTS),
            profiles["concept_share"] * (p.subclass / SHARE_PARTS),
            profiles["words"] * p.words,
            profiles["log_weight"] * np.float64(p.frequency),
        ]
    )
    traits -= traits.take(examples, axis=1).sum(axis=1, keepdims=True) / len(examples)
    np.maximum(traits[3], 0, out=traits[3])  # a rare name has low counts, which is cost enough
    distances: Vector = np.abs(traits, out=traits).sum(axis=0)
    return distances
