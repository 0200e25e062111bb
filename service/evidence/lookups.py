"""Sums of table look-ups over columns of one-byte codes, as in product quantisation."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from numpy.typing import NDArray

from suchlike.scoring.taxonomy import Matrix, Vector

Codes = NDArray[np.uint8]

# Numba loads in the time that NumPy takes for about this many sums of this many cells.
CALLS, COMPILED_CELLS = 100, 4_000_000
COMPILED_COLUMNS = 4  # what `_add_four` takes at once


def summed_lookups(tables: Matrix, columns: Sequence[Codes], calls: int = 1) -> Vector:
    """Return the sum of `tables[j][columns[j]]` over j, added in order and in single precision.

    `calls` is how many such sums the caller needs, which decides whether Numba pays.

    >>> summed_lookups(np.array([[0, 1], [0, 10]], "f4"), np.array([[0, 1], [1, 1]], "u1"))
    array([10., 11.], dtype=float32)
    """
    sums: Vector = np.zeros(len(columns[0]), np.float32)
    cells = len(sums) * len(columns)
    compiled = len(columns) - len(columns) % COMPILED_COLUMNS
    if cells * max(1, calls // CALLS) < COMPILED_CELLS:
        compiled = 0

    def add(rows: slice) -> None:
        own = [codes[rows] for codes in columns]
        for at in range(0, compiled, COMPILED_COLUMNS):
            some = slice(at, at + COMPILED_COLUMNS)
            _compiled()(sums[rows], tables[some], *own[some])
        for table, codes in zip(tables[compiled:], own[compiled:], strict=True):
            sums[rows] += table.take(codes)

    if cells < COMPILED_CELLS:
        add(slice(None))
    else:
        half = len(sums) // 2
        with ThreadPoolExecutor(1) as pool:
            first_half = pool.submit(add, slice(half))
            add(slice(half, None))
            first_half.result()
    return sums


def _add_four(sums: Vector, tables: Matrix, a: Codes, b: Codes, c: Codes, d: Codes) -> None:
    for_a, for_b, for_c, for_d = tables[0], tables[1], tables[2], tables[3]
    for at in range(len(sums)):
        sums[at] = sums[at] + for_a[a[at]] + for_b[b[at]] + for_c[c[at]] + for_d[d[at]]


@cache
def _compiled() -> Callable[..., None]:
    import numba

    kernel: Callable[..., None] = numba.njit(nogil=True, cache=True)(_add_four)
    return kernel
