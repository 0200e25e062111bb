"""What the set models need of a taxonomy, and what they give back."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from suchlike.index.lists import Ids as Ids
from suchlike.index.lists import Lists as Lists
from suchlike.index.lists import Records as Records

Vector = NDArray[np.float64]


class Taxonomy(Protocol):
    """The isA edges of a graph. Each call may cost one round trip to the database."""

    @property
    def total(self) -> float:
        """N, the sum of all counts."""

    @property
    def entity_count(self) -> int:
        """How many names have a concept."""

    def concepts(self, entities: Ids) -> Lists:
        """Each entity's concepts, as `index.records.CONCEPT`, most frequent first."""

    def members(self, concepts: Ids) -> Lists:
        """Each concept's members, as `index.records.MEMBER`, most frequent first."""

    def alphabetical(self, ids: Ids, limit: int) -> Ids:
        """The places of the `limit` ids whose names come first, in that order. It breaks ties."""


class Ranking(NamedTuple):
    """The best candidates in rank order, higher scores first."""

    ids: Ids
    scores: Vector
    # One entry for each concept of a ranked candidate that adds to its score.
    reason_ranks: Ids
    reason_concepts: Ids
    reason_shares: Vector  # a candidate's shares add up to 1

    def followed_by(self, more: "Ranking") -> "Ranking":
        more = more._replace(reason_ranks=more.reason_ranks + len(self.ids))
        return Ranking._make(map(np.concatenate, zip(self, more, strict=True)))


class Query(NamedTuple):
    """A request to complete a set."""

    examples: Ids
    negatives: Ids
    limit: int
    within: Ids | None = None  # rank only these
    k: int = 100
    smoothing: float = 0.5  # λ
    steps: int = 3  # T
    concept: int | None = None  # read the examples in this sense, and rank only its members

    @property
    def given(self) -> Ids:
        """The names that are never suggested."""
        return np.concatenate([self.examples, self.negatives])


Model = Callable[[Taxonomy, Query], Ranking]
