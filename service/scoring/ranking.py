"""What a model gives back."""

from typing import NamedTuple

import numpy as np

from suchlike.index.kinds import Kind
from suchlike.scoring.ordering import never_rising
from suchlike.scoring.support import FeatureSource
from suchlike.scoring.taxonomy import Ids, Vector


class Reasons(NamedTuple):
    """The features of one kind and source that add to the scores of ranked candidates."""

    source: FeatureSource | None  # concepts belong to the whole graph
    kind: Kind
    ranks: Ids
    features: Ids
    shares: Vector  # a candidate's shares add up to 1, over all the reasons of a ranking


class Ranking(NamedTuple):
    """The best candidates in rank order, higher scores first."""

    ids: Ids
    scores: Vector
    reasons: list[Reasons]
    confidences: Vector | None = None  # only the default model has its own

    def followed_by(self, more: "Ranking") -> "Ranking":
        """This ranking, and then candidates in which there is no confidence."""
        later = [it._replace(ranks=it.ranks + len(self.ids)) for it in more.reasons]
        return Ranking(
            np.concatenate([self.ids, more.ids]),
            np.concatenate([self.scores, more.scores]),
            self.reasons + later,
            None if self.confidences is None else np.pad(self.confidences, (0, len(more.ids))),
        )


def ranking_of(ids: Ids, scores: Vector, reasons: list[Reasons]) -> Ranking:
    """A ranking without the reasons that add nothing."""
    return Ranking(ids, never_rising(scores), [_without_nothings(it) for it in reasons])


def shares(ranks: Ids, terms: Vector) -> Vector:
    """Each term's part of its rank's positive terms, or equal parts where none is positive.

    >>> shares(np.array([0, 0, 0, 1, 1]), np.array([3.0, 1.0, -2.0, 0.0, 0.0]))
    array([0.75, 0.25, 0.  , 0.5 , 0.5 ])
    """
    if not (terms > 0).all():
        terms = np.maximum(terms, 0)
        terms[np.bincount(ranks, terms)[ranks] == 0] = 1
    return terms / np.bincount(ranks, terms)[ranks]


def _without_nothings(reasons: Reasons) -> Reasons:
    if reasons.shares.all():
        return reasons
    source, kind, ranks, features, parts = reasons
    return Reasons(source, kind, ranks[parts > 0], features[parts > 0], parts[parts > 0])
