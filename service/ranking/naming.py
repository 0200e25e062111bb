"""Name a set by the features that its examples share."""

from typing import NamedTuple

import numpy as np

from suchlike.evidence.interface import Description, Query
from suchlike.index.reading import Index
from suchlike.ranking.join import chosen_evidence, descriptions
from suchlike.scoring.features import Feature, strongest
from suchlike.scoring.taxonomy import Ids, Vector


class SetName(NamedTuple):
    feature: Feature
    score: float
    examples: Ids  # the places of the examples that have the feature


def name_set(graph: Index, query: Query, limit: int) -> list[SetName]:
    """Return the features that best name the examples, with scores that add up to 1 over all.

    A good name covers all the examples, is often used for them, and has few other holders.
    """
    described = descriptions(chosen_evidence(graph, query), query)
    scores = [_aptness(it) for it in described]
    whole = sum(float(own.sum()) for own in scores)
    return [
        SetName(feature, score / whole, rows.rows[rows.ids[rows.columns] == feature.id])
        for place, feature, score in strongest(graph, described, scores, limit)
        for rows in [described[place].rows]
    ]


def _aptness(description: Description) -> Vector:
    rows = description.rows
    aptness: Vector = rows.column_sums(description.salience) * rows.coverage.astype(np.float64) ** 3
    return aptness
