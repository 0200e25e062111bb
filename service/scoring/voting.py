"""How examples vote for their features, whatever the kind."""

import numpy as np

from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import Incidence, totals
from suchlike.scoring.taxonomy import Vector

EMPHASIS = 1.5  # an example's vote for a feature rises with this power of its weight there
PANELS = 3  # more examples than this vote in as many groups
DOUBT = 0.06  # the share that a panel grants to a candidate it knows nothing of


def by_panel(examples: Incidence, votes: Vector) -> Vector:
    """The votes on the examples' edges, summed: a row for each panel, a column for each feature."""
    panels, width = min(examples.height, PANELS), len(examples.ids)
    cells = examples.rows % panels * width + examples.columns
    return totals(cells, votes, panels * width).reshape(panels, width)


def support_and_agreement(
    found: Holders, votes: Vector, strengths: Vector
) -> tuple[Vector, Vector]:
    """Each candidate's Σ vote · strength over its edges, and the log of how far the panels agree.

    That is a geometric mean of their shares, so a candidate like one example and unlike another
    falls behind.
    """
    of_panels = np.array(
        [found.sums(terms) for terms in votes.repeat(found.lengths, 1) * strengths]
    )
    support = of_panels.sum(axis=0)
    of_panels /= support
    of_panels += DOUBT
    return support, np.log(of_panels.prod(axis=0)) / len(votes)
