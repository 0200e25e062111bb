"""Relatedness within each source of a graph."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import InvalidRequestError
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import DOCUMENT, MENTION, NEIGHBOUR, Kind
from suchlike.scoring import relatedness
from suchlike.scoring.measures import MEASURES, Measure
from suchlike.scoring.ordering import best
from suchlike.scoring.relatedness import Scores
from suchlike.scoring.taxonomy import Ids, Vector

Wanted = Callable[[Ids], NDArray[np.bool_]]  # which of some entities may be in an answer


class Neighbours(NamedTuple):
    """In rank order."""

    positions: list[int]
    scores: list[float]
    sources: list[str]


class Pair(NamedTuple):
    """Two entities' relatedness in a source, by feature. A loaded weight has no kinds."""

    source: SourceFeatures
    kinds: list[Kind]
    features: Ids
    terms: Vector

    @property
    def score(self) -> float:
        return float(self.terms.sum())


@dataclass(frozen=True)
class SourceSpace:
    """One source under one measure."""

    source: SourceFeatures
    measure: Measure

    @property
    def kinds(self) -> list[Kind]:
        return [kind for kind in self.measure.kinds if kind in self.source.kinds]

    @property
    def has_stored_lists(self) -> bool:
        return self.measure.has_stored_lists and NEIGHBOUR in self.source.kinds

    def covers(self, entities: Ids) -> Ids:
        """Those of some entities that it can relate."""
        kinds = [*self.kinds, NEIGHBOUR] if self.has_stored_lists else self.kinds
        covered = np.zeros(len(entities), bool)
        for kind in kinds:
            if not covered.all():
                covered |= self.source.features(kind, entities).lengths > 0
        return entities[covered]

    def stored(self, entities: Ids) -> Scores:
        """The mean of the stored lists: all loaded edges, or a corpus entity's best."""
        return relatedness.mean_vector(self.source.features(NEIGHBOUR, entities))

    def scores(self, entities: Ids) -> Scores:
        """Every entity's mean relatedness to these."""
        if not self.kinds:
            return self.stored(entities)
        each = [self.measure.scores(self.source, kind, entities) for kind in self.kinds]
        return relatedness.sum_by_id(*map(np.concatenate, zip(*each, strict=True)))

    def pair(self, one: int, other: int) -> Pair:
        if not self.kinds:
            ids, weights = self.stored(as_ids([one]))
            return Pair(self.source, [], ids[ids == other], weights[ids == other])
        terms: dict[tuple[Kind, int], float] = {}
        for kind in self.kinds:
            features, values = self.measure.terms(self.source, kind, as_ids([one, other]))
            for feature, value in zip(features.tolist(), values.tolist(), strict=True):
                key = kind, feature
                # "Both mention B" is only "A mentions B" again, which is A's page mentioning both.
                if kind == MENTION and feature in (one, other):
                    key = DOCUMENT, one + other - feature
                terms[key] = terms.get(key, 0) + value
        kinds, features = [kind for kind, _ in terms], as_ids(feature for _, feature in terms)
        return Pair(self.source, kinds, features, np.array(list(terms.values())))


def spaces(graph: Snapshot, entities: list[int], name: str) -> list[tuple[SourceSpace, Ids]]:
    """The sources that may relate some of these entities, each with those that it has."""
    measure = MEASURES[name]
    if name != "default" and not any(DOCUMENT in source.kinds for source in graph.sources):
        raise InvalidRequestError(
            f'The measure "{name}" needs a corpus, and the graph "{graph.name}" has none.',
            parameter="measure",
        )
    found = []
    for source, held in graph.sources_of(entities):
        # What the default measure covers, a published one scores too, if only as 0.
        covered = SourceSpace(source, MEASURES["default"]).covers(held)
        space = SourceSpace(source, measure)
        if len(covered) and (space.kinds or space.has_stored_lists):
            found.append((space, covered))
    return found


def nearest(
    graph: Snapshot, entities: list[int], measure: str, limit: int, wanted: Wanted
) -> Neighbours:
    """The entities with the highest mean relatedness to these, in any one source."""
    apart = [other for entity in entities for other in graph.rules.kept_apart.get(entity, ())]

    def top(ids: Ids, scores: Vector, most: int) -> Scores:
        kept = wanted(ids) & ~np.isin(ids, apart) if apart else wanted(ids)
        # Stored scores have single precision. Rounding the others alike keeps ties as ties.
        ids, scores = ids[kept], scores[kept].astype(np.float32).astype(float)
        order = best(graph, ids, scores, most)
        return ids[order], scores[order]

    highest: dict[int, tuple[float, str]] = {}
    for space, held in spaces(graph, entities, measure):
        ids, scores = as_ids([]), np.zeros(0)
        is_current = not space.source.is_edited([NEIGHBOUR, *space.kinds], held)
        if space.has_stored_lists and len(held) == 1 and is_current:
            ids, scores = top(*space.stored(held), limit + 1)
        # Past the end of a stored list, or in a tie with its end, better ones may be missing.
        if len(ids) <= limit or scores[-1] == scores[-2]:
            ids, scores = top(*space.scores(held), limit)
        for entity, score in zip(
            ids.tolist(), (scores * len(held) / len(entities)).tolist(), strict=True
        ):
            if score > highest.get(entity, (0,))[0]:
                highest[entity] = score, space.source.name
    ids = as_ids(highest)
    order = ids[
        best(graph, ids, np.array([score for score, _ in highest.values()]), limit)
    ].tolist()
    return Neighbours(order, [highest[it][0] for it in order], [highest[it][1] for it in order])


def closest_pair(graph: Snapshot, one: int, other: int, measure: str) -> Pair | None:
    """Two entities in the source where they are most related, or None if no source has both."""
    pairs = [
        space.pair(one, other)
        for space, held in spaces(graph, [one, other], measure)
        if len(held) == 2
    ]
    closest = max(pairs, key=lambda pair: pair.score, default=None)
    if closest and other in graph.rules.kept_apart.get(one, ()):
        return Pair(closest.source, [], as_ids([]), np.zeros(0))
    return closest
