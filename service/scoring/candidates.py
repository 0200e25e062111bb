"""From one term for each edge to a ranking with reasons. Every model ends here."""

import numpy as np

from suchlike.scoring.incidence import grouped, totals
from suchlike.scoring.ordering import best, never_rising
from suchlike.scoring.taxonomy import Ids, Query, Ranking, Taxonomy, Vector


def shares(ranks: Ids, terms: Vector) -> Vector:
    """Each term's part of its rank's positive terms, or equal parts where none is positive.

    >>> shares(np.array([0, 0, 0, 1, 1]), np.array([3.0, 1.0, -2.0, 0.0, 0.0]))
    array([0.75, 0.25, 0.  , 0.5 , 0.5 ])
    """
    gains = np.maximum(terms, 0)
    gains[np.bincount(ranks, gains)[ranks] == 0] = 1
    return gains / np.bincount(ranks, gains)[ranks]


class Candidates:
    """The members of some concepts, with the edges that make them so."""

    def __init__(self, taxonomy: Taxonomy, concepts: Ids) -> None:
        self.taxonomy = taxonomy
        self.concepts = concepts
        self.lengths, self.edges = taxonomy.members(concepts)
        self.counts = self.edges["count"].astype(float)
        first, self.groups = grouped(self.edges["id"])  # for each edge, its place in `ids`
        self.profiles = self.edges.take(first)
        self.ids = self.profiles["id"].astype(np.intp)

    def by_concept(self, values: Vector) -> Vector:
        """For each edge, the value of its concept."""
        return values.repeat(self.lengths)

    def sums(self, terms: Vector) -> Vector:
        """For each candidate, the sum of its edges' terms."""
        return totals(self.groups, terms, len(self.ids))

    def concept_sums(self, terms: Vector) -> Vector:
        return totals(self.by_concept(np.arange(len(self.concepts))), terms, len(self.concepts))

    def places(self, ids: Ids) -> Ids:
        """The places of those of the ids that are candidates."""
        places = self.ids.searchsorted(ids)
        return places.compress(places != self.ids.searchsorted(ids, "right"))

    def allowed(self, query: Query) -> Ids:
        """The places of the candidates that the query may return."""
        keep = np.ones(len(self.ids), bool)
        if query.within is not None:
            keep &= np.isin(self.ids, query.within)
        if query.concept is not None:
            members = self.taxonomy.members(np.array([query.concept]))
            keep &= np.isin(self.ids, members.records["id"])
        keep[self.places(query.given)] = False
        return keep.nonzero()[0]

    def ranking(self, query: Query, terms: Vector, scores: Vector | None = None) -> Ranking:
        """The best candidates by `scores`, which are the sums of their terms unless given."""
        scores = self.sums(terms) if scores is None else scores
        allowed = self.allowed(query)
        top = allowed[best(self.taxonomy, self.ids[allowed], scores[allowed], query.limit)]
        return self.explained(top, scores[top], terms)

    def explained(self, top: Ids, scores: Vector, terms: Vector) -> Ranking:
        """The candidates at the places `top`, with their terms as reasons."""
        ranks = np.full(len(self.ids), -1)
        ranks[top] = np.arange(len(top))
        ranks = ranks[self.groups]
        (edges,) = (ranks >= 0).nonzero()
        parts = shares(ranks[edges], terms[edges])
        edges, parts = edges[parts > 0], parts[parts > 0]
        concepts = self.concepts[self.lengths.cumsum().searchsorted(edges, "right")]
        return Ranking(self.ids[top], never_rising(scores), ranks[edges], concepts, parts)
