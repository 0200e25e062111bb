"""Join the scores of several bodies of evidence, and split the result into shares by feature."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from suchlike.scoring.candidates import places_of
from suchlike.scoring.incidence import grouped, totals
from suchlike.scoring.ranking import Reasons, shares
from suchlike.scoring.support import FeatureSource, Support
from suchlike.scoring.taxonomy import Ids, Vector

LEADERS = 10  # a body's scores are measured against the mean of its best
FLOOR = 0.05  # what a body grants, on that scale, to a candidate that it does not know


class Say(NamedTuple):
    """What one body of evidence says, and how much that counts."""

    source: FeatureSource | None
    support: Support
    weight: float


def joined(says: list[Say], given: Ids) -> tuple[Ids, Vector]:
    """All the candidates, ascending, and the weighted geometric mean of their scaled scores."""
    if not says:
        return np.zeros(0, np.intp), np.zeros(0)
    if len(says) == 1:
        return says[0].support.ids, says[0].support.scores
    ids = np.concatenate([say.support.ids for say in says])
    first, groups = grouped(ids)
    gains = totals(groups, np.concatenate([_gains(say, given) for say in says]), len(first))
    return ids[first], FLOOR * np.expm1(gains / sum(say.weight for say in says))


def reasons_of(says: list[Say], given: Ids, ranked: Ids) -> list[Reasons]:
    """The shares of the ranked candidates' features. A body has the share that its gain has."""
    reasons, gains = [], []
    for say in says:
        ids = say.support.ids
        (ranks,) = (ids.take(ids.searchsorted(ranked), mode="clip") == ranked).nonzero()
        places = ids.searchsorted(ranked[ranks])
        contributions = say.support.reasons(places) if len(places) else []
        if len(says) == len(contributions) == 1:
            kind, owners, features, values = contributions[0]
            return [Reasons(say.source, kind, owners, features, shares(owners, values))]
        whole = sum(totals(it.owners, it.values, len(places)) for it in contributions)
        gain = _gains(say, given)[places] if len(says) > 1 else 1
        scale = gain / np.where(whole > 0, whole, 1)
        for kind, owners, features, values in contributions:
            reasons.append((say.source, kind, ranks[owners], features))
            gains.append(values * scale[owners])
    if not reasons:
        return []
    parts = shares(np.concatenate([ranks for _, _, ranks, _ in reasons]), np.concatenate(gains))
    spans = pairwise(accumulate(map(len, gains), initial=0))
    return [Reasons(*it, parts[start:end]) for it, (start, end) in zip(reasons, spans, strict=True)]


def _gains(say: Say, given: Ids) -> Vector:
    """How far a body lifts the log of each of its candidates' scores above the floor."""
    ids, scores = say.support.ids, say.support.scores
    others = np.delete(scores, places_of(given, ids))
    leaders = np.partition(others, -LEADERS)[-LEADERS:] if len(others) > LEADERS else others
    usual = leaders.mean() if len(leaders) else scores.max()
    gains: Vector = say.weight * np.log1p(scores / (FLOOR * usual))
    return gains
