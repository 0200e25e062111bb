"""The published measures of relatedness, from the pages that link to each entity.

Under `diser` an entity's features are those pages, as a unit vector. Under `wlm` each feature's
weight is the number of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from suchlike.index.kinds import DISER, DOCUMENT, WLM, Kind
from suchlike.scoring.incidence import sum_by_id
from suchlike.scoring.taxonomy import Ids, Lists, Vector

MeasureName = Literal["default", "diser", "wlm"]
Scores = tuple[Ids, Vector]


class Vectors(Protocol):
    """What a measure needs of a source."""

    @property
    def totals(self) -> dict[str, float]: ...

    def features(self, kind: Kind, entities: Ids) -> Lists: ...

    def holders(self, kind: Kind, features: Ids) -> Lists: ...


@dataclass(frozen=True)
class Measure:
    kinds: tuple[Kind]
    scores: Callable[[Vectors, Kind, Ids], Scores]  # every entity's mean score with the given ones
    parts: Callable[[Vectors, Kind, Ids], Scores]  # the score of two entities, by linking page


def diser_scores(source: Vectors, kind: Kind, entities: Ids) -> Scores:
    records = source.features(kind, entities).records
    pages, mean = sum_by_id(records["id"], records["weight"].astype(float) / len(entities))
    lengths, holders = source.holders(kind, pages)
    return sum_by_id(holders["id"], mean.repeat(lengths) * holders["weight"])


def diser_parts(source: Vectors, kind: Kind, pair: Ids) -> Scores:
    pages, one, other = _shared_pages(source, kind, pair)
    return pages, one * other


def milne_witten(shared: Vector, one: Vector, other: Vector, pages: float) -> Vector:
    """Return relatedness from the numbers of pages that link to each of two entities, and to both.

    >>> milne_witten(np.array([10.0]), np.array([10.0]), np.array([100.0]), 1000)
    array([0.5])
    """
    spread = np.log(pages / np.minimum(one, other))
    distance = np.log(np.maximum(one, other) / shared) / np.maximum(spread, 1e-12)
    return np.asarray(np.maximum(1 - distance, 0))


def wlm_scores(source: Vectors, kind: Kind, entities: Ids) -> Scores:
    lengths, records = source.features(kind, entities)
    each = []
    for linking in np.split(records["id"].astype(np.intp), lengths.cumsum()[:-1]):
        holders = source.holders(kind, linking).records
        ids, shared = sum_by_id(holders["id"], np.ones(len(holders)))
        sizes = sum_by_id(holders["id"], holders["weight"].astype(float))[1] / shared
        own_size = np.array([len(linking)], float)
        each.append((ids, milne_witten(shared, own_size, sizes, source.totals[DOCUMENT.name])))
    ids, sums = sum_by_id(*map(np.concatenate, zip(*each, strict=True)))
    return ids, sums / len(entities)


def wlm_parts(source: Vectors, kind: Kind, pair: Ids) -> Scores:
    pages, one, other = _shared_pages(source, kind, pair)
    shared = np.full(len(pages), float(len(pages)))
    return pages, milne_witten(shared, one, other, source.totals[DOCUMENT.name]) / shared


def _shared_pages(source: Vectors, kind: Kind, pair: Ids) -> tuple[Ids, Vector, Vector]:
    """Return the pages that link to both entities, and their weights for the one and the other."""
    lengths, records = source.features(kind, pair)
    one, other = np.split(records, lengths[:1])
    pages, left, right = np.intersect1d(one["id"], other["id"], True, return_indices=True)
    return pages.astype(np.intp), one["weight"][left].astype(float), other["weight"][right]


MEASURES = {
    "diser": Measure((DISER,), diser_scores, diser_parts),
    "wlm": Measure((WLM,), wlm_scores, wlm_parts),
}
