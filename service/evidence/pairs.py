"""Pairs as evidence: relatedness that was loaded as weighted edges, and not computed."""

from dataclasses import dataclass

import numpy as np

from suchlike.evidence.interface import RELATED, Evidence, Parts, Query, Scores, Wording
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import EDGE, NEIGHBOUR
from suchlike.index.reading import Index
from suchlike.scoring.incidence import looked_up, sum_by_id
from suchlike.scoring.taxonomy import Ids, Mask


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    return [Pairs(source)] if [it for it in source.kinds if it.relates] == [NEIGHBOUR] else []


@dataclass
class Pairs(Evidence):
    source: SourceFeatures
    aspects = ("pairs",)
    questions = (RELATED,)
    unit = "loaded weight"

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(NEIGHBOUR, entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        lengths, records = self.source.features(NEIGHBOUR, query.examples)
        ids, means = sum_by_id(records["id"], records["weight"].astype(float) / len(lengths))
        wording = Wording(self.source.name, EDGE.wording.format(self.source.name))

        def explain(candidates: Ids) -> list[Parts]:
            owners, values = np.arange(len(candidates)), looked_up(ids, means, candidates)
            return [
                Parts(EDGE, owners, candidates, values, lambda at: [wording] * len(at), "pairs")
            ]

        return Scores(ids, means, explain)
