"""What a model gives back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from suchlike.index.kinds import Kind
from suchlike.scoring.ordering import never_rising
from suchlike.scoring.support import FeatureSource
from suchlike.scoring.taxonomy import Ids, Vector


class Wording(NamedTuple):
    """A reason in words, where a feature's stored label would not say enough."""

    name: str  # "price"
    wording: str  # "price: 212,000, near 195,000 to 230,000"
    sentence: str | None = None
    aspect: str | None = None  # where it is not that of its `Parts`


class Parts(NamedTuple):
    """What the features of one kind add to the scores of some candidates: an entry for each."""

    kind: Kind
    owners: Ids  # the index of each entry's candidate, among those that are explained
    features: Ids
    values: Vector  # a candidate's values, over all its parts, are in proportion to its score
    words: Callable[[Ids], list[Wording]] | None = None  # given the indices of some entries
    aspect: str | None = None
    source: FeatureSource | None = None  # the ranker fills it in; concepts have none


class Ranking(NamedTuple):
    """The best candidates in rank order, higher scores first."""

    ids: Ids
    scores: Vector
    reasons: list[Parts]
    confidences: Vector | None = None  # only the default model has its own

    def followed_by(self, more: "Ranking") -> "Ranking":
        """This ranking, and then candidates in which there is no confidence."""
        later = [it._replace(owners=it.owners + len(self.ids)) for it in more.reasons]
        return Ranking(
            np.concatenate([self.ids, more.ids]),
            np.concatenate([self.scores, more.scores]),
            self.reasons + later,
            None if self.confidences is None else np.pad(self.confidences, (0, len(more.ids))),
        )


def ranking_of(ids: Ids, scores: Vector, reasons: list[Parts]) -> Ranking:
    return Ranking(ids, never_rising(scores), reasons)


def shares(ranks: Ids, terms: Vector) -> Vector:
    """Each term's part of its rank's positive terms, or equal parts where none is positive.

    >>> shares(np.array([0, 0, 0, 1, 1]), np.array([3.0, 1.0, -2.0, 0.0, 0.0]))
    array([0.75, 0.25, 0.  , 0.5 , 0.5 ])
    """
    if not (terms > 0).all():
        terms = np.maximum(terms, 0)
        terms[np.bincount(ranks, terms)[ranks] == 0] = 1
    return terms / np.bincount(ranks, terms)[ranks]
