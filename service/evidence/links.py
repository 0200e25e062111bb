"""Links and tags as evidence: pages go together if they are mentioned together, or share a tag."""

from dataclasses import dataclass

from suchlike.evidence.interface import RELATED, Evidence, Query, Scores
from suchlike.evidence.vectors import dot_products, entries_of
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import CATEGORY, DOCUMENT, MENTION, RESEMBLANCE, Kind
from suchlike.index.reading import Index
from suchlike.scoring.candidates import Holders
from suchlike.scoring.taxonomy import Ids, Mask

ASPECTS = {DOCUMENT: "links", MENTION: "links", RESEMBLANCE: "links", CATEGORY: "tags"}


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    return [Links(source, kind) for kind in ASPECTS if kind in source.kinds]


@dataclass
class Links(Evidence):
    """One kind of feature in the vectors of a corpus."""

    source: SourceFeatures
    kind: Kind
    questions = (RELATED,)
    unit = "cosine"

    def __post_init__(self) -> None:
        self.kinds, self.aspects = [self.kind], [ASPECTS[self.kind]]

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(self.kind, entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        features, sums = entries_of(self.source, self.kind, query.examples).sums()
        holders = Holders(self.kind, features, self.source.holders(self.kind, features))
        mean = sums / len(query.examples)
        return dot_products(self.source, holders, mean, query, ASPECTS[self.kind])
