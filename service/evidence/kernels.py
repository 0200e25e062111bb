"""The scans over every row of a source. Large ones are compiled, and run on two threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suchlike.scoring.taxonomy import Matrix, Vector

Codes = NDArray[np.uint8]

# Numba loads in the time that NumPy takes for about this many sums of this many cells.
CALLS, COMPILED_CELLS = 100, 4_000_000
COMPILED_NUMBERS = 16_000_000  # of vectors: reading so many takes as long as loading Numba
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
            _compiled(_add_four)(sums[rows], tables[some], *own[some])
        for table, codes in zip(tables[compiled:], own[compiled:], strict=True):
            sums[rows] += table.take(codes)

    if cells < COMPILED_CELLS:
        add(slice(None))
    else:
        _in_halves(add, len(sums))
    return sums


def integer_products(matrix: NDArray[Any], vector: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return `matrix @ vector`, without making floats of a large matrix of integers.

    >>> integer_products(np.array([[1, 2], [3, -4]], np.int8), np.array([1, 0.5], np.float32))
    array([2., 1.], dtype=float32)
    """
    products = np.empty(len(matrix), np.float32)
    if matrix.size < COMPILED_NUMBERS:
        return np.einsum("ij,j->i", matrix, vector, out=products)
    multiply = _compiled(_multiply, fastmath=True)
    _in_halves(lambda rows: multiply(matrix[rows], vector, products[rows]), len(matrix))
    return products


def _in_halves(scan: Callable[[slice], None], rows: int) -> None:
    with ThreadPoolExecutor(1) as pool:
        first_half = pool.submit(scan, slice(rows // 2))
        scan(slice(rows // 2, None))
        first_half.result()


def _multiply(
    matrix: NDArray[Any], vector: NDArray[np.float32], products: NDArray[np.float32]
) -> None:
    for row in range(len(matrix)):
        total = np.float32(0)
        for at in range(len(vector)):
            total += np.float32(matrix[row, at]) * vector[at]
        products[row] = total


def _add_four(sums: Vector, tables: Matrix, a: Codes, b: Codes, c: Codes, d: Codes) -> None:
    for_a, for_b, for_c, for_d = tables[0], tables[1], tables[2], tables[3]
    for at in range(len(sums)):
        sums[at] = sums[at] + for_a[a[at]] + for_b[b[at]] + for_c[c[at]] + for_d[d[at]]


@cache
def _compiled(function: Callable[..., None], fastmath: bool = False) -> Callable[..., None]:
    import numba

    kernel: Callable[..., None] = numba.njit(nogil=True, cache=True, fastmath=fastmath)(function)
    return kernel
