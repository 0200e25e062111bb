"""Relatedness within each source of a graph."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import InvalidRequestError
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import APART, DOCUMENT, LINKED, MENTION, NEIGHBOUR, PEER, Kind
from suchlike.scoring import relatedness
from suchlike.scoring.measures import MEASURES, Measure
from suchlike.scoring.ordering import best
from suchlike.scoring.relatedness import Scores
from suchlike.scoring.taxonomy import Ids, Lists, Vector
from suchlike.scoring.text import shared_features

Wanted = Callable[[Ids], NDArray[np.bool_]]  # which of some entities may be in an answer


class Nearest(NamedTuple):
    """In rank order."""

    ids: list[int]
    scores: list[float]
    sources: list[str]


class Pair(NamedTuple):
    """Two entities' relatedness in a source, by feature. A loaded weight has no kinds."""

    source: SourceFeatures
    kinds: list[Kind]
    features: Ids
    parts: Vector

    @property
    def score(self) -> float:
        return float(self.parts.sum())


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
        return relatedness.added_up(each)

    def pair(self, one: int, other: int) -> Pair:
        if not self.kinds:
            ids, weights = self.stored(as_ids([one]))
            return Pair(self.source, [], ids[ids == other], weights[ids == other])
        parts: dict[tuple[Kind, int], float] = {}
        for kind in self.kinds:
            features, values = self.measure.parts(self.source, kind, as_ids([one, other]))
            for feature, value in zip(features.tolist(), values.tolist(), strict=True):
                key = kind, feature
                # "Both mention B" is only "A mentions B" again, which is A's page mentioning both.
                if kind == MENTION and feature in (one, other):
                    key = DOCUMENT, one + other - feature
                parts[key] = parts.get(key, 0) + value
        kinds, features = [kind for kind, _ in parts], as_ids(feature for _, feature in parts)
        return Pair(self.source, kinds, features, np.array(list(parts.values())))


class TermSpace(SourceSpace):
    """The terms of a text, which are related as far as they are used alike."""

    @property
    def kinds(self) -> list[Kind]:
        return [PEER]

    @property
    def has_stored_lists(self) -> bool:
        return False

    def scores(self, entities: Ids) -> Scores:
        return relatedness.mean_vector(self.source.features(PEER, entities))

    def pair(self, one: int, other: int) -> Pair:
        """The weight of the other among the peers of the one, or else the reverse."""
        peers = self.source.features(PEER, as_ids([one, other]))
        wanted = as_ids([other, one])[peers.owners]
        weight = peers.records["weight"][peers.records["id"] == wanted][:1].astype(float)
        shared = shared_features(self.source, as_ids([one]), np.ones(1), as_ids([other]))
        kinds = [own.kind for own in shared for _ in own.values]
        if not (len(weight) and kinds):
            return Pair(self.source, [PEER] * len(weight), as_ids([one] * len(weight)), weight)
        values = np.concatenate([own.values for own in shared]).astype(float)
        features = np.concatenate([own.features for own in shared])
        return Pair(self.source, kinds, features, values * weight / values.sum())


Covering = list[tuple[SourceSpace, Ids]]  # each space with the entities that it covers


def tiers(graph: Snapshot, entities: list[int], measure: str) -> Iterator[Covering]:
    """The spaces that cover some entities: pages and loaded pairs, then attributes, then terms.

    Their scores have different scales, so a tier answers only where those before it cannot.
    """
    if measure != "default" and not any(DOCUMENT in source.kinds for source in graph.sources):
        raise InvalidRequestError(
            f'The measure "{measure}" needs a corpus, and the graph "{graph.name}" has none.',
            parameter="measure",
        )
    default, sources = MEASURES["default"], graph.sources_of(entities)
    for has_lists in True, False:
        # What the default measure covers, a published one scores too, if only as 0.
        yield [
            (space, covered)
            for source, held in sources
            for space in [SourceSpace(source, MEASURES[measure])]
            if (NEIGHBOUR in source.kinds) == has_lists and (space.kinds or space.has_stored_lists)
            if len(covered := SourceSpace(source, default).covers(held))
        ]
    if measure == "default":
        of_terms = ((TermSpace(it, default), held) for it, held in sources if PEER in it.kinds)
        yield [(space, ids) for space, held in of_terms if len(ids := space.covers(held))]


def nearest(
    graph: Snapshot, entities: list[int], measure: str, limit: int, wanted: Wanted
) -> Nearest:
    """The entities with the highest mean relatedness to these, in any one source."""
    covering: Covering = []
    for tier in tiers(graph, entities, measure):
        if _covered(tier) > _covered(covering):
            covering = tier
        if _covered(covering) == len(entities):
            break

    apart = kept_apart(graph, entities)

    def allowed(ids: Ids) -> NDArray[np.bool_]:
        return wanted(ids) & ~np.isin(ids, [*entities, *apart])

    highest: dict[int, tuple[float, str]] = {}
    for space, held in covering:
        ids, scores = best_in(graph, space, held, limit, allowed)
        means = scores * len(held) / len(entities)
        for entity, score in zip(ids.tolist(), means.tolist(), strict=True):
            if score > highest.get(entity, (0,))[0]:
                highest[entity] = score, space.source.name
    ids, scores = as_ids(highest), np.array([score for score, _ in highest.values()])
    order = ids[best(graph, ids, scores, limit)].tolist()
    return Nearest(order, [highest[it][0] for it in order], [highest[it][1] for it in order])


def kept_apart(graph: Snapshot, entities: list[int]) -> list[int]:
    """What an edit has parted from some entities, in this graph or before a source's export."""
    apart = [other for entity in entities for other in graph.rules.kept_apart.get(entity, ())]
    for source in graph.sources:
        if APART in source.kinds:
            apart += source.features(APART, as_ids(entities)).records["id"].tolist()
    return apart


def _covered(covering: Covering) -> int:
    return len({entity for _, held in covering for entity in held.tolist()})


def best_in(graph: Snapshot, space: SourceSpace, held: Ids, limit: int, wanted: Wanted) -> Scores:
    def top(ids: Ids, scores: Vector, most: int) -> Scores:
        kept = wanted(ids)
        # Stored scores have single precision. Rounding the others alike keeps ties as ties.
        ids, scores = ids[kept], scores[kept].astype(np.float32).astype(float)
        order = best(graph, ids, scores, most)
        return ids[order], scores[order]

    is_stored = space.has_stored_lists and len(held) == 1
    if is_stored and not space.source.is_edited([NEIGHBOUR, *space.kinds], held):
        ids, scores = top(*space.stored(held), limit + 1)
        # Past the end of a stored list, or in a tie with its end, better ones may be missing.
        if len(ids) > limit and scores[-1] < scores[-2]:
            return ids[:limit], scores[:limit]
    return top(*space.scores(held), limit)


def closest_pair(graph: Snapshot, one: int, other: int, measure: str) -> Pair | None:
    """Two entities in the source where they are most related, or None if no source has both."""
    closest = None
    for tier in tiers(graph, [one, other], measure):
        pairs = (space.pair(one, other) for space, held in tier if len(held) == 2)
        closest = max(pairs, key=lambda pair: pair.score, default=closest)
        if closest and closest.score:
            break
    if closest and other in kept_apart(graph, [one]):
        return Pair(closest.source, [], as_ids([]), np.zeros(0))
    return closest


def linked_with(graph: Snapshot, entities: list[int]) -> Ids:
    """The pages that link to some entities, and what their own pages link to."""
    ids = [
        lists.records["id"]
        for source, held in graph.sources_of(entities)
        if LINKED in source.kinds
        for lists in linked_in(source, held)
    ]
    return np.concatenate([as_ids([]), *ids]).astype(np.intp)


def linked_in(source: SourceFeatures, entities: Ids) -> tuple[Lists, Lists]:
    return source.features(LINKED, entities), source.holders(LINKED, entities)
