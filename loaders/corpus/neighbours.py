"""Every entity's nearest under the default measure, from vectors that are mapped from disk."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.format import open_memmap

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table
from suchlike.loaders.corpus.top_k import SparseMatrix, top_k
from suchlike.loaders.corpus.workers import cores
from suchlike.loaders.staged import Features, new_table

NEIGHBOURS = 100


def find_neighbours(features: Sequence[Features], entities: int, progress: Progress) -> Table:
    """The `related` of a staged source: the best dot products over these kinds of feature."""
    work = features[0].rows.work
    vectors = " UNION ALL ".join(
        f"SELECT {kind} AS kind, entity, feature, weight FROM {block.rows}"
        for kind, block in enumerate(features)
    )
    # A feature that only one entity has adds to no score.
    shared = work.table(
        f"""SELECT kind, feature,
                   (row_number() OVER (ORDER BY feature, kind) - 1)::INTEGER AS dimension
            FROM ({vectors}) GROUP BY kind, feature HAVING count(*) > 1"""
    )
    entries = work.view(
        f"SELECT entity, dimension, weight FROM ({vectors}) JOIN {shared} USING (kind, feature)"
    )
    related = new_table(work, "related")
    with progress.stage("Finding neighbours", entities) as advance:
        matrix = _mapped(entries, "entity", "dimension", entities)
        transposed = _mapped(entries, "dimension", "entity", len(shared))
        for first, others, scores in top_k(matrix, transposed, NEIGHBOURS, cores()):
            rows, places = np.nonzero(scores)
            weights = np.minimum(scores[rows, places], 1)  # rounding can pass 1
            related.append(entity=first + rows, other=others[rows, places], weight=weights)
            advance(len(scores))
    shared.drop()
    return related


def _mapped(entries: Table, row: str, column: str, size: int) -> SparseMatrix:
    work, shape = entries.work, (len(entries),)
    columns = open_memmap(work.folder / f"{entries}-{row}-columns.npy", "w+", np.uint32, shape)
    weights = open_memmap(work.folder / f"{entries}-{row}-weights.npy", "w+", np.float32, shape)
    lengths = np.zeros(size + 1, np.uint64)
    done = 0
    for batch in work.batches(f"FROM {entries} ORDER BY {row}, {column}"):
        span = slice(done, done + len(batch[row]))
        columns[span], weights[span], done = batch[column], batch["weight"], span.stop
        np.add.at(lengths, batch[row] + 1, np.uint64(1))
    return SparseMatrix(np.cumsum(lengths), columns, weights)
