"""Concepts two steps up: dog and trout may share no concept, but mammal and fish do."""

import numpy as np

from suchlike.scoring.incidence import Incidence, grouped, totals
from suchlike.scoring.ordering import most_frequent
from suchlike.scoring.taxonomy import Ids, Taxonomy

INDIRECT = 0.25  # the weight of a concept's concepts
FOLLOWED = 20  # of each name's most frequent concepts


def two_steps(taxonomy: Taxonomy, entities: Ids) -> Incidence:
    """The entities' concepts and those concepts' own, weighted by the chance of walking there."""
    lists = taxonomy.concepts(entities)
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
    rows, columns = np.divmod(cells, max(len(first), 1))
    return Incidence(direct.height, ids, records[first], rows, columns, weights)
