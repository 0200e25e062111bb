"""Candidates from a text: the peers of the examples. `docs/terms.md` gives the method."""

from functools import partial

import numpy as np

from suchlike.index.kinds import HEAD, LIST, MATE, NEAR, PEER, SLOT, Kind
from suchlike.scoring.support import Contributions, FeatureSource, Support
from suchlike.scoring.taxonomy import Ids, Vector

DOUBT = 0.04  # the weight that a voter grants to a term that is not among its peers
VOTERS = 10  # the first answers, which vote too
SECOND_VOTE = 2.0  # what they weigh together, where the examples together weigh 1

# Reasons are above all what a candidate shares with the examples: this weighs the other voters.
VOTERS_IN_REASONS = 0.2
# How much a shared feature of each kind says, for one product of weights.
REASON_WEIGHTS = {LIST: 2.0, MATE: 1.0, SLOT: 2.0, NEAR: 0.5, HEAD: 0.3}


def text_support(source: FeatureSource, examples: Ids) -> Support:
    """A geometric mean over the voters, so a candidate like only one of them falls behind."""
    ballots = _ballots(source, examples, 1 / len(examples))
    ids, votes = _summed(*ballots)
    votes[ids.searchsorted(examples)] = 0
    best = np.argsort(-votes, kind="stable")[:VOTERS]
    voters = ids[best[votes[best] > 0]]
    second = _ballots(source, voters, SECOND_VOTE / VOTERS)
    ids, votes = _summed(*map(np.concatenate, zip(ballots, second, strict=True)))
    scores = DOUBT * np.expm1(votes / (1 + len(voters) * SECOND_VOTE / VOTERS))
    return Support(ids, scores, partial(_reasons, source, examples, voters, ids))


def _ballots(source: FeatureSource, voters: Ids, weight: float) -> tuple[Ids, Vector]:
    """The terms that the voters vote for, and log(1 + likeness / doubt). Each is like itself."""
    peers = source.features(PEER, voters).records
    likeness = np.concatenate([peers["weight"], np.ones(len(voters))])
    return np.concatenate([peers["id"], voters]), weight * np.log1p(likeness / DOUBT)


def _summed(ids: Ids, values: Vector) -> tuple[Ids, Vector]:
    """The distinct ids in order, and the sum of each one's values."""
    order = ids.argsort()
    ids = ids[order]
    is_first = np.ones(len(ids), bool)
    is_first[1:] = ids[1:] != ids[:-1]
    firsts = is_first.nonzero()[0]
    return ids[firsts], np.add.reduceat(values[order], firsts)


def _reasons(
    source: FeatureSource, examples: Ids, voters: Ids, ids: Ids, places: Ids
) -> list[Contributions]:
    shares = np.full(len(examples) + len(voters), VOTERS_IN_REASONS / VOTERS)
    shares[: len(examples)] = 1 / len(examples)
    return shared_features(source, np.concatenate([examples, voters]), shares, ids[places])


def shared_features(
    source: FeatureSource, voters: Ids, shares: Vector, candidates: Ids
) -> list[Contributions]:
    """What each candidate has in common with the voters other than itself, feature by feature."""
    as_voter = (candidates[:, None] == voters) @ shares
    return [
        _shared(
            source,
            kind,
            voters,
            REASON_WEIGHTS[kind] * shares,
            candidates,
            REASON_WEIGHTS[kind] * as_voter,
        )
        for kind in REASON_WEIGHTS
        if kind in source.kinds
    ]


def _shared(
    source: FeatureSource,
    kind: Kind,
    voters: Ids,
    shares: Vector,
    candidates: Ids,
    as_voter: Vector,
) -> Contributions:
    theirs, own = source.features(kind, voters), source.features(kind, candidates)
    features, votes = _summed(
        theirs.records["id"], theirs.records["weight"] * shares.repeat(theirs.lengths)
    )
    owners, ids, weights = own.owners, own.records["id"], own.records["weight"]
    if not len(features):
        return Contributions(kind, owners[:0], owners[:0], votes)
    places = features.searchsorted(ids)
    is_shared = features.take(places, mode="clip") == ids
    if kind is MATE:  # "listed with elm" is no reason for elm, and the example's name is one too
        is_shared &= ids != candidates[owners]
    others_votes = votes.take(places, mode="clip") - as_voter[owners] * weights
    kept = (is_shared & (others_votes > 1e-9)).nonzero()[0]
    values = others_votes[kept] * weights[kept]
    return Contributions(kind, owners[kept], ids[kept].astype(np.intp), values)
