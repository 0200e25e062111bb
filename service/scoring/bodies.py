"""The bodies of evidence in a graph: its taxonomy, and each source's text and attributes.

Every question about a set reads them through `Body`, so a new kind of evidence is one `Scorer`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from suchlike.index.kinds import ATTRIBUTE, HEAD, PEER, SLOT, Kind
from suchlike.scoring.ancestry import two_steps
from suchlike.scoring.attributes import attribute_support
from suchlike.scoring.concepts import concept_support
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.support import CONCEPT, FeatureSource, ScoredGraph, Support
from suchlike.scoring.taxonomy import Ids, Query, Vector
from suchlike.scoring.text import text_support


class Scorer(NamedTuple):
    """How one sort of features completes sets."""

    kind: Kind  # it knows an entity that has these, and two that share them are alike
    support: Callable[[FeatureSource, Ids], Support]
    weight: float  # of its say, where the taxonomy's is 1
    # The kinds whose labels can say what a set is, each with any test of whether a label does.
    describing: dict[Kind, Callable[[str], object] | None]


# Words of grammar are short, so "patients with _" names a set and "_ is" does not.
_has_a_long_word = re.compile(r"[^\W\d_]{5}").search


SCORERS = [
    Scorer(ATTRIBUTE, attribute_support, 1.0, {ATTRIBUTE: None}),
    Scorer(PEER, text_support, 1.0, {SLOT: _has_a_long_word, HEAD: None}),
]

# A text states few of the isA edges that hold, so it says little that a name is not among them.
EXTRACTED_WEIGHT = 0.25

# As a name for a set, a feature that is no concept counts as a concept of 600 members would.
NAMING = 0.2
VAGUE = 0.1  # the part of that which is left to a label that says little


class Description(NamedTuple):
    """Some entities' features of one kind that can be put into words."""

    source: FeatureSource | None
    kind: Kind
    rows: Incidence
    salience: Vector  # for each entry: how much the feature says of the entity, and of few others

    @property
    def features(self) -> Ids:
        return self.rows.ids


class Body(Protocol):
    @property
    def source(self) -> FeatureSource | None: ...

    @property
    def weight(self) -> float: ...

    def support(self, query: Query) -> tuple[Support, int] | None:
        """Its candidates and how many of the examples it knows, or nothing if it knows none."""

    def vectors(self, entities: Ids) -> Incidence:
        """A row for each entity, empty if it is unknown. Alike entities have alike rows."""

    def resemblances(self, entities: Ids) -> Incidence:
        """Such rows for a few entities, which may cost more and see a fainter likeness."""

    def descriptions(self, entities: Ids) -> list[Description]: ...

    def indirect_descriptions(self, entities: Ids) -> list[Description]:
        """What holds of the entities at one remove."""


def bodies_of(graph: ScoredGraph, entities: Ids) -> list[Body]:
    """Those that may know some of the entities."""
    return [
        ConceptBody(graph),
        *(
            FeatureBody(source, scorer)
            for source in graph.feature_sources(entities)
            for scorer in SCORERS
            if scorer.kind in source.kinds
        ),
    ]


class ConceptBody:
    source = None

    def __init__(self, graph: ScoredGraph) -> None:
        self.graph = graph
        self.weight = EXTRACTED_WEIGHT if graph.isa_is_extracted else 1.0
        self._walked: dict[bytes, Incidence] = {}

    def support(self, query: Query) -> tuple[Support, int] | None:
        lists = self.graph.concepts(query.examples)
        if not lists.lengths.all():
            (known,) = lists.lengths.nonzero()
            if not len(known):
                return None
            query = query._replace(examples=query.examples[known])
            lists = lists._replace(lengths=lists.lengths[known])
        return concept_support(self.graph, query, Incidence.of(lists)), len(query.examples)

    def vectors(self, entities: Ids) -> Incidence:
        rows = Incidence.of(self.graph.concepts(entities))
        rarity = np.log1p(self.graph.entity_count / rows.profile("member_count"))
        return rows._replace(counts=np.log1p(rows.counts) * rarity[rows.columns])

    def resemblances(self, entities: Ids) -> Incidence:
        """Roots of chances, so that a cosine is a Bhattacharyya coefficient."""
        rows = self._two_steps(entities)
        return rows._replace(counts=np.sqrt(rows.counts))

    def descriptions(self, entities: Ids) -> list[Description]:
        return [_described(Incidence.of(self.graph.concepts(entities)))]

    def indirect_descriptions(self, entities: Ids) -> list[Description]:
        return [_described(self._two_steps(entities))]

    def _two_steps(self, entities: Ids) -> Incidence:
        if (key := entities.tobytes()) not in self._walked:
            self._walked[key] = two_steps(self.graph, entities)
        return self._walked[key]


def _described(rows: Incidence) -> Description:
    narrowness = rows.profile("member_count") ** -0.25
    salience = np.sqrt(rows.row_shares(rows.counts)) * narrowness[rows.columns]
    return Description(None, CONCEPT, rows, salience)


@dataclass
class FeatureBody:
    source: FeatureSource
    scorer: Scorer

    @property
    def weight(self) -> float:
        return self.scorer.weight

    def support(self, query: Query) -> tuple[Support, int] | None:
        known = query.examples[self.source.features(self.scorer.kind, query.examples).lengths > 0]
        return (self.scorer.support(self.source, known), len(known)) if len(known) else None

    def vectors(self, entities: Ids) -> Incidence:
        return Incidence.of(self.source.features(self.scorer.kind, entities), "weight")

    def resemblances(self, entities: Ids) -> Incidence:
        """What several of the entities share counts for more than what two happen to."""
        rows = self.vectors(entities)
        return rows._replace(counts=np.sqrt(rows.counts * rows.coverage[rows.columns]))

    def descriptions(self, entities: Ids) -> list[Description]:
        kinds = [kind for kind in self.scorer.describing if kind in self.source.kinds]
        return [self._description(kind, entities) for kind in kinds]

    def indirect_descriptions(self, entities: Ids) -> list[Description]:
        return []

    def _description(self, kind: Kind, entities: Ids) -> Description:
        rows = Incidence.of(self.source.features(kind, entities), "weight")
        salience = NAMING * rows.unit_rows
        if is_telling := self.scorer.describing[kind]:
            labels = self.source.labels(kind, rows.ids)
            salience *= np.array([1 if is_telling(it) else VAGUE for it in labels])[rows.columns]
        return Description(self.source, kind, rows, salience)
