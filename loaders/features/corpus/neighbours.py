"""Every entity's nearest neighbours, from vectors that are mapped from disk."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.format import open_memmap
from numpy.typing import NDArray

from suchlike.core.progress import Progress
from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table
from suchlike.index.kinds import SHARED_NEIGHBOURS
from suchlike.loaders.features.corpus.partitions import Integers
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.loaders.features.corpus.top_k import SparseMatrix, top_k
from suchlike.loaders.features.corpus.workers import cores
from suchlike.store.staged import Features

NEIGHBOURS = 30  # stored for each entity
ENTITIES_PER_BATCH = 20_000


@tunable("shared_neighbours")
class Parameters:
    closest: int = 20  # of an entity's neighbours are compared with another's
    gain: float = step(9.0, off=0.0)  # in the odds of a score, if all of them are the same


class Neighbours(NamedTuple):
    related: Table  # entity, other, weight: the highest scores of each entity
    factors: Features  # by which the dot products of some of these pairs were multiplied


class _Lists(NamedTuple):
    """A row for each entity, the best first. An empty place has a score of 0."""

    others: NDArray[np.int32]  # -1 in an empty place
    scores: NDArray[np.float32]


def find_neighbours(
    features: Sequence[Features], confidences: Table, titles: Titles, progress: Progress
) -> Neighbours:
    """Find the largest dot products, and raise those of pairs that have neighbours in common.

    Only scores within the lists are raised, so no entity outside a list has a higher one.
    """
    work, lists = confidences.work, _nearest(features, titles.languages, progress)
    # Where many pages mention an entity, they tell more than its neighbours do.
    doubts = np.zeros(len(lists.others))
    if titles.pages >= 3 * tuned(Parameters).closest:  # fewer all have much the same closest
        known = work.columns(f"FROM {confidences}")
        doubts[known["entity"]] = 1 - known["confidence"]

    scored = work.empty("entity INTEGER, other INTEGER, weight DOUBLE, factor FLOAT")
    for first in range(0, len(doubts), ENTITIES_PER_BATCH):
        entities, ranks = lists.scores[first : first + ENTITIES_PER_BATCH].nonzero()
        entities += first
        scores, gains = lists.scores[entities, ranks], _gains(lists, doubts, entities, ranks)
        # The odds of the score grow by the gain, which keeps the score below 1.
        factors = ((1 + gains) / (1 + gains * scores)).astype(np.float32)
        others = lists.others[entities, ranks]
        scored.append(entity=entities, other=others, weight=scores * factors, factor=factors)
    raised = work.view(
        f"SELECT entity, other AS feature, factor AS weight FROM {scored} WHERE factor > 1"
    )
    return Neighbours(
        work.view(f"SELECT entity, other, weight FROM {scored}"),
        Features(SHARED_NEIGHBOURS, raised, holders=work.view(f"FROM {raised} LIMIT 0")),
    )


def _nearest(features: Sequence[Features], languages: Table, progress: Progress) -> _Lists:
    work = features[0].rows.work
    # Each kind's features follow those of the kind before it, as dimensions of one space.
    parts, dimensions, entities = [], 0, 0
    for own in features:
        parts.append(f"SELECT entity, {dimensions} + feature AS dimension, weight FROM {own.rows}")
        ((last_entity, last_feature),) = work.rows(
            f"SELECT coalesce(max(entity), -1), coalesce(max(feature), -1) FROM {own.rows}"
        )
        entities, dimensions = max(entities, last_entity + 1), dimensions + last_feature + 1
    # So do those of each further language, which keeps a page's list to its own.
    entries = work.view(
        f"""SELECT entity, {dimensions} * coalesce(language, 0) + dimension AS dimension, weight
            FROM ({" UNION ALL ".join(parts)}) LEFT JOIN (
                SELECT entity, (dense_rank() OVER (ORDER BY text))::INTEGER AS language
                FROM {languages}) USING (entity)"""
    )
    dimensions *= 1 + work.value(f"SELECT count(DISTINCT text) FROM {languages}")

    shape = entities, NEIGHBOURS
    lists = _Lists(
        open_memmap(work.folder / f"{entries}-others.npy", "w+", np.int32, shape),
        open_memmap(work.folder / f"{entries}-scores.npy", "w+", np.float32, shape),
    )
    with progress.stage("Finding neighbours", entities) as advance:
        matrix = _mapped(entries, "entity", "dimension", entities)
        transposed = _mapped(entries, "dimension", "entity", dimensions)
        for first, others, scores in top_k(matrix, transposed, NEIGHBOURS, cores()):
            rows = slice(first, first + len(scores))
            lists.others[rows] = np.where(scores > 0, others.view(np.int32), -1)
            lists.scores[rows] = np.minimum(scores, 1)  # rounding can pass 1
            advance(len(scores))
    return lists


def _gains(
    lists: _Lists, doubts: NDArray[np.float64], entities: Integers, ranks: Integers
) -> NDArray[np.float64]:
    """Return the gain of each entity with its neighbour of a rank, from their shared closest.

    It is 0 unless each is among the other's closest. So a hub, which is among the closest of many
    pages, gains with few of them.
    """
    parameters, others = tuned(Parameters), lists.others[entities, ranks]
    closest = lists.others[:, : parameters.closest]
    weights = parameters.gain * np.sqrt(doubts[entities] * doubts[others])
    pairs = np.flatnonzero((weights > 0) & (ranks < parameters.closest))
    pairs = pairs[(closest[others[pairs]] == entities[pairs, None]).any(axis=1)]
    both = np.sort(np.hstack([closest[entities[pairs]], closest[others[pairs]]]))
    # Each counts as close to itself, so the two have at least themselves in common.
    shared = 2 + np.count_nonzero((both[:, 1:] == both[:, :-1]) & (both[:, 1:] >= 0), axis=1)
    gains = np.zeros(len(entities))
    gains[pairs] = weights[pairs] * shared / (parameters.closest + 1)
    return gains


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
