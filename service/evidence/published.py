"""The published measures of relatedness, each of which reads only what its paper says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from suchlike.evidence.interface import RELATED, Evidence, Parts, Query, Scores
from suchlike.evidence.table import evidence_of
from suchlike.index.features import SourceFeatures
from suchlike.index.reading import Index
from suchlike.scoring.measures import MEASURES, Measure
from suchlike.scoring.taxonomy import Ids, Mask


def published_evidence(graph: Index, query: Query, name: str) -> list[Evidence]:
    """Return the measure in each corpus that may know the examples."""
    measure = MEASURES[name]
    return [
        Published(source, measure, [it for it in evidence_of(graph, source) if it.kinds])
        for source in graph.feature_sources(query.examples)
        if measure.kinds[0] in source.kinds
    ]


@dataclass
class Published(Evidence):
    source: SourceFeatures
    measure: Measure
    default: Sequence[Evidence]  # what this knows, the measure scores too, if only as 0
    aspects = ("links",)
    questions = (RELATED,)
    unit = "published"

    def knows(self, entities: Ids) -> Mask:
        known: Mask = self.source.features(self.measure.kinds[0], entities).lengths > 0
        for evidence in self.default:
            if not known.all():
                known |= evidence.knows(entities)
        return known

    def scores(self, query: Query) -> Scores:
        (kind,) = self.measure.kinds

        def explain(candidates: Ids) -> list[Parts]:
            return [
                Parts(kind, np.full(len(values), owner), features, values, aspect="links")
                for owner, candidate in enumerate(candidates)
                for example in query.examples
                for features, values in [
                    self.measure.parts(self.source, kind, np.array([example, candidate]))
                ]
            ]

        return Scores(*self.measure.scores(self.source, kind, query.examples), explain)
