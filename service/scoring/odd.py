"""Find the example that does not belong."""

from typing import NamedTuple

import numpy as np

from suchlike.scoring.incidence import Incidence, grouped, totals
from suchlike.scoring.ordering import best, most_frequent
from suchlike.scoring.taxonomy import Ids, Lists, Taxonomy, Vector

# Dog and trout may share no concept, but mammal and fish do.
INDIRECT = 0.25  # the weight of a concept's concepts
FOLLOWED = 20  # of each name's most frequent concepts


class Oddness(NamedTuple):
    """One entry for each example, in the order given."""

    scores: Vector  # 0 if it has just the others' concepts, 1 if it has none of them
    lacking: list[Ids]  # the concepts that most of the others have and it lacks, best first


def odd_one_out(taxonomy: Taxonomy, examples: Ids, reasons: int = 5) -> Oddness:
    """One less each example's mean Bhattacharyya coefficient with the others."""
    lists = taxonomy.concepts(examples)
    direct, reach = Incidence.of(lists), _two_steps(taxonomy, lists)
    others = max(len(examples) - 1, 1)
    roots = np.sqrt(reach.row_shares(reach.counts))
    likeness = reach.row_sums(roots * (reach.column_sums(roots)[reach.columns] - roots)) / others

    # Extracted data leads almost anywhere in two steps, so those only explain what one cannot.
    lacking = zip(
        _lacking(taxonomy, direct, examples), _lacking(taxonomy, reach, examples), strict=True
    )
    return Oddness(
        (1 - likeness).clip(0, 1), [(near if len(near) else far)[:reasons] for near, far in lacking]
    )


def _lacking(taxonomy: Taxonomy, found: Incidence, examples: Ids) -> list[Ids]:
    """For each row, the concepts that it lacks and most of the other rows have."""
    coverage = found.coverage
    (common,) = (2 * coverage > found.height - 1).nonzero()
    ids, strengths = found.ids[common], (found.affinity * coverage**3)[common]
    ids = ids[best(taxonomy, ids, strengths, len(ids))]
    owned = np.split(found.ids[found.columns], found.rows.searchsorted(range(1, found.height)))
    return [
        ids[~np.isin(ids, own) & (ids != example)]
        for own, example in zip(owned, examples, strict=True)
    ]


def _two_steps(taxonomy: Taxonomy, lists: Lists) -> Incidence:
    """The entities' concepts and those concepts' own, weighted by the chance of walking there."""
    direct = Incidence.of(lists)
    chances = direct.row_shares(direct.counts)
    followed = most_frequent(taxonomy, lists, FOLLOWED)
    further = taxonomy.concepts(direct.ids[direct.columns[followed]])
    above, kept = Incidence.of(further), most_frequent(taxonomy, further, FOLLOWED)
    via = followed[above.rows[kept]]

    rows = np.concatenate([direct.rows, direct.rows[via]])
    records = np.concatenate([lists.records, further.records[kept]])
    onward = INDIRECT * chances[via] * above.row_shares(above.counts)[kept]
    first, columns = grouped(records["id"])
    cells, merged = np.unique(rows * len(first) + columns, return_inverse=True)
    weights = totals(merged, np.concatenate([chances, onward]), len(cells))
    ids = records["id"][first].astype(np.intp)
    rows, columns = np.divmod(cells, len(first))
    return Incidence(direct.height, ids, records[first], rows, columns, weights)
