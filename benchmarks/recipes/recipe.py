"""What the recipes share: their inputs, and turning scores into a ranked list."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from suchlike.core.names import name_key


class Counts(NamedTuple):
    """How often each entity (a row) has each feature (a column)."""

    names: Sequence[str]
    matrix: sparse.csr_array

    @classmethod
    def of(cls, triples: Iterable[tuple[str, str, float]]) -> "Counts":
        """Build it from (entity, feature, count). Repeated pairs add up."""
        entities, features, counts = zip(*triples, strict=True)
        names, rows = np.unique(np.array(entities, object), return_inverse=True)
        _, columns = np.unique(np.array(features, object), return_inverse=True)
        return cls(names, sparse.csr_array((np.array(counts, np.float32), (rows, columns))))


class Texts(NamedTuple):
    names: Sequence[str]
    texts: Sequence[str]


class Recipe:
    """Answers the scoreboard's questions from `scores`, which a subclass gives."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = np.array(list(map(name_key, names)), object)
        self.row_of = {name: row for row, name in enumerate(self.names)}

    def scores(self, examples: list[int]) -> np.ndarray:
        """Return a new array with every entity's score, given the rows of the examples."""
        raise NotImplementedError

    def rows(self, names: Iterable[str]) -> list[int]:
        return [self.row_of[key] for key in map(name_key, names) if key in self.row_of]

    def suggest(
        self, examples: list[str], limit: int, within: Collection[str] | None = None
    ) -> list[str]:
        if not (given := self.rows(examples)):
            return []
        allowed = np.full(len(self.names), within is None)
        allowed[self.rows(within or ())] = True
        allowed[given] = False
        (candidates,) = allowed.nonzero()
        return self.names[candidates[highest(self.scores(given)[candidates], limit)]].tolist()

    def related(self, name: str, limit: int, within: Collection[str] | None = None) -> list[str]:
        return self.suggest([name], limit, within)

    related_pages = related

    def relatedness(self, a: str, b: str) -> float:
        rows = self.rows([a, b])
        return float(self.scores(rows[:1])[rows[1]]) if len(rows) == 2 else 0.0


def highest(scores: np.ndarray, limit: int) -> np.ndarray:
    """Return the indices of the `limit` highest scores, the highest first."""
    best = (
        np.argpartition(-scores, limit)[:limit] if limit < len(scores) else np.arange(len(scores))
    )
    return best[np.argsort(-scores[best], kind="stable")]
