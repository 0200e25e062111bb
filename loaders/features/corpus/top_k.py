"""Each row's largest dot products with the other rows of a sparse matrix of positive weights."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import in_order
from suchlike.loaders.features.corpus.workers import TASKS_AHEAD

ROWS_PER_TASK = 1_024
SPARE = 28  # places beyond k, for scores that the histogram cannot tell from the k-th
INTERPRETED_PRODUCTS = 50_000  # up to here, Python is done before Numba has been imported


class SparseMatrix(NamedTuple):
    """A matrix in compressed sparse rows. Unsigned indices spare a check at each use."""

    starts: NDArray[np.uint64]
    columns: NDArray[np.uint32]
    weights: NDArray[np.float32]


class BestRows(NamedTuple):
    """For the rows from `first` on, the best first; a score of 0 is an empty place."""

    first: int
    others: NDArray[np.uint32]
    scores: NDArray[np.float32]


def top_k(
    matrix: SparseMatrix, transposed: SparseMatrix, k: int, threads: int
) -> Iterator[BestRows]:
    """Yield the k best other rows for each row, in runs of rows. Ties go to the lower row."""
    size = len(matrix.starts) - 1
    sharers = np.diff(transposed.starts).astype(np.float64)
    small = sharers @ sharers <= INTERPRETED_PRODUCTS
    kernel: Callable[..., None] = _select if small else _compiled()
    matrices = tuple(_read_only(array) for both in (matrix, transposed) for array in both)
    scratch = threading.local()

    def run(first: int) -> BestRows:
        if not hasattr(scratch, "arrays"):
            scratch.arrays = [np.zeros(size + 1, kind) for kind in _SCRATCH]
        keys = np.zeros((min(ROWS_PER_TASK, size - first), k + SPARE), np.uint64)
        kernel(matrices, *scratch.arrays, first, k, keys)
        keys.sort()  # NumPy's sort is vectorised, and Numba's is not
        best = keys[:, : -k - 1 : -1]
        scores = (best >> np.uint64(32)).astype(np.uint32).view(np.float32)
        return BestRows(first, ~best.astype(np.uint32), scores)

    with ThreadPoolExecutor(threads) as pool:
        tasks = (pool.submit(run, first) for first in range(0, size, ROWS_PER_TASK))
        yield from in_order(tasks, TASKS_AHEAD * threads)


def warm_up() -> None:
    """Import Numba and load the kernel in the background, while other work goes on."""
    threading.Thread(target=_compiled, daemon=True).start()


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view


_SCRATCH = (np.float32, np.uint32, np.uint32, np.uint64)
_LINE = np.uint64(16)  # numbers in a line of the processor's cache
_compiling = threading.Lock()


def compiled(kernel: Callable[..., None], *signature: Any, **options: Any) -> Callable[..., None]:
    """Compile a kernel that may call `accumulate`, or load it from Numba's cache on disk."""
    fast: Callable[..., None] = _numba().njit(*signature, nogil=True, cache=True, **options)(kernel)
    return fast


@cache
def _numba() -> Any:
    import numba
    import numba.extending

    numba.extending.register_jitable(accumulate)
    return numba


def _compiled() -> Callable[..., None]:
    with _compiling:
        return _compile()


@cache
def _compile() -> Callable[..., None]:
    matrix = [_read_only(np.empty(0, kind)) for kind in (np.uint64, np.uint32, np.float32)]
    scratch = [np.empty(0, kind) for kind in _SCRATCH]
    example = (tuple(matrix * 2), *scratch, 0, 0, np.empty((0, 0), np.uint64))
    return compiled(_select, tuple(map(_numba().typeof, example)))


def accumulate(
    matrices: tuple[NDArray[Any], ...],
    row: np.uint64,
    sums: NDArray[np.float32],
    touched: NDArray[np.uint32],
) -> np.uint64:
    """Add a row's dot products with the other rows into `sums`, which must hold zeros.

    `matrices` has the arrays of a `SparseMatrix`, and then those of its transpose. The rows that
    were added to are listed in `touched`, and their number is returned.
    """
    starts, features, weights, holder_starts, holders, holder_weights = matrices
    one, count = np.uint64(1), np.uint64(0)
    # Reading a little of each cache line first lets the waits for memory overlap.
    for entry in range(starts[row], starts[row + one]):
        feature = features[entry]
        for place in range(holder_starts[feature], holder_starts[feature + one], _LINE):
            touched[0] ^= holders[place] ^ np.uint32(holder_weights[place])

    for entry in range(starts[row], starts[row + one]):
        feature, weight = features[entry], weights[entry]
        for place in range(holder_starts[feature], holder_starts[feature + one]):
            other = holders[place]
            total, touched[count] = sums[other], other
            count += np.uint64(total == 0)
            sums[other] = total + weight * holder_weights[place]
    sums[row] = 0
    return count


def _select(
    matrices: tuple[NDArray[Any], ...],
    sums: NDArray[np.float32],
    touched: NDArray[np.uint32],
    scores: NDArray[np.uint32],
    finalists: NDArray[np.uint64],
    first: int,
    k: int,
    keys: NDArray[np.uint64],
) -> None:
    """Put at least the k best of each row into `keys`, as score << 32 | ~row, in any order.

    Positive floats order as their bits do, so a histogram of the top bits finds the cut.
    """
    sum_bits = sums.view(np.uint32)
    histogram = np.zeros(1 << 14, np.uint32)
    shift, one = np.uint32(18), np.uint64(1)
    for row in range(first, first + len(keys)):
        count = accumulate(matrices, np.uint64(row), sums, touched)
        highest = np.uint32(0)
        for place in range(count):
            score = sum_bits[touched[place]]
            sum_bits[touched[place]] = 0
            scores[place] = score
            histogram[score >> shift] += 1
            highest = max(highest, score)
        top = cut = np.int64(highest >> shift)
        above = np.int64(histogram[cut])
        while cut > 0 and above < k and above + 1 < np.int64(count):
            cut -= 1
            above += histogram[cut]
        histogram[: top + 1] = 0

        floor, found = max(np.uint32(cut << shift), np.uint32(1)), np.uint64(0)
        for place in range(count):
            if scores[place] >= floor:
                key = np.uint64(scores[place]) << np.uint64(32)
                finalists[found] = key | np.uint64(touched[place] ^ np.uint32(0xFFFFFFFF))
                found += one
        best = finalists[:found]
        if len(best) > keys.shape[1]:
            best = np.partition(best, len(best) - k)[-k:]
        for slot in range(len(best)):
            keys[row - first, slot] = best[slot]
