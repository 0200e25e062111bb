"""Usage as evidence: terms that a text lists and uses alike. `docs/terms.md` gives the method."""

import re
from dataclasses import dataclass

import numpy as np

from suchlike.core.tuning import tunable, tuned
from suchlike.evidence.interface import (
    RELATED,
    SUGGEST,
    Description,
    Evidence,
    Parts,
    Query,
    Scores,
    described,
)
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import CO_LISTED, HEAD, LIST, NEAR, PEER, SLOT
from suchlike.index.reading import Index
from suchlike.scoring.incidence import cosines, grouped, sum_by_id
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Vector

SCALE = 0.04  # puts scores at about 0 to 1
USUAL_PEERS = 20
VAGUE = 0.1
# How much a shared feature of each kind says, for one product of weights.
REASON_WEIGHTS = {LIST: 2.0, CO_LISTED: 1.0, SLOT: 2.0, NEAR: 0.5, HEAD: 0.3}

# Words of grammar are short, so "patients with _" names a set and "_ is" does not.
_has_a_long_word = re.compile(r"[^\W\d_]{5}").search


@tunable("usage")
class Parameters:
    # What an example grants to a term that is not its peer, as a share of its usual likeness.
    smoothing: float = 0.15


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    return [Usage(source)] if PEER in source.kinds else []


@dataclass
class Usage(Evidence):
    source: SourceFeatures
    aspects = ("usage",)
    questions = (SUGGEST, RELATED)
    unit = "usage"
    is_fallback = True

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(PEER, entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        """A geometric mean over the examples, so a term like only one of them falls behind."""
        shares = query.weights / query.weights.sum()
        if query.question == RELATED:
            lengths, peers = self.source.features(PEER, query.examples)
            ids, values = sum_by_id(peers["id"], peers["weight"] * shares.repeat(lengths))
        else:
            ids, votes = sum_by_id(*_ballots(self.source, query.examples, shares))
            values = SCALE * np.expm1(votes)

        def explain(candidates: Ids) -> list[Parts]:
            parts = shared_features(self.source, query.examples, shares, candidates)
            unexplained = np.ones(len(candidates), bool)
            for it in parts:
                unexplained[it.owners] = False
            (owners,) = unexplained.nonzero()
            first = np.full(len(owners), query.examples[0])
            return [*parts, Parts(PEER, owners, first, np.ones(len(owners)), aspect="usage")]

        return Scores(ids, values, explain)

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        return cosines(self.source.features(PEER, rows), self.source.features(PEER, columns))

    def describe(self, entities: Ids) -> list[Description]:
        found = [described(self.source, it, entities) for it in (SLOT, HEAD)]
        slots = found[0]
        labels = self.source.labels(SLOT, slots.features)
        telling = np.array([1 if _has_a_long_word(it) else VAGUE for it in labels])
        return [slots._replace(salience=slots.salience * telling[slots.rows.columns]), found[1]]


def _ballots(source: SourceFeatures, voters: Ids, voices: Vector) -> tuple[Ids, Vector]:
    """The terms that the voters vote for, by log(1 + likeness / doubt). Each is like itself."""
    peers = source.features(PEER, voters)
    weights = peers.records["weight"].astype(float)
    usual = np.maximum(_sums_of_the_best(weights, peers.lengths), 1) / USUAL_PEERS
    doubts = tuned(Parameters).smoothing * usual
    for_peers = voices.repeat(peers.lengths) * np.log1p(weights / doubts.repeat(peers.lengths))
    for_themselves = voices * np.log1p(1 / doubts)
    ids = np.concatenate([peers.records["id"], voters])
    return ids, np.concatenate([for_peers, for_themselves])


def _sums_of_the_best(weights: Vector, lengths: Ids) -> Vector:
    """For each list, the sum of its first `USUAL_PEERS` weights."""
    running = np.zeros(len(weights) + 1)
    weights.cumsum(out=running[1:])
    starts = lengths.cumsum() - lengths
    sums: Vector = running[starts + np.minimum(lengths, USUAL_PEERS)] - running[starts]
    return sums


def shared_features(
    source: SourceFeatures, voters: Ids, shares: Vector, candidates: Ids
) -> list[Parts]:
    """What each candidate has in common with the voters other than itself, feature by feature.

    All kinds are summed in one go, since each step costs more to start than to run.
    """
    kinds = [kind for kind in REASON_WEIGHTS if kind in source.kinds]
    if not kinds:
        return []
    share_of = dict(zip(voters.tolist(), shares.tolist(), strict=True))
    terms = list(dict.fromkeys(candidates.tolist()) | share_of)  # the candidates come first
    term_ids, term_shares = np.array(terms), np.array([share_of.get(it, 0.0) for it in terms])
    lists = [source.features(kind, term_ids) for kind in kinds]
    lengths = np.concatenate([it.lengths for it in lists])
    kind_places, owners = (
        it.repeat(lengths) for it in np.divmod(np.arange(len(lengths)), len(terms))
    )
    features = np.concatenate([it.records["id"] for it in lists]).astype(np.intp)
    weights = np.concatenate([it.records["weight"] for it in lists])

    own_votes = weights * term_shares[owners]
    groups = grouped(features * len(kinds) + kind_places)[1]
    votes = np.bincount(groups, own_votes)[groups]
    values = (votes - own_votes) * weights
    is_reason = (values > 0) & (owners < len(candidates))
    if (
        CO_LISTED in kinds
    ):  # "listed with elm" is no reason for elm, and the example's name is one too
        is_reason &= (features != term_ids[owners]) | (kind_places != kinds.index(CO_LISTED))
    kept = is_reason.nonzero()[0]
    owners, features, values = owners[kept], features[kept], values[kept]
    bounds = kind_places[kept].searchsorted(np.arange(len(kinds) + 1)).tolist()
    return [
        Parts(kind, owners[own], features[own], REASON_WEIGHTS[kind] * values[own], aspect="usage")
        for kind, own in zip(kinds, map(slice, bounds, bounds[1:]), strict=True)
    ]
