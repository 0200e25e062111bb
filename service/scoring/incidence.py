"""The edges from some entities to their concepts or other features, grouped by feature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.scoring.taxonomy import Ids, Lists, Matrix, Records, Vector

# Past so many ids, a table by id is quicker than a sort, unless it is this many times as long.
MANY, DENSE = 20_000, 6
FEW_ROWS = 3


def grouped(ids: NDArray[np.integer]) -> tuple[Ids, Ids]:
    """Return one place of each distinct id, in order of id, and the group of each of `ids`.

    It is `np.unique` with index and inverse, several times as fast since it needs no argsort.

    >>> grouped(np.array([7, 3, 7]))
    (array([1, 0]), array([1, 0, 1]))
    """
    if len(ids) > MANY and (span := int(ids.max()) + 1) < DENSE * len(ids):
        return _grouped_by_table(ids.astype(np.intp), span)
    keys = ids.astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(keys))
    keys.sort()
    order = keys & 0xFFFFFFFF
    keys >>= 32
    is_new = keys[1:] != keys[:-1]
    numbers = np.zeros(len(keys), np.intp)
    numbers[1:] = is_new
    groups = np.empty_like(order)
    groups[order] = numbers.cumsum()
    return np.concatenate([order[:1], order[1:].compress(is_new)]), groups


def _grouped_by_table(ids: Ids, span: int) -> tuple[Ids, Ids]:
    table = np.full(span, -1, np.int32)
    table[ids] = np.arange(len(ids), dtype=np.int32)
    (distinct,) = (table >= 0).nonzero()
    uses = table.take(distinct)
    table[distinct] = np.arange(len(distinct), dtype=np.int32)
    return uses.astype(np.intp), table.take(ids).astype(np.intp)


def totals(groups: Ids, values: Vector, size: int) -> Vector:
    """The sum of the values in each group."""
    return np.bincount(groups, values, size).astype(float, copy=False)  # of nothing, it is int


def sum_by_id(ids: NDArray[np.integer], values: Vector) -> tuple[Ids, Vector]:
    """Return the distinct ids, ascending, and the sum of each one's values.

    >>> sum_by_id(np.array([7, 2, 7]), np.array([1.0, 2.0, 3.0]))
    (array([2, 7]), array([2., 4.]))
    """
    firsts, groups = grouped(ids)
    return ids[firsts].astype(np.intp), totals(groups, values, len(firsts))


def cosines(rows: Lists, columns: Lists) -> Matrix:
    """Return the cosine of each pair of sparse vectors, whose records are an id and a weight."""
    one, other = Incidence.of(rows, "weight"), Incidence.of(columns, "weight")
    return one.cosines(other)


def looked_up(ascending: Ids, values: Vector, ids: Ids) -> Vector:
    """Return the value of each of `ids`, or 0 if it is not among the `ascending` ids.

    >>> looked_up(np.array([2, 5]), np.array([0.2, 0.5]), np.array([5, 9, 2]))
    array([0.5, 0. , 0.2])
    """
    if not len(ascending):
        return np.zeros(len(ids))
    places = ascending.searchsorted(ids).clip(max=len(ascending) - 1)
    return np.where(ascending[places] == ids, values[places], 0.0)


class Incidence(NamedTuple):
    """A sparse matrix with a row for each entity and a column for each of their features."""

    height: int
    ids: Ids  # of the columns, ascending
    profiles: Records  # of the columns
    rows: Ids
    columns: Ids
    counts: Vector

    @classmethod
    def of(cls, lists: Lists, field: str = "count") -> "Incidence":
        first, columns = grouped(lists.records["id"])
        profiles = lists.records.take(first)
        ids = profiles["id"].astype(np.intp)
        counts = lists.records[field].astype(float)
        return cls(len(lists.lengths), ids, profiles, lists.owners, columns, counts)

    def column_sums(self, values: Vector) -> Vector:
        return totals(self.columns, values, len(self.ids))

    def row_sums(self, values: Vector) -> Vector:
        return totals(self.rows, values, self.height)

    def row_shares(self, values: Vector) -> Vector:
        """Each entry over its row's sum. Of the counts, that is P(c|e)."""
        return values / self.row_sums(values)[self.rows]

    @property
    def unit_rows(self) -> Vector:
        """Each entry over its row's length."""
        lengths = np.sqrt(self.row_sums(self.counts**2))
        return self.counts / np.where(lengths, lengths, 1)[self.rows]

    def cosines(self, other: "Incidence") -> Matrix:
        """Return the cosine of each of its rows with each of `other`'s, and 0 for an empty row."""
        if self.height <= FEW_ROWS:  # SciPy is slow to import, and to start on a matrix
            vectors = np.zeros((self.height, len(self.ids) + 1))
            vectors[self.rows, self.columns] = self.unit_rows
            places = self.ids.searchsorted(other.ids)
            places[np.append(self.ids, -1)[places] != other.ids] = -1  # a column of zeros
            terms = vectors[:, places[other.columns]] * other.unit_rows
            return np.array(list(map(other.row_sums, terms))).reshape(self.height, other.height)

        from scipy.sparse import csr_array

        width = int(max(self.ids.max(initial=0), other.ids.max(initial=0))) + 1

        def matrix(rows: Incidence) -> csr_array:
            starts = rows.rows.searchsorted(np.arange(rows.height + 1))
            return csr_array((rows.unit_rows, rows.ids[rows.columns], starts), (rows.height, width))

        products: Matrix = (matrix(self) @ matrix(other).T).toarray()
        return products

    def profile(self, field: str) -> Vector:
        return self.profiles[field].astype(float)

    @property
    def coverage(self) -> Ids:
        """How many of the entities each concept has."""
        return np.bincount(self.columns)

    def shared_columns(self) -> Ids:
        """Return the places of the concepts that have all the entities, and some other member."""
        (shared,) = (self.coverage == self.height).nonzero()
        with_others: Ids = shared[self.profiles["member_count"][shared] > self.height]
        return with_others

    @property
    def affinity(self) -> Vector:
        """The mean of P(c|e) over the entities."""
        return self.column_sums(self.row_shares(self.counts)) / self.height

    def looked_up(self, values: Vector, concepts: Ids) -> Vector:
        """The columns' values for any concepts, with 0 for one that is not a column."""
        return looked_up(self.ids, values, concepts)
