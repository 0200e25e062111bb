"""Find the examples that do not belong."""

from typing import NamedTuple

import numpy as np

from suchlike.evidence.ancestry import two_steps
from suchlike.evidence.concepts import described
from suchlike.evidence.interface import Description, Evidence, Query
from suchlike.index.reading import Index
from suchlike.ranking.join import aspect_weight, chosen_evidence, descriptions
from suchlike.scoring.features import Feature, strongest
from suchlike.scoring.taxonomy import Ids, Vector

OUTLIER_RATIO = 0.6  # the highest ratio of an outlier's similarity to the lowest inlier's


class Oddness(NamedTuple):
    scores: Vector  # for each example: 0 if it has just the others' features, 1 if it has none
    lacking: list[list[Feature]]  # for each: what most of the others have and it lacks, best first
    outliers: Ids  # the places of the examples that stand out


def odd_one_out(graph: Index, query: Query, reasons: int = 5) -> Oddness:
    examples, evidence = query.examples, chosen_evidence(graph, query)
    likeness = _likeness(evidence, query)
    near = descriptions(evidence, query)
    # Extracted data leads almost anywhere in two steps, so those only explain what one cannot.
    far = [described(two_steps(graph, examples)) for it in evidence if it.source is None]
    lacking = zip(*(_lacking(graph, it, examples, reasons) for it in (near, far)), strict=True)
    scores = (1 - likeness).clip(0, 1)
    return Oddness(scores, [direct or indirect for direct, indirect in lacking], outliers(likeness))


def outliers(likeness: Vector) -> Ids:
    """Return up to half of the places: those below the widest gap in `likeness`, if it is wide.

    >>> outliers(np.array([0.3, 0.0, 0.4, 0.01])), outliers(np.array([0.3, 0.25, 0.4]))
    (array([1, 3]), array([], dtype=int64))
    """
    order = likeness.argsort(kind="stable")
    rising = likeness[order] + likeness.max() / 10  # so that two near 0 are not far apart
    if not rising[-1]:
        return order[:0]
    steps = (rising[:-1] / rising[1:])[: len(order) // 2]
    return order[: steps.argmin() + 1 if steps.min(initial=1) <= OUTLIER_RATIO else 0]


def _likeness(evidence: list[Evidence], query: Query) -> Vector:
    """Return each example's mean similarity to the others, over the evidence that knows it.

    Similarities run higher in some evidence, so each is first scaled to their common mean.
    """
    examples = query.examples
    relative, weights, levels = np.zeros(len(examples)), np.zeros(len(examples)), []
    for it in evidence:
        known = it.knows(examples)
        if (count := int(known.sum())) < 2:
            continue
        similarity = it.mutual_similarity(query)
        cosines = (similarity.sum(axis=1) - similarity.diagonal()) / (count - 1)
        level = float(cosines.sum()) / count
        weight = it.weight(query) * aspect_weight(it, query) * (count - 1)
        relative += weight * cosines / (level or 1)
        weights += weight * known
        levels.append(level)
    common_level = sum(levels) / (len(levels) or 1)
    return common_level * relative / np.where(weights > 0, weights, 1)


def _lacking(
    graph: Index, groups: list[Description], examples: Ids, limit: int
) -> list[list[Feature]]:
    """Return, for each example, the features that it lacks and most other examples have."""
    common = [
        it.rows.column_sums(it.salience) * coverage**3.0 * (2 * coverage > len(examples) - 1)
        for it in groups
        for coverage in [it.rows.coverage]
    ]
    ranked = strongest(graph, groups, common, sum(len(it) for it in common))
    lacking: list[list[Feature]] = [[] for _ in examples]
    for place, feature, _ in ranked:
        rows = groups[place].rows
        lacks = np.ones(len(examples), bool)
        lacks[rows.rows[rows.columns == rows.ids.searchsorted(feature.id)]] = False
        if feature.kind.of_entities:
            lacks &= examples != feature.id
        for example in lacks.nonzero()[0].tolist():
            lacking[example].append(feature)
    return [features[:limit] for features in lacking]
