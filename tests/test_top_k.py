import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from suchlike.loaders.features.corpus import top_k as kernel


def rows(dense):
    csr = sparse.csr_array(dense)
    return kernel.SparseMatrix(
        csr.indptr.astype(np.uint64), csr.indices.astype(np.uint32), csr.data
    )


@pytest.mark.parametrize("interpreted", [True, False])
@pytest.mark.parametrize(
    ("size", "features", "density", "levels", "k"),
    [
        (1, 1, 1.0, 1, 100),
        (9, 4, 0.0, 1, 3),
        (70, 1, 1.0, 1, 5),  # nothing but ties, more than there is room for
        (70, 6, 0.4, 2, 5),
        (70, 40, 0.05, 500, 100),
        (150, 30, 0.15, 500, 20),
    ],
)
def test_the_kernel_agrees_with_dense_numpy(
    monkeypatch, interpreted, size, features, density, levels, k
):
    monkeypatch.setattr(kernel, "INTERPRETED_PRODUCTS", np.inf if interpreted else -1)
    monkeypatch.setattr(kernel, "ROWS_PER_TASK", 16)
    random = np.random.default_rng(size + k)
    # Multiples of 1/512 add up exactly, so ties are the same on both sides.
    weights = random.integers(1, levels + 1, (size, features)) / 512
    dense = (weights * (random.random((size, features)) < density)).astype(np.float32)
    products = dense @ dense.T
    np.fill_diagonal(products, 0)

    found = [
        [(other, score) for other, score in zip(*row, strict=True) if score]
        for run in kernel.top_k(rows(dense), rows(dense.T), k, threads=2)
        for row in zip(run.others, run.scores, strict=True)
    ]
    assert found == [
        [(other, row[other]) for other in np.argsort(-row, kind="stable")[:k] if row[other]]
        for row in products
    ]


def test_a_second_process_finds_the_kernel_compiled():
    kernel._compiled()
    code = f"from {kernel.__name__} import _compiled; print(len(_compiled().stats.cache_hits))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1"
