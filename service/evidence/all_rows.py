"""`related` for many rows at once: what is read once for all, with the same sums as for one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from suchlike.evidence.attributes import Attributes, surprise
from suchlike.evidence.interface import Query
from suchlike.evidence.kernels import summed_lookups
from suchlike.evidence.quantities import Quantities
from suchlike.index.kinds import ATTRIBUTE, QUANTITY
from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ordering import highest
from suchlike.scoring.taxonomy import Ids, Matrix, Vector

PAIRS_PER_PRODUCT = 10_000


class AllRows:
    """The evidence of each of a query's examples, in one source, in matrices."""

    def __init__(self, attributes: Attributes, quantities: Quantities, query: Query) -> None:
        self._attributes, self._quantities, self._query = attributes, quantities, query
        self._entities = entities = query.examples
        source = attributes.source
        own = Incidence.of(source.features(ATTRIBUTE, entities), "weight")
        found = Holders(ATTRIBUTE, own.ids, source.holders(ATTRIBUTE, own.ids))
        self._features = own.ids

        numbers = source.features(QUANTITY, entities)
        self._columns = np.split(numbers.records["id"].astype(np.intp), numbers.lengths.cumsum())
        used = np.unique(numbers.records["id"]).astype(np.intp)
        with_numbers = [it.codes.nonzero()[0] for it in quantities.read(used)]
        # Every entity that can score, since a list is scaled by the best score of any.
        self._ids = np.unique(np.concatenate([found.ids, *with_numbers]))
        self._codes = dict(zip(used.tolist(), quantities.codes(used, self._ids), strict=True))

        weights = surprise(1, found.lengths, attributes.populations(own.ids))
        votes = own.counts * (weights * attributes.chosen(own.ids, query))[own.columns]
        self._votes = csr_array((votes, (own.rows, own.columns)), (len(entities), len(own.ids)))
        self._votes.sort_indices()
        places = self._ids.searchsorted(found.ids).astype(np.int32)[found.groups]
        starts = np.append(0, found.lengths.cumsum()).astype(np.int32)
        self._holders = csr_array(
            (found.edges["weight"].astype(float), places, starts), (len(own.ids), len(self._ids))
        )

    def nearest(self) -> Iterator[tuple[Ids, Vector]]:
        """Yield each entity's best of the others, and their scores. The earlier one wins a tie."""
        candidates, limit = self._entities[np.isin(self._entities, self._ids)], self._query.limit
        places = self._ids.searchsorted(candidates)
        for row, entity in enumerate(self._entities.tolist()):
            sums = self._sums(row)
            scores: Vector = (sums.take(places) / (sums.max(initial=0) or 1)).astype(np.float32)
            best = highest(scores, limit + 1)
            best = best[(scores[best] > 0) & (candidates[best] != entity)][:limit]
            yield candidates[best], scores[best]

    def first_reasons(self, rows: Ids, others: Ids) -> list[str]:
        """Word the largest part of each pair's score. `rows` are ascending places of entities."""
        largest, features = self._largest_attributes(rows, others)
        reasons = [""] * len(rows)
        (shared,) = largest.nonzero()
        distinct, uses = np.unique(features[shared], return_inverse=True)
        wordings = self._attributes.wordings(distinct)
        for pair, use in zip(shared.tolist(), uses.tolist(), strict=True):
            reasons[pair] = wordings[use].wording
        if not self._codes:
            return reasons

        self._quantities.source.cells(np.union1d(self._entities, others).tolist())  # one fetch
        bounds = rows.searchsorted(np.arange(len(self._entities) + 1)).tolist()
        for row, (start, end) in enumerate(pairwise(bounds)):
            columns, terms = self._terms(row)
            if len(columns):
                codes = self._quantities.codes(columns, others[start:end])
                parts = np.take_along_axis(terms, codes, axis=1)
                (won,) = (parts.max(axis=0) >= np.maximum(largest[start:end], 1e-30)).nonzero()
                wordings = self._quantities.wordings(
                    columns[parts.argmax(axis=0)[won]], others[start + won], self._entities[[row]]
                )
                for pair, wording in zip((start + won).tolist(), wordings, strict=True):
                    reasons[pair] = wording.wording
        return reasons

    def _sums(self, row: int) -> Vector:
        own = slice(*self._votes.indptr[row : row + 2])
        sums: Vector = self._votes.data[own] @ self._holders[self._votes.indices[own]]
        columns, terms = self._terms(row)
        if len(columns):
            codes = [self._codes[it] for it in columns.tolist()]
            sums += summed_lookups(terms, codes, calls=len(self._entities))
        return sums

    def _terms(self, row: int) -> tuple[Ids, Matrix]:
        columns = np.sort(self._columns[row])
        if not len(columns):
            return columns, np.zeros((0, 0))
        return columns, self._quantities.terms(
            columns, self._query._replace(examples=self._entities[[row]])
        )

    def _largest_attributes(self, rows: Ids, others: Ids) -> tuple[Vector, Ids]:
        """Return the largest part that an attribute gives each pair, and that attribute."""
        largest, features = np.zeros(len(rows)), np.zeros(len(rows), np.intp)
        held, places = self._holders.T.tocsr(), self._ids.searchsorted(others)
        for start in range(0, len(rows) if len(self._features) else 0, PAIRS_PER_PRODUCT):
            pairs = slice(start, start + PAIRS_PER_PRODUCT)
            parts = self._votes[rows[pairs]].multiply(held[places[pairs]]).tocoo()
            order = np.lexsort((parts.col, -parts.data, parts.row))
            firsts = order[np.unique(parts.row[order], return_index=True)[1]]
            largest[start + parts.row[firsts]] = parts.data[firsts]
            features[start + parts.row[firsts]] = self._features[parts.col[firsts]]
        return largest, features
