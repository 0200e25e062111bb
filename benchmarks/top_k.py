"""All-pairs top 100: the kernel beside sparse_dot_topn, on the same threads."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from benchmarks.measuring import ROUNDS, Row, in_process, race, require
from benchmarks.setting import Setting
from suchlike.loaders.features.corpus.top_k import SparseMatrix, top_k
from suchlike.loaders.features.corpus.workers import cores

K = 100


def make_matrix(rows: int = 200_000, seed: int = 0) -> sparse.csr_matrix:
    """Unit rows with 27 entries on average. Row and column sizes are log-normal, as links are."""
    random = np.random.default_rng(seed)

    def skewed(sigma: float) -> NDArray[np.int64]:
        shares = random.lognormal(sigma=sigma, size=rows)
        return random.choice(rows, 27 * rows, p=shares / shares.sum())

    weights = random.lognormal(sigma=0.5, size=27 * rows)
    matrix = sparse.csr_matrix((weights, (skewed(1.3), skewed(1.0))), shape=(rows, rows))
    lengths = sparse.linalg.norm(matrix, axis=1)
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix.astype(np.float32)


def ours(matrix: sparse.csr_matrix) -> list[tuple[int, NDArray[np.uint32], NDArray[np.float32]]]:
    def rows(csr: sparse.csr_matrix) -> SparseMatrix:
        return SparseMatrix(csr.indptr.astype(np.uint64), csr.indices.view(np.uint32), csr.data)

    return list(top_k(rows(matrix), rows(matrix.T.tocsr()), K, cores()))


def peer(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    """One more than K, as the peer counts a row among its own neighbours."""
    return sp_matmul_topn(matrix, matrix.T.tocsr(), K + 1, sort=True, n_threads=cores())


def same(
    a: list[tuple[int, NDArray[np.uint32], NDArray[np.float32]]], b: sparse.csr_matrix
) -> bool:
    """Whether `ours` and `peer` gave the same scores, and the same rows but for near ties."""
    others, scores = (np.concatenate([run[field] for run in a]) for field in (1, 2))
    row = np.repeat(np.arange(b.shape[0]), np.diff(b.indptr))
    kept = np.flatnonzero(b.indices != row)
    place = np.arange(len(kept)) - np.searchsorted(row[kept], row[kept])
    their_others, their_scores = np.zeros((2, b.shape[0], K + 1))
    their_others[row[kept], place] = b.indices[kept]
    their_scores[row[kept], place] = b.data[kept]
    apart = -np.diff(their_scores, prepend=np.inf) > 1e-6
    apart[:, -1] = False  # the last place may tie with a row that neither side shows
    unambiguous = apart[:, :-1] & apart[:, 1:]
    return np.allclose(scores, their_scores[:, :K], atol=1e-6) and np.array_equal(
        others[unambiguous], their_others[:, :K][unambiguous]
    )


def compare(_: Setting) -> Iterator[Row]:
    matrix = make_matrix()
    require(same(ours(matrix), peer(matrix)), "the best 100 are not the same")  # and warms both
    rounds = [[in_process(job, matrix)[0] for job in (ours, peer)] for _ in range(ROUNDS)]
    own, theirs = zip(*rounds, strict=True)
    yield race("all-pairs top 100", own, "sparse_dot_topn", theirs)
