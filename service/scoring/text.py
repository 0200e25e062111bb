"""Candidates from a text: the peers of the examples. `docs/terms.md` gives the method."""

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
    ballots = _ballots(source, examples, np.full(len(examples), 1 / len(examples)))
    ids, votes = _summed(*ballots)
    votes[ids.searchsorted(examples)] = 0
    best = np.argsort(-votes, kind="stable")[:VOTERS]
    best = best[votes[best] > 0]
    # By its score, so that the names past the end of a small set have little say.
    voters, voices = ids[best], np.expm1(votes[best])
    voices /= voices.sum()
    second = _ballots(source, voters, SECOND_VOTE * voices)
    ids, votes = _summed(*map(np.concatenate, zip(ballots, second, strict=True)))
    scores = DOUBT * np.expm1(votes / (1 + SECOND_VOTE))

    def reasons(places: Ids) -> list[Contributions]:
        shares = np.append(np.full(len(examples), 1 / len(examples)), VOTERS_IN_REASONS * voices)
        return shared_features(source, np.append(examples, voters), shares, ids[places])

    return Support(ids, scores, reasons)


def _ballots(source: FeatureSource, voters: Ids, voices: Vector) -> tuple[Ids, Vector]:
    """The terms that the voters vote for, by log(1 + likeness / doubt). Each is like itself."""
    peers = source.features(PEER, voters)
    likeness = np.concatenate([peers.records["weight"], np.ones(len(voters))])
    voices = np.concatenate([voices.repeat(peers.lengths), voices])
    return np.concatenate([peers.records["id"], voters]), voices * np.log1p(likeness / DOUBT)


def _summed(ids: Ids, values: Vector) -> tuple[Ids, Vector]:
    """The distinct ids in order, and the sum of each one's values."""
    order = ids.argsort()
    ids = ids[order]
    is_first = np.ones(len(ids), bool)
    is_first[1:] = ids[1:] != ids[:-1]
    firsts = is_first.nonzero()[0]
    return ids[firsts], np.add.reduceat(values[order], firsts)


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
