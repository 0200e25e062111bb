"""Concepts as evidence: members of the narrow concepts that the examples share.

`docs/set-models.md` gives the method. With n(e,c) the count of "e isA c", the strength of that edge
is w(e,c) = log(1 + n(e,c)), and w(e) and w(c) are its sums.
"""

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.ancestry import two_steps
from suchlike.evidence.interface import SUGGEST, Description, Evidence, Parts, Scores
from suchlike.evidence.retrieval import Retrieved, retrieve
from suchlike.index.kinds import CONCEPT
from suchlike.index.reading import Index
from suchlike.index.records import SHARE_PARTS
from suchlike.scoring.candidates import places_of
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Query, Records, Vector


@tunable("concepts")
class Parameters:
    agreement: float = step(1.5, off=0.0)  # the power of the examples' agreement in a score
    smoothing: float = 0.06  # the share that an example grants to a candidate it does not support
    # The concepts' weights are raised to the power 1 + sharpening · tightness, and at most squared.
    sharpening: float = step(2.0, off=0.0)
    narrowness: float = 0.6  # tightness falls with this power of w(c)
    # What each of these takes off the log of a score. They keep "toxic metal" from among metals.
    head_share: float = step(0.85, off=0.0)
    concept_share: float = step(1.0, off=0.0)
    words: float = step(0.33, off=0.0)
    rarity: float = step(0.25, off=0.0)  # for how far log w(e) is below the examples'
    frequency: float = step(0.27, off=0.0)  # for log w(e): a frequent name is in every concept
    extracted: float = step(0.2, off=1.0)  # the weight of a taxonomy that was found in text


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
        examples = Incidence.of(self.graph.concepts(query.examples))
        return self._scored(query, examples, retrieve(self.graph, examples))

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        if rows is columns:  # a few names, among which a fainter likeness matters
            walked = two_steps(self.graph, rows)
            roots = walked._replace(counts=np.sqrt(walked.counts))
            return roots.cosines(roots)
        return self._vectors(rows).cosines(self._vectors(columns))

    def describe(self, entities: Ids) -> list[Description]:
        return [described(Incidence.of(self.graph.concepts(entities)))]

    def weight(self, query: Query) -> float:
        """A text states few of the isA edges that hold, so a missing one says little."""
        return tuned(Parameters).extracted if self.graph.isa_is_extracted else 1.0

    def _scored(self, query: Query, examples: Incidence, first: Retrieved) -> Scores:
        p, found = tuned(Parameters), first.found
        if not len(found.ids):
            return Scores(found.ids, first.scores, lambda _: [])
        profiles, own = found.profiles(), places_of(query.examples, found.ids)
        agreement = np.log((first.by_panel / first.scores + p.smoothing).prod(axis=0))
        fit = np.exp(p.agreement / len(first.by_panel) * agreement - _distances(profiles, own))

        def weighted(weights: Vector, sums: Vector | None = None) -> Scores:
            def terms() -> Vector:
                return found.by_feature(weights) * first.strengths

            def explain(ids: Ids) -> list[Parts]:
                return [found.parts(found.ids.searchsorted(ids), terms(), "concepts")]

            sums = found.sums(terms()) if sums is None else sums
            more = further if len(first.unread) else None
            return Scores(found.ids, sums * fit, explain, with_feedback, more, support)

        def support(ids: Ids) -> Matrix:
            """Each panel's part of the first scores, over the most that it gives to an example."""
            places = found.ids.searchsorted(ids)
            given = first.by_panel.take(places, 1, mode="clip")
            given *= found.ids.take(places, mode="clip") == ids
            most = first.by_panel.take(own, 1).max(axis=1, keepdims=True)
            shares: Matrix = given / np.where(most > 0, most, 1)
            return shares

        def with_feedback(answers: Ids, weights: Vector) -> Scores:
            """Reweigh the concepts that were read: the answers know which of them make a set."""
            places = found.ids.searchsorted(answers)
            votes = np.zeros(len(found.ids))
            known = found.ids.take(places, mode="clip") == answers
            votes[places[known]] = weights[known]
            votes *= np.exp(profiles["log_weight"].astype(float) / -2)
            fed_back = found.feature_sums(votes.take(found.groups) * first.strengths)
            fed_back /= examples.profile("concept_weight")[first.columns]
            mixed = len(query.examples) * shares + weights.sum() * _shares(fed_back)
            return weighted(_shares(mixed ** min(1 + p.sharpening * tightness(examples), 2)))

        def further() -> Scores:
            return self._scored(query, examples, retrieve(self.graph, examples, first.unread))

        shares = _shares(first.weights)
        return weighted(shares, first.scores / first.weights.sum())

    def _vectors(self, entities: Ids) -> Incidence:
        rows = Incidence.of(self.graph.concepts(entities))
        rarity = np.log1p(self.graph.entity_count / rows.profile("member_count"))
        return rows._replace(counts=np.log1p(rows.counts) * rarity[rows.columns])


def described(rows: Incidence) -> Description:
    """A concept says much of a name if it is often said of it, and has few other members."""
    narrowness = rows.profile("member_count") ** -0.25
    salience = np.sqrt(rows.row_shares(rows.counts)) * narrowness[rows.columns]
    return Description(None, CONCEPT, rows, salience)


def tightness(examples: Incidence) -> float:
    """Return how well all the examples agree on one narrow concept, from 0 to about 1."""
    coverage = examples.coverage
    (shared,) = (
        (coverage == examples.height) & (examples.profiles["member_count"] > coverage)
    ).nonzero()
    if not len(shared):
        return 0.0
    log_strengths = examples.column_sums(np.log(np.log1p(examples.counts)))[shared]
    breadths = examples.profiles["concept_weight"][shared].astype(float)
    strengths = np.exp(log_strengths / examples.height)
    return float((strengths / breadths ** tuned(Parameters).narrowness).max())


def _shares(values: Vector) -> Vector:
    return values / (float(values.sum()) or 1)


def _distances(profiles: Records, examples: Ids) -> Vector:
    """Return how unlike the `examples` each name is, in its form and in its frequency."""
    p = tuned(Parameters)
    traits = np.array(
        [
            profiles["head_share"] * (p.head_share / SHARE_PARTS),
            profiles["concept_share"] * (p.concept_share / SHARE_PARTS),
            profiles["words"] * p.words,
            profiles["log_weight"],
        ]
    )
    distances: Vector = p.frequency * traits[3]
    traits -= traits.take(examples, axis=1).sum(axis=1, keepdims=True) / len(examples)
    distances -= p.rarity * np.minimum(traits[3], 0)
    distances += np.abs(traits[:3]).sum(axis=0)
    return distances
