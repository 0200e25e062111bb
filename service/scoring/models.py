"""Every model that completes a set, by name."""

from collections.abc import Callable
from itertools import product

from suchlike.scoring.baselines import bayesian_sets, knn, lca
from suchlike.scoring.default import default
from suchlike.scoring.published import Published
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.support import ScoredGraph
from suchlike.scoring.taxonomy import Query

Model = Callable[[ScoredGraph, Query], Ranking]

_PARTS = product(("prm", "rem"), ("pp", "fg"), ("ba", "no"))

MODELS: dict[str, Model] = {
    "default": default,
    **{"+".join(parts): Published(*parts) for parts in _PARTS},
    "lca": lca,
    "knn": knn,
    "bayesian-sets": bayesian_sets,
}
