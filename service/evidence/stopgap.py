"""Attributes, words and links as plain sparse vectors."""

from suchlike.evidence.interface import (
    RELATED,
    SUGGEST,
    Description,
    Evidence,
    Parts,
    Query,
    Scores,
    described,
)
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import ATTRIBUTE, CATEGORY, DOCUMENT, MENTION, RESEMBLANCE, WORD, Kind
from suchlike.index.reading import Index
from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import Incidence, cosines
from suchlike.scoring.taxonomy import Ids, Mask, Matrix


def attributes_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    if ATTRIBUTE not in source.kinds:
        return []
    return [Vectors(source, ATTRIBUTE, "attributes", [SUGGEST, RELATED], "attributes")]


def vectors_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    aspects = {DOCUMENT: "links", MENTION: "links", RESEMBLANCE: "links", CATEGORY: "tags"}
    return [
        Vectors(source, kind, aspect, [RELATED], "cosine")
        for kind, aspect in (aspects | {WORD: "words"}).items()
        if kind in source.kinds
    ]


class Vectors(Evidence):
    source: SourceFeatures

    def __init__(
        self, source: SourceFeatures, kind: Kind, aspect: str, questions: list[str], unit: str
    ) -> None:
        self.source, self.kinds, self.aspects = source, [kind], [aspect]
        self.questions, self.unit = questions, unit

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(self.kinds[0], entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        kind, aspect = self.kinds[0], self.aspects[0]
        own = Incidence.of(self.source.features(kind, query.examples), "weight")
        mean = own.column_sums(own.counts * query.weights[own.rows]) / query.weights.sum()
        if query.question == SUGGEST:
            mean *= own.coverage**2
        found = Holders(kind, own.ids, self.source.holders(kind, own.ids))
        terms = found.by_feature(mean * query.weight_of(aspect)) * found.edges["weight"]

        def explain(candidates: Ids) -> list[Parts]:
            return [found.parts(found.ids.searchsorted(candidates), terms, aspect)]

        return Scores(found.ids, found.sums(terms), explain)

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        return cosines(*(self.source.features(self.kinds[0], it) for it in (rows, columns)))

    def describe(self, entities: Ids) -> list[Description]:
        return [described(self.source, self.kinds[0], entities)]

    def feedback(self, query: Query) -> float:
        return 0
