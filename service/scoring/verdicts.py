"""Learn from accepted and rejected names what sets the one apart from the other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from suchlike.core.names import name_key
from suchlike.scoring.bodies import Body
from suchlike.scoring.support import ScoredGraph
from suchlike.scoring.taxonomy import Ids, Query, Vector

RIDGE = 0.5
# Any two names count as this much alike, so that having more verdicts of one sort teaches nothing.
COMMON_LIKENESS = 0.3
SAME_HEAD = 0.3  # added for the same last word: who rejects "toxic metal" will reject "heavy metal"


def predicted_verdicts(
    graph: ScoredGraph, bodies: Sequence[Body], query: Query, candidates: Ids
) -> Vector:
    """A ridge regression's guess for each candidate, where an example is 1 and a negative -1."""
    judged = query.given
    likeness = np.sum([body.weight * _cosines(body, judged, candidates) for body in bodies], axis=0)
    likeness = likeness / likeness.diagonal().mean() + COMMON_LIKENESS
    likeness += SAME_HEAD * _same_heads(graph, judged, candidates)
    among_judged, with_candidates = np.split(likeness, [len(judged)])
    verdicts = np.repeat([1.0, -1.0], [len(query.examples), len(query.negatives)])
    parts = np.linalg.solve(among_judged + RIDGE * np.eye(len(judged)), verdicts)
    predictions: Vector = with_candidates @ parts
    return predictions


def _same_heads(graph: ScoredGraph, judged: Ids, candidates: Ids) -> NDArray[np.bool_]:
    names = graph.names([*judged.tolist(), *candidates.tolist()])
    numbers: dict[str, int] = {}
    heads = np.array(
        [numbers.setdefault(name_key(it).rpartition(" ")[2], len(numbers)) for it in names]
    )
    same: NDArray[np.bool_] = heads[:, None] == heads[: len(judged)]
    return same


def _cosines(body: Body, judged: Ids, candidates: Ids) -> Vector:
    """A row for each judged name and then each candidate, and a column for each judged name."""
    from scipy.sparse import csr_array

    rows = body.vectors(np.concatenate([judged, candidates]))
    starts = rows.rows.searchsorted(np.arange(rows.height + 1))
    matrix = csr_array((rows.unit_rows, rows.columns, starts), (rows.height, len(rows.ids)))
    cosines: Vector = (matrix @ matrix[: len(judged)].T).toarray()
    return cosines
