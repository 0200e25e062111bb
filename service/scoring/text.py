"""Candidates from a text: the peers of the examples. `docs/terms.md` gives the method."""

import numpy as np

from suchlike.index.kinds import HEAD, LIST, MATE, NEAR, PEER, SLOT
from suchlike.scoring.incidence import grouped, totals
from suchlike.scoring.support import Contributions, FeatureSource, Support
from suchlike.scoring.taxonomy import Ids, Vector

# What a voter grants to a term that is not among its peers, as a share of its usual likeness,
# which is the mean over so many of its best.
DOUBT, USUAL_PEERS = 0.15, 20
SCALE = 0.04  # puts scores at about 0 to 1
VOTERS = 10  # the first answers, which vote too
SECOND_VOTE = 2.0  # what they weigh together, where the examples together weigh 1

# Reasons are above all what a candidate shares with the examples: this weighs the other voters.
VOTERS_IN_REASONS = 0.2
# How much a shared feature of each kind says, for one product of weights.
REASON_WEIGHTS = {LIST: 2.0, MATE: 1.0, SLOT: 2.0, NEAR: 0.5, HEAD: 0.3}


def text_support(source: FeatureSource, examples: Ids) -> Support:
    """A geometric mean over the voters, so a candidate like only one of them falls behind."""
    equal_voices = np.full(len(examples), 1 / len(examples))
    ids, votes = _summed(*_ballots(source, examples, equal_voices))
    of_others = votes.copy()
    of_others[ids.searchsorted(examples)] = 0
    best = _highest(of_others, VOTERS)
    # By its score, so that the names past the end of a small set have little say.
    voters, voices = ids[best], np.expm1(votes[best])
    voices /= voices.sum()
    more_ids, more_votes = _ballots(source, voters, SECOND_VOTE * voices)
    ids, votes = _summed(np.concatenate([ids, more_ids]), np.concatenate([votes, more_votes]))
    scores = SCALE * np.expm1(votes / (1 + SECOND_VOTE))

    def reasons(places: Ids) -> list[Contributions]:
        shares = np.append(equal_voices, VOTERS_IN_REASONS * voices)
        return shared_features(source, np.append(examples, voters), shares, ids[places])

    return Support(ids, scores, reasons)


def _highest(votes: Vector, limit: int) -> Ids:
    """The places of the highest votes above 0. Of equal ones, the earliest come first."""
    least = np.partition(votes, -limit)[-limit] if len(votes) > limit else 0
    (places,) = (votes >= least if least else votes).nonzero()
    return places[(-votes[places]).argsort(kind="stable")[:limit]]


def _ballots(source: FeatureSource, voters: Ids, voices: Vector) -> tuple[Ids, Vector]:
    """The terms that the voters vote for, by log(1 + likeness / doubt). Each is like itself."""
    peers = source.features(PEER, voters)
    weights = peers.records["weight"].astype(float)
    doubts = DOUBT / USUAL_PEERS * np.maximum(_sums_of_the_best(weights, peers.lengths), 1)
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


def _summed(ids: Ids, values: Vector) -> tuple[Ids, Vector]:
    """The distinct ids in order, and the sum of each one's values."""
    firsts, groups = grouped(ids)
    return ids[firsts], totals(groups, values, len(firsts))


def shared_features(
    source: FeatureSource, voters: Ids, shares: Vector, candidates: Ids
) -> list[Contributions]:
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
    if MATE in kinds:  # "listed with elm" is no reason for elm, and the example's name is one too
        is_reason &= (features != term_ids[owners]) | (kind_places != kinds.index(MATE))
    kept = is_reason.nonzero()[0]
    owners, features, values = owners[kept], features[kept], values[kept]
    bounds = kind_places[kept].searchsorted(np.arange(len(kinds) + 1)).tolist()
    return [
        Contributions(kind, owners[own], features[own], REASON_WEIGHTS[kind] * values[own])
        for kind, own in zip(kinds, map(slice, bounds, bounds[1:]), strict=True)
    ]
