"""The default model's first step on a taxonomy. `cypher/browser/candidates.cypher` is its twin.

It uses only counts and degrees, which Cypher can read from the real relationships.
"""

from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import PANELS
from suchlike.scoring.candidates import Candidates
from suchlike.scoring.incidence import Incidence, totals
from suchlike.scoring.ordering import best, ties
from suchlike.scoring.taxonomy import Ids, Matrix, Taxonomy, Vector

# The best concepts are read up to these limits. The others only lengthen a short list.
MOST_CONCEPTS, MOST_MEMBERS = 50, 3_000
FEWEST_MEMBERS = 300  # until there are as many, a concept of any size is read


@tunable("retrieval")
class Parameters:
    """The Cypher twin has the same numbers."""

    coverage: float = step(2.0, off=0.0)  # a concept's weight rises with this power of its examples
    breadth: float = step(0.7, off=0.0)  # and falls with this power of its members


class Retrieved(NamedTuple):
    columns: Ids  # the places of the concepts that were read, among those of the examples
    unread: Ids
    weights: Vector  # of the concepts that were read
    found: Candidates
    strengths: Vector  # w(e,c) for each edge
    scores: Vector  # Σ weight(c) · w(e,c) for each candidate
    by_panel: Matrix  # the same, with a row for the part of each group of examples


def retrieve(
    taxonomy: Taxonomy, examples: Incidence, depth: int = 1, columns: Ids | None = None
) -> Retrieved:
    """Weigh the examples' concepts, and give the members of the best a first score.

    With w(e,c) = log(1 + n(e,c)), a concept weighs coverage² · Σ w(e,c) / √w(e) / members^0.7.
    `depth` multiplies the limits on what is read, and `columns` names other concepts to read.
    """
    p, coverage, members = tuned(Parameters), examples.coverage, examples.profile("member_count")
    panels, width = min(examples.height, PANELS), len(examples.ids)
    cells = examples.rows % panels * width + examples.columns
    own = np.log1p(examples.counts)
    own /= np.sqrt(examples.row_sums(own))[examples.rows]
    votes = totals(cells, own, panels * width).reshape(panels, width)
    votes *= coverage**p.coverage / members**p.breadth
    weights = votes.sum(axis=0)

    unread = np.zeros(0, np.intp)
    if columns is None:
        columns, unread = _best_concepts(taxonomy, examples.ids, weights, members - coverage, depth)
    found = Candidates(taxonomy, examples.ids[columns])
    strengths = np.log1p(found.counts())
    terms = votes.take(columns, 1).repeat(found.lengths, 1) * strengths
    by_panel = np.array([found.sums(row) for row in terms])
    scores = by_panel.sum(axis=0)
    return Retrieved(columns, unread, weights[columns], found, strengths, scores, by_panel)


def _best_concepts(
    taxonomy: Taxonomy, ids: Ids, weights: Vector, sizes: Vector, depth: int
) -> tuple[Ids, Ids]:
    """Return the places of the concepts to read, and of the rest that have any other member.

    `sizes` counts the members that are not examples.
    """
    most_concepts, most_members = depth * MOST_CONCEPTS, depth * MOST_MEMBERS
    (useful,) = sizes.nonzero()
    order = useful[(-weights[useful]).argsort()]
    count = _how_many_fit(sizes[order[:most_concepts]], most_members)
    # Only a tie that involves the first concept left out can change which are read.
    if count < len(order) and any(ties(weights[order[count - 1 : count + 2]])):
        order = useful[best(taxonomy, ids[useful], weights[useful], most_concepts)]
        read = order[: _how_many_fit(sizes[order], most_members)]
        return read, np.setdiff1d(useful, read, assume_unique=True)
    return order[:count], order[count:]


def _how_many_fit(sizes: Vector, most: int) -> int:
    """Return how many of the first concepts, of these `sizes`, the limits on members allow.

    >>> _how_many_fit(np.array([400, 2000, 900]), 3000), _how_many_fit(np.array([9, 9000]), 3000)
    (2, 2)
    """
    running = sizes.cumsum()
    return int(np.count_nonzero((running <= most) | (running - sizes < FEWEST_MEMBERS)))
