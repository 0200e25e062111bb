"""What the set models need of a taxonomy, and what they are asked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from suchlike.index.lists import Ids as Ids
from suchlike.index.lists import Lists as Lists
from suchlike.index.lists import Records as Records

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Mask = NDArray[np.bool_]
Wanted = Callable[[Ids], Mask]  # tells which of some entities may be in an answer

# `suggest` asks for more of the same kind, and `related` for what goes with it.
SUGGEST, RELATED = "suggest", "related"


def all_of(*tests: Wanted | None) -> Wanted | None:
    """Join tests into one that wants what they all want. None wants everything."""
    given = [test for test in tests if test]
    if len(given) < 2:
        return given[0] if given else None
    return lambda ids: np.logical_and.reduce([test(ids) for test in given])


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
    """A request to rank entities by their likeness to some examples."""

    examples: Ids
    negatives: Ids = np.zeros(0, np.intp)
    limit: int = 10
    question: str = SUGGEST
    text: str | None = None  # one more example, which was never loaded
    aspect_weights: Mapping[str, float] = {}
    other_aspects: float = 1.0  # the weight of an aspect that `aspect_weights` does not name
    wanted: Wanted | None = None
    # Ascending. Only these need a score, so dense evidence can skip the rest.
    among: Ids | None = None
    concept: int | None = None  # read the examples in this sense, and rank only its members
    guide: int | None = None  # or in the sense of this name, which votes with them
    explained: bool = True  # whether anyone will read the reasons
    k: int = 100  # these three belong to the published models
    smoothing: float = 0.5  # λ
    steps: int = 3  # T

    @property
    def given(self) -> Ids:
        """The examples and negatives, which are never in an answer."""
        if not len(self.negatives):
            return self.examples
        return np.concatenate([self.examples, self.negatives])

    @property
    def size(self) -> int:
        """The number of examples, counting the text."""
        return len(self.examples) + bool(self.text)

    def weight_of(self, aspect: str) -> float:
        """Return 1 by default, and 0 for an aspect that is ignored."""
        return self.aspect_weights.get(aspect, self.other_aspects)
