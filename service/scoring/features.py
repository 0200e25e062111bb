"""Features of any kind and source, and their order where they compete as reasons or as names."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from suchlike.core.names import name_key
from suchlike.index.kinds import Kind
from suchlike.scoring.ordering import best
from suchlike.scoring.support import FeatureSource, ScoredGraph
from suchlike.scoring.taxonomy import Ids, Vector


class Feature(NamedTuple):
    source: FeatureSource | None  # concepts belong to the whole graph
    kind: Kind
    id: int


class Group(Protocol):
    """Some features of one kind and source."""

    @property
    def source(self) -> FeatureSource | None: ...

    @property
    def kind(self) -> Kind: ...

    @property
    def features(self) -> Ids: ...


class Pool:
    """The features of several groups, end to end. Each is known by its place."""

    def __init__(self, graph: ScoredGraph, groups: Sequence[Group]) -> None:
        self._graph, self._groups = graph, groups
        self.features = np.concatenate([np.zeros(0, np.intp), *(it.features for it in groups)])
        self.group_of = np.arange(len(groups)).repeat([len(it.features) for it in groups])

    def by_group(self, places: Ids) -> list[tuple[int, list[int], Ids]]:
        """For each group that has some of `places`: its number, their indices, and its entries."""
        if len(self._groups) == 1:
            return [(0, list(range(len(places))), places)]
        groups = self.group_of[places]
        indices = ((group, (groups == group).nonzero()[0]) for group in set(groups.tolist()))
        starts = self.group_of.searchsorted
        return [(group, at.tolist(), places[at] - starts(group)) for group, at in indices]

    def labels(self, places: Ids) -> list[str]:
        labels = [""] * len(places)
        for number, indices, entries in self.by_group(places):
            group = self._groups[number]
            own = labels_of(self._graph, group.source, group.kind, group.features[entries])
            for index, label in zip(indices, own, strict=True):
                labels[index] = label
        return labels

    def alphabetical(self, ids: Ids, limit: int) -> Ids:
        if len(self._groups) == 1 and self._groups[0].kind.of_entities:
            return self._graph.alphabetical(self.features[ids], limit)
        keys = list(map(name_key, self.labels(ids)))
        return np.array(sorted(range(len(keys)), key=keys.__getitem__)[:limit], np.intp)


def labels_of(
    graph: ScoredGraph, source: FeatureSource | None, kind: Kind, features: Ids
) -> list[str]:
    return graph.names(features.tolist()) if source is None else source.labels(kind, features)


def strongest(
    graph: ScoredGraph, groups: Sequence[Group], scores: Sequence[Vector], limit: int
) -> list[tuple[int, Feature, float]]:
    """The features with the highest scores above 0, each with the place of its group."""
    pool, merged = Pool(graph, groups), np.concatenate([np.zeros(0), *scores])
    (places,) = (merged > 0).nonzero()
    top = places[best(pool, places, merged[places], limit)]
    columns = (pool.group_of[top].tolist(), pool.features[top].tolist(), merged[top].tolist())
    return [
        (group, Feature(groups[group].source, groups[group].kind, feature), score)
        for group, feature, score in zip(*columns, strict=True)
    ]
