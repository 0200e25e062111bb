"""How far each column goes with another. One that varies on its own, like noise, weighs less."""

import numpy as np
from numpy.typing import NDArray

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Columns, Table

SAMPLE = 200  # entities, of which every pair is compared
MOST_SAMPLES = 12  # each type of entity has columns of its own, and needs a sample of its own
LEAST_AGREEMENT = 0.02  # of random pairs in a category; a sample says nothing of rarer values
ENOUGH = 0.2  # a column with this correlation has its full weight


@tunable("dependence")
class Parameters:
    least_weight: float = step(0.25, off=1.0)


def column_weights(entities: Table, categories: Table, quantities: Table) -> Table:
    """Return a table (aspect, is_quantity, factor) for the columns that could be judged.

    `categories` and `quantities` have the columns entity, aspect and value.
    """
    work = entities.work
    columns = work.table(
        f"""
        SELECT (row_number() OVER (ORDER BY size DESC, aspect, is_quantity) - 1) AS place, * FROM (
            SELECT aspect, false AS is_quantity, sum(holders) AS size
            FROM (SELECT aspect, count(*)::DOUBLE AS holders FROM {categories} GROUP BY value, 1)
            GROUP BY aspect HAVING sum(holders * (holders - 1)) > {LEAST_AGREEMENT} * size * size
            UNION ALL SELECT aspect, true, count(*) FROM {quantities} GROUP BY aspect)
        """
    )
    # Half of a hash is a number that a float holds exactly.
    cells = f"""(
        SELECT entity, aspect, false AS is_quantity, hash(value) >> 32 AS value FROM {categories}
        UNION ALL SELECT entity, aspect, true, round(value) FROM {quantities})"""
    factors = np.full(len(columns), np.nan)
    for _ in range(MOST_SAMPLES if len(factors) > 1 else 0):
        if not np.isnan(factors).any():
            break
        seed = int(np.isnan(factors).argmax())
        sample = work.columns(
            f"""
            WITH placed AS NOT MATERIALIZED (
                FROM {cells} JOIN {columns} USING (aspect, is_quantity))
            SELECT entity, place, is_quantity, min(value)::DOUBLE AS value, count(*) AS items
            FROM placed WHERE entity IN (
                SELECT entity FROM {entities} SEMI JOIN (FROM placed WHERE place = {seed})
                USING (entity) ORDER BY hash(name), entity LIMIT {SAMPLE})
            GROUP BY ALL
            """
        )
        places, found = _judged(sample)
        factors[places] = np.where(np.isnan(factors[places]), found, factors[places])
        factors[seed] = np.nan_to_num(factors[seed], nan=1)
    judged = work.empty("place BIGINT, factor DOUBLE")
    judged.append(place=np.arange(len(factors)), factor=np.nan_to_num(factors, nan=1).round(2))
    return work.view(
        f"SELECT aspect, is_quantity, factor FROM {columns} JOIN {judged} USING (place)"
    )


def _judged(sample: Columns) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return the places and factors of the columns that most of a sample has. A list keeps 1."""
    rows = np.unique(sample["entity"], return_inverse=True)[1]
    places, firsts, columns, sizes = np.unique(sample["place"], True, True, True)
    cells = np.full((len(places), rows.max() + 1), np.nan)
    cells[columns, rows] = sample["value"]
    is_common = 2 * sizes > cells.shape[1]
    compared = is_common & (np.bincount(columns, sample["items"]) < 1.2 * sizes)
    factors = np.ones(len(places))
    if compared.sum() > 1 and cells.shape[1] > 2:
        least = tuned(Parameters).least_weight
        highest = highest_correlations(cells[compared], sample["is_quantity"][firsts][compared])
        factors[compared] = least + (1 - least) * np.minimum(highest / ENOUGH, 1)
    return places[is_common], factors[is_common]


def highest_correlations(
    cells: NDArray[np.float64], is_quantity: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """Correlate columns by how much each pair of entities differs in them, as in Mantel's test.

    `cells` has a row for each column, with NaN for no value. Return each column's highest
    correlation with another.

    >>> cells = np.array([[1.0, 1, 9, 9], [2, 2, 5, 5]])
    >>> highest_correlations(cells, np.array([True, False])).round(2)
    array([1., 1.], dtype=float32)
    """
    one, other = np.triu_indices(cells.shape[1], 1)
    centred = np.empty((len(cells), len(one)), np.float32)
    for row, values, is_ordered in zip(centred, cells, is_quantity, strict=True):
        distances = np.abs(values[one] - values[other])
        distances = distances if is_ordered else np.minimum(distances, 1)
        row[:] = np.nan_to_num(distances - np.nanmean(distances))
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-9)
    correlations = np.abs(centred @ centred.T)
    np.fill_diagonal(correlations, 0)
    highest: NDArray[np.float32] = correlations.max(axis=1)
    return highest
