"""Lists of records, as the packed tables give them, and sets of ids."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

ROW_BYTES = 100  # what Python spends on a row beside its data

Ids = NDArray[np.intp]
Records = NDArray[np.void]


def as_ids(numbers: Iterable[int]) -> Ids:
    return np.fromiter(numbers, np.intp)


def pair_keys(one: NDArray[Any], other: NDArray[Any]) -> NDArray[np.int64]:
    """Pairs of ids as single numbers, which sort as the pairs do."""
    keys: NDArray[np.int64] = one.astype(np.int64) << 32 | other.astype(np.int64)
    return keys


class Lists(NamedTuple):
    """The lists of several names, end to end."""

    lengths: Ids
    records: Records

    @property
    def owners(self) -> Ids:
        """For each record, the index of the list that it is in."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @classmethod
    def of(cls, rows: list[bytes], dtype: np.dtype[np.void]) -> "Lists":
        lengths = np.fromiter(map(len, rows), np.intp, len(rows)) // dtype.itemsize
        return cls(lengths, np.frombuffer(b"".join(rows), dtype))

    def rows(self) -> list[bytes]:
        data, ends = (
            self.records.tobytes(),
            (self.lengths.cumsum() * self.records.itemsize).tolist(),
        )
        return [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]


Reader = Callable[[Ids], Lists]


def regrouped(owners: Ids, records: Records, size: int, combine: np.ufunc) -> Lists:
    """Records in any order as `size` lists, the heaviest first, in which no id comes twice.

    The weight is a record's second field. `combine` joins the weights of a repeated id.
    """
    field = list(records.dtype.fields or ())[1]
    _, first, groups = np.unique(pair_keys(owners, records["id"]), True, True)
    weights = np.zeros(len(first))
    combine.at(weights, groups, records[field].astype(float))
    order = np.lexsort((first, -weights, owners[first]))
    kept = records[first[order]]
    kept[field] = weights[order]
    return Lists(np.bincount(owners[first], minlength=size), kept)


class IdSet:
    """A set of ids that is quick to make, and to ask of one id or of thousands.

    >>> ids = IdSet(as_ids([2, 5]))
    >>> 5 in ids, 9 in ids, ids.has(as_ids([2, 3, 70]))
    (True, False, array([ True, False, False]))
    """

    def __init__(self, ids: NDArray[Any]) -> None:
        self._marks = np.zeros(int(ids.max(initial=0)) + 2, bool)  # the last stands for all beyond
        self._marks[ids] = True
        self._view, self._filled = self._marks.data, bool(len(ids))

    def __bool__(self) -> bool:
        return self._filled

    def __contains__(self, number: int) -> bool:
        return number < len(self._view) and bool(self._view[number])

    def has(self, ids: NDArray[Any]) -> NDArray[np.bool_]:
        return self._marks.take(ids, mode="clip")


class Remembered:
    """A reader whose lists take work to make, and are kept up to a number of bytes."""

    def __init__(self, read: Reader, dtype: np.dtype[np.void], capacity: int) -> None:
        self._read, self._dtype, self._capacity = read, dtype, capacity
        self._rows: dict[int, bytes] = {}
        self._size = 0

    def __call__(self, ids: Ids) -> Lists:
        numbers, known = ids.tolist(), self._rows
        try:
            return Lists.of([known[number] for number in numbers], self._dtype)
        except KeyError:
            missing = [number for number in numbers if number not in known]
        made = self._read(as_ids(missing))
        known.update(zip(missing, made.rows(), strict=True))
        self._size += made.records.nbytes + ROW_BYTES * len(missing)
        if self._size > self._capacity:
            self._rows, self._size = {}, 0  # a new dict, as other threads still read the old
        return Lists.of([known[number] for number in numbers], self._dtype)
