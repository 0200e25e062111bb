"""Database-side augmentation: each text's vector is averaged with those of its nearest texts.

That evens out the accidents of one wording, so that texts on one subject draw together.
"""

from collections.abc import Iterator

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.index.lists import Ids
from suchlike.index.vectors import Vectors, unit_length

CELL_TEXTS = 4_096  # neighbours are sought within cells of this size, so that time is linear
POWER_ITERATIONS = 8


@tunable("smoothing")
class Parameters:
    neighbours: int = step(10, off=0)
    sharpness: float = 2.0  # a neighbour weighs as its cosine to this power


def smoothed(vectors: Vectors) -> Vectors:
    """Return, for vectors of length 1, the weighted mean of each one and its neighbours."""
    p, result = tuned(Parameters), np.empty_like(vectors)
    for cell in _cells(vectors, np.arange(len(vectors))):
        own = vectors[cell]
        cosines = own @ own.T
        count = min(p.neighbours + 1, len(cell))  # a text is its own nearest
        nearest = cosines.argpartition(-count, axis=1)[:, -count:]
        weights = np.take_along_axis(cosines, nearest, axis=1).clip(0) ** p.sharpness
        result[cell] = unit_length(np.einsum("tn,tnd->td", weights, own[nearest]))
    return result


def _cells(vectors: Vectors, members: Ids) -> Iterator[Ids]:
    """Halve `members` along their principal direction, until each part is small enough."""
    if len(members) <= CELL_TEXTS:
        yield members
        return
    centred = vectors[members]
    centred -= centred.mean(axis=0)
    direction = np.ones(vectors.shape[1], np.float32)
    for _ in range(POWER_ITERATIONS):
        direction = unit_length(centred @ direction @ centred)
    order = members[(centred @ direction).argsort(kind="stable")]
    del centred
    for half in np.array_split(order, 2):
        yield from _cells(vectors, half)
