"""Relatedness from sparse vectors, whose records are an `id` and a `weight`.

Under `wlm` a vector lists the pages that link to an entity, and each weight is their number.
"""

from collections.abc import Iterable

import numpy as np

from suchlike.scoring.taxonomy import Ids, Lists, Records, Vector

Scores = tuple[Ids, Vector]


def sum_by_id(ids: Ids, values: Vector) -> Scores:
    """The distinct ids whose values add up to more than 0, ascending, and those sums.

    >>> sum_by_id(np.array([7, 2, 7]), np.array([1.0, 2.0, 3.0]))
    (array([2, 7]), array([2., 4.]))
    """
    if len(ids) and (highest := ids.max()) < 16 * len(ids):  # counting is quicker than sorting
        distinct, groups = np.arange(highest + 1), ids
    else:
        distinct, groups = np.unique(ids, return_inverse=True)
    sums = np.bincount(groups, values).astype(float)
    return distinct[sums > 0].astype(np.intp), sums[sums > 0]


def added_up(several: Iterable[Scores]) -> Scores:
    return sum_by_id(*map(np.concatenate, zip(*several, strict=True)))


def mean_vector(lists: Lists) -> Scores:
    weights = lists.records["weight"].astype(float) / len(lists.lengths)
    return sum_by_id(lists.records["id"].astype(np.intp), weights)


def dot_products(weights: Vector, holders: Lists) -> Scores:
    """A vector's dot product with every entity, from the lists of those that have its features."""
    products = np.repeat(weights, holders.lengths)
    products *= holders.records["weight"]
    return sum_by_id(holders.records["id"].astype(np.intp), products)


def milne_witten(shared: Vector, one: Vector, other: Vector, pages: int) -> Vector:
    """Relatedness from the numbers of pages that link to two entities, and to both.

    >>> milne_witten(np.array([10.0]), np.array([10.0]), np.array([100.0]), 1000)
    array([0.5])
    """
    spread = np.log(pages / np.minimum(one, other))
    distance = np.log(np.maximum(one, other) / shared) / np.maximum(spread, 1e-12)
    return np.asarray(np.maximum(1 - distance, 0))


def wlm_scores(holders: Lists, pages: int) -> Scores:
    """One entity's `wlm` with every other, from what the pages that link to it link to."""
    ids = holders.records["id"].astype(np.intp)
    distinct, shared = sum_by_id(ids, np.ones(len(ids)))
    sizes = sum_by_id(ids, holders.records["weight"].astype(float))[1] / shared
    return distinct, milne_witten(shared, np.array([len(holders.lengths)], float), sizes, pages)


def parts(measure: str, one: Records, other: Records, pages: int) -> Scores:
    """The features that two vectors share, and the part of their relatedness that each gives."""
    features, left, right = np.intersect1d(one["id"], other["id"], True, return_indices=True)
    if measure == "wlm" and len(features):
        shared, *sizes = np.array([[len(features)], [len(one)], [len(other)]], float)
        values = np.repeat(milne_witten(shared, sizes[0], sizes[1], pages) / shared, len(features))
    else:
        values = one["weight"][left].astype(float) * other["weight"][right]
    return features[values > 0].astype(np.intp), values[values > 0]
