"""The entities that have some features, and the edges that make them so."""

import numpy as np

from suchlike.index.kinds import CONCEPT, Kind
from suchlike.scoring.incidence import grouped, totals
from suchlike.scoring.ordering import best
from suchlike.scoring.ranking import Parts, Ranking, ranking_of
from suchlike.scoring.taxonomy import Ids, Lists, Query, Records, Taxonomy, Vector


def places_of(wanted: Ids, ascending: Ids) -> Ids:
    """Return the index of each `wanted` id in `ascending`, skipping absent ids.

    >>> places_of(np.array([9, 4, 2]), np.array([2, 3, 9]))
    array([2, 0])
    """
    places = ascending.searchsorted(wanted)
    return places.compress(places != ascending.searchsorted(wanted, "right"))


def allowed_places(taxonomy: Taxonomy, query: Query, ascending: Ids) -> Ids:
    """The places of the candidates that the query may return."""
    keep = np.full(len(ascending), True) if query.wanted is None else query.wanted(ascending)
    if query.concept is not None:
        keep &= np.isin(ascending, taxonomy.members(np.array([query.concept])).records["id"])
    keep[places_of(query.given, ascending)] = False
    return keep.nonzero()[0]


class Holders:
    """The entities that have any of some features of one kind."""

    def __init__(self, kind: Kind, features: Ids, lists: Lists) -> None:
        self.kind = kind
        self.features = features
        self.lengths, self.edges = lists
        self._ends = self.lengths.cumsum()
        holders = self.edges["id"].copy()  # a field of records is slow to read twice
        self._one_edge_each, self.groups = grouped(holders)  # each edge's place in `ids`
        self.ids = holders.take(self._one_edge_each).astype(np.intp)

    def by_feature(self, values: Vector) -> Vector:
        """For each edge, the value of its feature."""
        return values.repeat(self.lengths)

    def sums(self, terms: Vector) -> Vector:
        """For each candidate, the sum of its edges' terms."""
        return totals(self.groups, terms, len(self.ids))

    def feature_sums(self, terms: Vector) -> Vector:
        """For each feature, the sum of its edges' terms."""
        starts = self._ends - self.lengths
        if np.count_nonzero(self.lengths) == len(starts):
            return np.add.reduceat(terms, starts)
        return totals(np.arange(len(starts)).repeat(self.lengths), terms, len(starts))

    def parts(self, places: Ids, terms: Vector, aspect: str | None = None) -> Parts:
        """The terms of the candidates at some places."""
        owners = np.full(len(self.ids), -1)
        owners[places] = np.arange(len(places))
        owners = owners.take(self.groups)
        (edges,) = (owners >= 0).nonzero()
        features = self.features[self._ends.searchsorted(edges, "right")]
        return Parts(self.kind, owners[edges], features, terms[edges], aspect=aspect)


class Candidates(Holders):
    """The members of some concepts."""

    def __init__(self, taxonomy: Taxonomy, concepts: Ids) -> None:
        super().__init__(CONCEPT, concepts, taxonomy.members(concepts))
        self.taxonomy = taxonomy

    def counts(self) -> Vector:
        """n(e,c) for each edge."""
        return self.edges["count"].astype(float)

    def profile(self, field: str) -> Vector:
        """One field of the records, for each candidate."""
        return self.edges[field][self._one_edge_each].astype(float)

    def profiles(self) -> Records:
        """A record for each candidate."""
        return self.edges.take(self._one_edge_each)

    def ranking(self, query: Query, terms: Vector, scores: Vector | None = None) -> Ranking:
        """The best candidates by `scores`, which are the sums of their terms unless given."""
        scores = self.sums(terms) if scores is None else scores
        allowed = allowed_places(self.taxonomy, query, self.ids)
        top = allowed[best(self.taxonomy, self.ids[allowed], scores[allowed], query.limit)]
        return self.explained(top, scores[top], terms)

    def explained(self, top: Ids, scores: Vector, terms: Vector) -> Ranking:
        """The candidates at the places `top`, with their terms as reasons."""
        return ranking_of(self.ids[top], scores, [self.parts(top, terms)])
