"""Every entity's nearest neighbours, from vectors that are mapped from disk."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.format import open_memmap

from suchlike.core.progress import Progress
from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table
from suchlike.index.kinds import SHARED_NEIGHBOURS
from suchlike.loaders.features.corpus.top_k import SparseMatrix, top_k
from suchlike.loaders.features.corpus.workers import cores
from suchlike.store.staged import Features

NEIGHBOURS = 30  # stored for each entity


@tunable("shared_neighbours")
class Parameters:
    closest: int = 20  # of an entity's neighbours are compared with another's
    gain: float = step(9.0, off=0.0)  # in the odds of a score, if all of them are the same


class Neighbours(NamedTuple):
    related: Table  # entity, other, weight: the highest scores of each entity
    factors: Features  # by which the dot products of some of these pairs were multiplied


def find_neighbours(
    features: Sequence[Features], confidences: Table, pages: int, progress: Progress
) -> Neighbours:
    """Find the largest dot products, and raise those of pairs that have neighbours in common.

    Only scores within the lists are raised, so no entity outside a list has a higher one.
    """
    work = confidences.work
    nearest = _nearest(features, progress)
    factors = _factors(nearest, confidences, pages)
    related = work.table(
        f"""SELECT entity, other, (nearest.weight * coalesce(factors.weight, 1))::DOUBLE AS weight
            FROM {nearest} AS nearest
            LEFT JOIN (SELECT entity, feature AS other, weight FROM {factors}) AS factors
            USING (entity, other)"""
    )
    nearest.drop()
    no_holders = work.view(f"FROM {factors} LIMIT 0")
    return Neighbours(related, Features(SHARED_NEIGHBOURS, factors, holders=no_holders))


def _nearest(features: Sequence[Features], progress: Progress) -> Table:
    """Return rows of entity, other, weight and rank, for each entity's largest dot products."""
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

    nearest = work.empty("entity INTEGER, other INTEGER, weight FLOAT, rank INT2")
    with progress.stage("Finding neighbours", entities) as advance:
        matrix = _mapped(entries, "entity", "dimension", entities)
        transposed = _mapped(entries, "dimension", "entity", dimensions)
        for first, others, scores in top_k(matrix, transposed, NEIGHBOURS, cores()):
            rows, ranks = np.nonzero(scores)
            weights = np.minimum(scores[rows, ranks], 1)  # rounding can pass 1
            nearest.append(
                entity=first + rows, other=others[rows, ranks], weight=weights, rank=ranks
            )
            advance(len(scores))
    return nearest


def _factors(nearest: Table, confidences: Table, pages: int) -> Table:
    """Return rows of entity, feature and weight: the factor for each pair of mutual neighbours.

    A hub is among the closest of many pages, but few of those are among its own. Where many pages
    mention an entity, they tell more than its neighbours do.
    """
    parameters = tuned(Parameters)
    has_groups = pages >= 3 * parameters.closest  # among fewer, all have much the same closest
    return nearest.work.table(
        f"""
        WITH closest AS (FROM {nearest} WHERE rank < {parameters.closest} AND {has_groups}),
        lists AS (
            SELECT entity, list_append(list(other), entity) AS members,
                   1 - any_value(confidence) AS doubt
            FROM closest JOIN {confidences} USING (entity) WHERE confidence < 1 GROUP BY entity),
        mutual AS (
            SELECT entity, other, weight,
                   {parameters.gain} * sqrt(own.doubt * theirs.doubt) / {parameters.closest + 1}
                   * len(list_intersect(own.members, theirs.members)) AS gain
            FROM closest JOIN lists AS own USING (entity) JOIN lists AS theirs
              ON theirs.entity = other
            WHERE closest.entity < other AND list_contains(theirs.members, closest.entity))
        -- The odds of the score grow by the gain, which keeps the score below 1.
        SELECT unnest([entity, other]) AS entity, unnest([other, mutual.entity]) AS feature,
               ((1 + gain) / (1 + gain * weight))::FLOAT AS weight
        FROM mutual
        """
    )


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
