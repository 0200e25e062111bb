"""What the set models need of a taxonomy, and what they are asked."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from suchlike.index.lists import Ids as Ids
from suchlike.index.lists import Lists as Lists
from suchlike.index.lists import Records as Records

Vector = NDArray[np.float64]


class Named(Protocol):
    def alphabetical(self, ids: Ids, limit: int) -> Ids:
        """The places of the `limit` ids whose names come first, in that order. It breaks ties."""


class Taxonomy(Named, Protocol):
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
    guide: int | None = None  # or in the sense of this name, which votes with them
    explained: bool = True  # whether anyone will read the reasons

    @property
    def given(self) -> Ids:
        """The names that are never suggested."""
        if not len(self.negatives):
            return self.examples
        return np.concatenate([self.examples, self.negatives])
