"""Relatedness within each source of a graph."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import InvalidRequestError
from suchlike.cypher.features import KINDS, Kind
from suchlike.cypher.format import NUMBER, NUMBERS_PER_ROW, PLACE, WEIGHTED
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.scoring import relatedness
from suchlike.scoring.relatedness import Scores
from suchlike.scoring.taxonomy import Ids, Lists, Vector

Wanted = Callable[[Ids], NDArray[np.bool_]]  # which of some positions may be in an answer

NO_FEATURE = -1


class Neighbours(NamedTuple):
    """In rank order."""

    positions: list[int]
    scores: list[float]
    sources: list[int]


@dataclass(frozen=True)
class SourceSpace:
    """One source under one measure. Entities are known here by their numbers in the source."""

    graph: Snapshot
    source: int
    measure: str

    @property
    def has_vectors(self) -> bool:
        return self.graph.live.sources[self.source].kind == "corpus"

    def positions(self, numbers: Ids) -> Ids:
        rows, which = np.unique(numbers // NUMBERS_PER_ROW, return_inverse=True)
        pages = self.graph.table(f"positions.{self.source}").lists(rows, NUMBER)
        at = which * NUMBERS_PER_ROW + numbers % NUMBERS_PER_ROW
        return np.asarray(pages.records["id"][at], np.intp)

    def stored(self, numbers: Ids) -> Scores:
        """The mean of the stored lists: all loaded edges, or a corpus entity's best."""
        return relatedness.mean_vector(self._lists("neighbours", numbers))

    def scores(self, numbers: Ids) -> Scores:
        """Every entity's mean relatedness to these."""
        if not self.has_vectors:
            return self.stored(numbers)
        vectors = self._lists(f"{self.measure}.vectors", numbers)
        postings = f"{self.measure}.postings"
        if self.measure != "wlm":
            features, weights = relatedness.mean_vector(vectors)
            return relatedness.dot_products(weights, self._lists(postings, features))
        each = [
            relatedness.wlm_scores(self._lists(postings, linking.astype(np.intp)), self._pages)
            for linking in np.split(vectors.records["id"], vectors.lengths.cumsum()[:-1])
        ]
        ids, scores = map(np.concatenate, zip(*each, strict=True))
        return relatedness.sum_by_id(ids, scores / len(numbers))

    def terms(self, one: int, other: int) -> Scores:
        """Two entities' relatedness, by feature. A loaded weight has no features."""
        if not self.has_vectors:
            ids, weights = self.stored(as_ids([one]))
            weight = weights[ids == other]
            return np.full(len(weight), NO_FEATURE), weight
        lengths, records = self._lists(f"{self.measure}.vectors", as_ids([one, other]))
        first, second = records[: lengths[0]], records[lengths[0] :]
        features, terms = relatedness.terms(self.measure, first, second, self._pages)
        # "Both mention B" is only "A mentions B" again, which is A's page mentioning both.
        for page, subject in (one, other), (other, one):
            features[features == subject * KINDS + Kind.MENTION] = page * KINDS + Kind.DOCUMENT
        return relatedness.sum_by_id(features, terms)

    @property
    def _pages(self) -> int:
        return self.graph.table("default.vectors", self.source).shape.rows

    def _lists(self, table: str, numbers: Ids) -> Lists:
        return self.graph.table(table, self.source).lists(numbers, WEIGHTED)


def spaces(graph: Snapshot, positions: list[int], measure: str) -> list[tuple[SourceSpace, Ids]]:
    """The sources that can relate some of these entities, each with their numbers in it."""
    if measure != "default" and all(source.kind != "corpus" for source in graph.live.sources):
        raise InvalidRequestError(
            f'The measure "{measure}" needs a corpus, and the graph "{graph.name}" has none.',
            parameter="measure",
        )
    numbers = defaultdict(list)
    for source, number in graph.table("places").lists(as_ids(positions), PLACE).records.tolist():
        numbers[source].append(number)
    found = [(SourceSpace(graph, source, measure), as_ids(numbers[source])) for source in numbers]
    return [pair for pair in found if measure == "default" or pair[0].has_vectors]


def nearest(
    graph: Snapshot, entities: list[int], measure: str, limit: int, wanted: Wanted
) -> Neighbours:
    """The entities with the highest mean relatedness to these, in any one source."""
    best: dict[int, tuple[float, int]] = {}
    for space, numbers in spaces(graph, entities, measure):
        positions = np.zeros(0, np.intp)
        if measure == "default" and len(numbers) == 1:
            positions, scores = _best(space, space.stored(numbers), limit + 1, wanted)
        # Past the end of a stored list, or in a tie with its end, better ones may be missing.
        if len(positions) <= limit or scores[-1] == scores[-2]:
            positions, scores = _best(space, space.scores(numbers), limit, wanted)
        scores = scores * len(numbers) / len(entities)
        for position, score in zip(positions.tolist(), scores.tolist(), strict=True):
            best[position] = max(best.get(position, (0, 0)), (score, -space.source))
    order = sorted(best, key=lambda position: (-best[position][0], position))[:limit]
    return Neighbours(order, [best[at][0] for at in order], [-best[at][1] for at in order])


def _best(space: SourceSpace, scored: Scores, limit: int, wanted: Wanted) -> Scores:
    positions = space.positions(scored[0])
    kept = wanted(positions)
    # Stored scores have single precision. Rounding the others alike keeps ties as ties.
    positions, scores = positions[kept], scored[1][kept].astype(np.float32).astype(float)
    order = np.lexsort((positions, -scores))[:limit]
    return positions[order], scores[order]


class Pair(NamedTuple):
    space: SourceSpace
    features: Ids
    terms: Vector

    @property
    def score(self) -> float:
        return float(self.terms.sum())


def closest_pair(graph: Snapshot, one: int, other: int, measure: str) -> Pair | None:
    """Two entities in the source where they are most related, or None if no source has both."""
    pairs = [
        Pair(space, *space.terms(*numbers.tolist()))
        for space, numbers in spaces(graph, [one, other], measure)
        if len(numbers) == 2
    ]
    return max(pairs, key=lambda pair: (pair.score, -pair.space.source), default=None)
