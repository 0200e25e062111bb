"""Every entity's nearest by dot product, from vectors that are mapped from disk."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.format import open_memmap

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.top_k import SparseMatrix, top_k
from suchlike.loaders.features.corpus.workers import cores
from suchlike.store.staged import Features, new_table


def find_neighbours(
    features: Sequence[Features],
    limit: int,
    progress: Progress,
    label: str,
    wanted: Table | None = None,
) -> Table:
    """Rows of entity, other and weight, for every entity or for those in the table `wanted`."""
    work = features[0].rows.work
    # Each kind's features follow those of the kind before it, as dimensions of one space.
    parts, dimensions, entities = [], 0, 0
    for own in features:
        parts.append(f"SELECT entity, {dimensions} + feature AS dimension, weight FROM {own.rows}")
        ((last_entity, last_feature),) = work.rows(
            f"SELECT coalesce(max(entity), -1), coalesce(max(feature), -1) FROM {own.rows}"
        )
        entities, dimensions = max(entities, last_entity + 1), dimensions + last_feature + 1
    entries = work.view(" UNION ALL ".join(parts))
    asking = entries
    if wanted is not None:
        asking = work.view(f"FROM {entries} SEMI JOIN {wanted} USING (entity)")

    related = new_table(work, "related")
    with progress.stage(label, entities) as advance:
        matrix = _mapped(asking, "entity", "dimension", entities)
        transposed = _mapped(entries, "dimension", "entity", dimensions)
        for first, others, scores in top_k(matrix, transposed, limit, cores()):
            rows, places = np.nonzero(scores)
            weights = np.minimum(scores[rows, places], 1)  # rounding can pass 1
            related.append(entity=first + rows, other=others[rows, places], weight=weights)
            advance(len(scores))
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
