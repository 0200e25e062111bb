"""Usage as evidence: terms that a text lists and uses alike. `docs/set-models.md` gives the method.

The load stores each term's *peers*, with a likeness of up to 1. Scores come from those, and reasons
from the lists and contexts that made them peers.
"""

import re
from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import tunable, tuned
from suchlike.evidence.interface import (
    PANELS,
    RELATED,
    SUGGEST,
    Description,
    Evidence,
    Parts,
    Query,
    Readings,
    Scores,
    described,
)
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import CO_LISTED, HEAD, LIST, NEAR, PEER, SLOT
from suchlike.index.reading import Index
from suchlike.scoring.incidence import Incidence, cosines, grouped, sum_by_id
from suchlike.scoring.ordering import best
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Vector

SCALE = 0.04  # puts the scores of `suggest` at about 0 to 1
USUAL_PEERS = 20  # a term's usual likeness is the mean of so many of its best

# How much a shared feature of each kind tells a reader. These order reasons, and change no score.
REASON_WEIGHTS = {LIST: 2.0, CO_LISTED: 1.0, SLOT: 2.0, NEAR: 0.5, HEAD: 0.3}
GRAMMAR_ONLY = 0.02  # the part of that which is left to a slot such as "_ is"
# Words of grammar are short, so "patients with _" tells something and "_ is" does not.
_has_a_long_word = re.compile(r"[^\W\d_]{5}").search

# Senses are groups among the examples' common peers.
PEERS_GROUPED = 30
CLOSE = 0.25  # the likeness that links two of them
SMALLEST_SENSE, LEAST_SENSE = 4, 0.3  # in peers, and as a share of their likeness


@tunable("usage")
class Parameters:
    # What an example grants to a term that is not its peer, as a share of its usual likeness.
    smoothing: float = 0.15


class Votes(NamedTuple):
    """What some voters give to their peers: an entry for each pair."""

    voters: Ids  # the index of each entry's voter
    peers: Ids
    likeness: Vector
    values: Vector


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    return [Usage(graph, source)] if PEER in source.kinds else []


class Usage(Evidence):
    source: SourceFeatures
    aspects = ("usage",)
    questions = (SUGGEST, RELATED)
    unit = "usage"
    is_fallback = True

    def __init__(self, graph: Index, source: SourceFeatures) -> None:
        self.graph, self.source = graph, source
        self._slot_weights: dict[int, float] = {}

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(PEER, entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        """`related` takes the mean likeness. `suggest` takes a smoothed geometric mean, so that a
        term like only one of the examples falls behind."""
        examples = query.examples
        if query.question == RELATED:
            lists = self.source.features(PEER, examples)
            likeness = lists.records["weight"].astype(float)
            votes = Votes(
                lists.owners,
                lists.records["id"].astype(np.intp),
                likeness,
                likeness / len(examples),
            )
            ids, means = sum_by_id(votes.peers, votes.values)
            return Scores(ids, means, lambda it: self._reasons(examples, examples, votes, it))
        own = self._votes(examples, np.ones(len(examples)))

        def support(candidates: Ids) -> Matrix:
            entries, places = _matches(own.peers, candidates)
            likeness = np.zeros((min(len(examples), PANELS), len(candidates)))
            np.maximum.at(likeness, (own.voters[entries] % PANELS, places), own.likeness[entries])
            return likeness

        def scored(voters: Ids, votes: Votes, weight: float) -> Scores:
            ids, sums = sum_by_id(votes.peers, votes.values)
            return Scores(
                ids,
                SCALE * np.expm1(sums / weight),
                lambda candidates: self._reasons(examples, voters, votes, candidates),
                support=support,
            )

        def with_feedback(answers: Ids, weights: Vector) -> Scores:
            known = self.knows(answers)
            answers, weights = answers[known], weights[known]
            more = self._votes(answers, weights)
            more = more._replace(voters=more.voters + len(examples))
            votes = Votes._make(map(np.concatenate, zip(own, more, strict=True)))
            return scored(np.append(examples, answers), votes, len(examples) + weights.sum())

        return scored(examples, own, len(examples))._replace(with_feedback=with_feedback)

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        return cosines(self.source.features(PEER, rows), self.source.features(PEER, columns))

    def describe(self, entities: Ids) -> list[Description]:
        slots, heads = (described(self.source, kind, entities) for kind in (SLOT, HEAD))
        salience = slots.salience * self._telling(slots.features)[slots.rows.columns]
        return [slots._replace(salience=salience), heads]

    def readings(self, examples: Ids) -> Readings | None:
        """The examples' best common peers, linked by chains of close mutual peers."""
        own = Incidence.of(self.source.features(PEER, examples), "weight")
        (common,) = (own.coverage == len(examples)).nonzero()
        if len(common) < 2 * SMALLEST_SENSE:
            return None
        likeness = own.column_sums(own.counts)[common]
        top = best(self.graph, own.ids[common], likeness, PEERS_GROUPED)
        peers = own.ids[common[top]]
        lengths, theirs = self.source.features(PEER, peers)
        (close,) = (theirs["weight"] > CLOSE).nonzero()
        entries, places = _matches(theirs["id"][close], peers)
        linked = np.eye(len(peers), dtype=bool)
        linked[lengths.cumsum().searchsorted(close[entries], "right"), places] = True
        chained = np.linalg.matrix_power((linked & linked.T).astype(float), len(peers)) > 0
        # One example is far more often ambiguous than several.
        least_share = LEAST_SENSE if len(examples) > 1 else LEAST_SENSE / 2
        return Readings(peers, likeness[top], chained, SMALLEST_SENSE, least_share)

    def _votes(self, voters: Ids, weights: Vector) -> Votes:
        """Each voter gives each peer weight · log(1 + likeness / smoothing). It is like itself."""
        lengths, peers = self.source.features(PEER, voters)
        likeness = peers["weight"].astype(float)
        running = np.zeros(len(likeness) + 1)
        likeness.cumsum(out=running[1:])
        starts = lengths.cumsum() - lengths
        leading = running[starts + np.minimum(lengths, USUAL_PEERS)] - running[starts]
        smoothing = tuned(Parameters).smoothing / USUAL_PEERS * np.maximum(leading, 1)

        numbers = np.arange(len(voters))
        owners = np.concatenate([numbers.repeat(lengths), numbers])
        likeness = np.concatenate([likeness, np.ones(len(voters))])
        values = weights[owners] * np.log1p(likeness / smoothing[owners])
        return Votes(owners, np.concatenate([peers["id"], voters]), likeness, values)

    def _reasons(self, examples: Ids, voters: Ids, votes: Votes, candidates: Ids) -> list[Parts]:
        """Give what each candidate shares with the examples, or else whose peer it is."""
        parts = self._shared_features(examples, candidates)
        unexplained = np.ones(len(candidates), bool)
        for it in parts:
            unexplained[it.owners] = False
        if np.count_nonzero(unexplained):
            (owners,) = unexplained.nonzero()
            entries, places = _matches(votes.peers, candidates[owners])
            like = voters[votes.voters[entries]]
            others = like != votes.peers[entries]
            owners, values = owners[places[others]], votes.values[entries[others]]
            parts.append(Parts(PEER, owners, like[others], values, aspect="usage"))
        return parts

    def _shared_features(self, examples: Ids, candidates: Ids) -> list[Parts]:
        """Return the product of each candidate's weights with the examples', feature by feature.

        All kinds are summed in one go, since each step costs more to start than to run.
        """
        kinds = [kind for kind in REASON_WEIGHTS if kind in self.source.kinds]
        if not kinds:
            return []
        terms = np.concatenate([candidates, examples])
        lists = [self.source.features(kind, terms) for kind in kinds]
        lengths = np.concatenate([it.lengths for it in lists])
        kind_places, owners = (
            it.repeat(lengths) for it in np.divmod(np.arange(len(lengths)), len(terms))
        )
        features = np.concatenate([it.records["id"] for it in lists]).astype(np.intp)
        weights = np.concatenate([it.records["weight"] for it in lists])

        is_example = owners >= len(candidates)
        groups = grouped(features * len(kinds) + kind_places)[1]
        values = np.bincount(groups, weights * is_example)[groups] * weights
        (kept,) = ((values > 0) & ~is_example).nonzero()
        bounds = kind_places[kept].searchsorted(np.arange(len(kinds) + 1)).tolist()
        parts = []
        for kind, entries in zip(kinds, np.split(kept, bounds[1:-1]), strict=True):
            if kind is CO_LISTED:  # "listed with elm" is no reason for elm
                entries = entries[features[entries] != terms[owners[entries]]]
            telling = self._telling(features[entries]) if kind is SLOT else 1
            own = REASON_WEIGHTS[kind] * telling * values[entries]
            parts.append(Parts(kind, owners[entries], features[entries], own, aspect="usage"))
        return parts

    def _telling(self, slots: Ids) -> Vector:
        """Return 1 for each slot that has a word of content, and far less for any other."""
        numbers, known = slots.tolist(), self._slot_weights
        if new := list(set(numbers).difference(known)):
            labels = self.source.labels(SLOT, np.array(new))
            for slot, label in zip(new, labels, strict=True):
                known[slot] = 1.0 if _has_a_long_word(label) else GRAMMAR_ONLY
        return np.fromiter(map(known.__getitem__, numbers), float, len(numbers))


def _matches(ids: Ids, wanted: Ids) -> tuple[Ids, Ids]:
    """Return the places of the `ids` that are `wanted`, and the place of each in `wanted`.

    >>> _matches(np.array([5, 8, 2, 5]), np.array([5, 2]))
    (array([0, 2, 3]), array([0, 1, 0]))
    """
    order = wanted.argsort()
    places = order.take(wanted[order].searchsorted(ids), mode="clip")
    (found,) = (wanted[places] == ids).nonzero()
    return found, places[found]
