"""What words and links have in common: a score is a dot product of stored sparse vectors."""

from typing import NamedTuple

import numpy as np

from suchlike.evidence.interface import RELATED, Parts, Query, Scores
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import SHARED_NEIGHBOURS, Kind
from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import looked_up, sum_by_id
from suchlike.scoring.taxonomy import Ids, Mask, Vector


class Entries(NamedTuple):
    """The sparse vectors of several examples, end to end."""

    features: Ids
    weights: Vector
    example_weights: Vector  # for each entry, the weight of the example that has it

    def joined(self, more: "Entries") -> "Entries":
        return Entries(
            np.append(self.features, more.features),
            np.append(self.weights, more.weights),
            np.append(self.example_weights, more.example_weights),
        )

    def sums(self) -> tuple[Ids, Vector]:
        """Return the weighted sum of the vectors: its features, ascending, and their weights."""
        return sum_by_id(self.features, self.weights * self.example_weights)


def entries_of(
    source: SourceFeatures, kind: Kind, examples: Ids, weights: Vector | None = None
) -> Entries:
    """Return the stored vectors of one kind for `examples`, which weigh 1 unless `weights` says."""
    lengths, records = source.features(kind, examples)
    features = records["id"].astype(np.intp)
    weights = np.ones(len(examples)) if weights is None else weights
    return Entries(features, records["weight"].astype(float), weights.repeat(lengths))


def dot_products(
    source: SourceFeatures, holders: Holders, vector: Vector, query: Query, aspect: str
) -> Scores:
    """Score the holders of the features of `vector`, which has a weight for each feature."""
    terms = holders.by_feature(vector * query.weight_of(aspect)) * holders.edges["weight"]
    if query.question == RELATED and len(query.examples) == 1 and not query.text:
        terms *= _factors(source, query.examples, holders.ids)[holders.groups]
    if "language" in source.detail_names and len(query.examples):
        terms *= same_language(source, query.examples, holders.ids)[holders.groups]

    def explain(candidates: Ids) -> list[Parts]:
        return [holders.parts(holders.ids.searchsorted(candidates), terms, aspect)]

    return Scores(holders.ids, holders.sums(terms), explain)


def same_language(source: SourceFeatures, examples: Ids, candidates: Ids) -> Mask:
    """Return which candidates are in the language of an example. Only translations store one."""
    wanted = source.details("language", examples.tolist())
    return np.isin(source.details("language", candidates.tolist()), wanted)


def _factors(source: SourceFeatures, page: Ids, candidates: Ids) -> Vector:
    """Return the factor by which shared neighbours raise each candidate's score with a page."""
    records = source.features(SHARED_NEIGHBOURS, page).records
    return 1 + looked_up(*sum_by_id(records["id"], records["weight"] - 1), candidates)
