"""Every model that completes a set, by name."""

from collections.abc import Callable
from itertools import product

from suchlike.index.reading import Index
from suchlike.ranking.default import default
from suchlike.scoring.baselines import bayesian_sets, knn, lca
from suchlike.scoring.published import Published
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.taxonomy import Query

Model = Callable[[Index, Query], Ranking]

_PARTS = product(("prm", "rem"), ("pp", "fg"), ("ba", "no"))

MODELS: dict[str, Model] = {
    "default": default,
    **{"+".join(parts): Published(*parts) for parts in _PARTS},
    "lca": lca,
    "knn": knn,
    "bayesian-sets": bayesian_sets,
}
