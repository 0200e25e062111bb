"""Every entity's nearest under the default measure, from vectors that are mapped from disk."""

import numpy as np
from numpy.lib.format import open_memmap

from suchlike.core.progress import Progress
from suchlike.loaders.corpus.top_k import Rows, top_k
from suchlike.loaders.corpus.workers import cores
from suchlike.loaders.staging import Staging

NEIGHBOURS = 100


def stage_related(staging: Staging, progress: Progress) -> None:
    # A feature that only one entity has adds to no score.
    staging.db.execute(
        """
        CREATE TABLE shared_features AS
        SELECT feature, (row_number() OVER (ORDER BY feature) - 1)::INTEGER AS dimension
        FROM vectors WHERE measure = 'default' GROUP BY feature HAVING count(*) > 1;
        CREATE VIEW entries AS SELECT entity, dimension, weight
        FROM vectors JOIN shared_features USING (feature) WHERE measure = 'default';
        """
    )
    size = staging.count("entities")
    with progress.stage("Finding neighbours", size) as advance:
        matrix = _mapped(staging, "entity", "dimension", size)
        transposed = _mapped(staging, "dimension", "entity", staging.count("shared_features"))
        for first, others, scores in top_k(matrix, transposed, NEIGHBOURS, cores()):
            rows, places = np.nonzero(scores)
            weights = np.minimum(scores[rows, places], 1)  # rounding can pass 1
            staging.append(
                "related", entity=first + rows, other=others[rows, places], weight=weights
            )
            advance(len(scores))
    staging.db.execute("DROP VIEW entries; DROP TABLE shared_features")


def _mapped(staging: Staging, row: str, column: str, size: int) -> Rows:
    shape = (staging.count("entries"),)
    columns = open_memmap(staging.folder / f"{row}-columns.npy", "w+", np.uint32, shape)
    weights = open_memmap(staging.folder / f"{row}-weights.npy", "w+", np.float32, shape)
    lengths = np.zeros(size + 1, np.uint64)
    done = 0
    for batch in staging.batches(f"FROM entries ORDER BY {row}, {column}"):
        span = slice(done, done + len(batch[row]))
        columns[span], weights[span], done = batch[column], batch["weight"], span.stop
        np.add.at(lengths, batch[row] + 1, np.uint64(1))
    return Rows(np.cumsum(lengths), columns, weights)
