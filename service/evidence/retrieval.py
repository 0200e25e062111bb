"""The default model's first step on a taxonomy. `cypher/browser/candidates.cypher` is its twin.

It uses only counts and degrees, which Cypher can read from the real relationships.
"""

from typing import NamedTuple

import numpy as np

from suchlike.scoring.candidates import Candidates
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ordering import best, ties
from suchlike.scoring.taxonomy import Ids, Taxonomy, Vector
from suchlike.scoring.voting import EMPHASIS, by_panel, support_and_agreement

BREADTH = 0.7  # a concept's weight falls with this power of its number of members

# The best concepts are read up to these limits. The others only lengthen a short list.
CONCEPTS_PER_EXAMPLE = 17
MEMBERS_PER_EXAMPLE = 1_000
FEWEST_EXAMPLES, MOST_EXAMPLES = 3, 12  # that count towards those limits
FEWEST_MEMBERS = 300  # until there are as many, a concept of any size is read


class Retrieved(NamedTuple):
    columns: Ids  # the places of the concepts that were read, among those of the examples
    unread: Ids
    weights: Vector  # of those concepts
    found: Candidates
    strengths: Vector  # w(e,c) for each edge
    first_scores: Vector  # Σ weight(c) · w(e,c) for each candidate
    agreement: Vector


def retrieve(
    taxonomy: Taxonomy,
    examples: Incidence,
    steering: Vector | float = 1.0,
    *,
    widely: bool = False,
    columns: Ids | None = None,
) -> Retrieved:
    """The examples vote for their concepts, and the members of the best get a first score.

    With w(e,c) = log(1 + n(e,c)), a concept weighs coverage² · Σ w(e,c)^1.5 / √w(e) / members^0.7.
    `widely` reads as much as for the most examples, and `columns` names the concepts to read.
    """
    coverage, members = examples.coverage, examples.profile("member_count")
    damped = np.log1p(examples.counts)
    votes = by_panel(examples, damped**EMPHASIS / np.sqrt(examples.row_sums(damped))[examples.rows])
    votes *= steering * coverage**2 / members**BREADTH
    weights = votes.sum(axis=0)

    unread = np.zeros(0, np.intp)
    if columns is None:
        voters = (
            MOST_EXAMPLES if widely else min(max(examples.height, FEWEST_EXAMPLES), MOST_EXAMPLES)
        )
        columns, unread = _best_concepts(
            taxonomy, examples.ids, weights, members - coverage, voters
        )
    found = Candidates(taxonomy, examples.ids[columns])
    strengths = np.log1p(found.counts())
    first_scores, agreement = support_and_agreement(found, votes.take(columns, 1), strengths)
    return Retrieved(columns, unread, weights[columns], found, strengths, first_scores, agreement)


def _best_concepts(
    taxonomy: Taxonomy, ids: Ids, weights: Vector, others: Vector, voters: int
) -> tuple[Ids, Ids]:
    """The places of the concepts to read, and of the rest that have other members."""
    most_concepts, most_members = voters * CONCEPTS_PER_EXAMPLE, voters * MEMBERS_PER_EXAMPLE
    (useful,) = others.nonzero()
    order = useful[(-weights[useful]).argsort()]
    count = _how_many_fit(others[order[:most_concepts]], most_members)
    # Only a tie that involves the first concept left out can change which are read.
    if count < len(order) and any(ties(weights[order[count - 1 : count + 2]])):
        order = useful[best(taxonomy, ids[useful], weights[useful], most_concepts)]
        read = order[: _how_many_fit(others[order], most_members)]
        return read, np.setdiff1d(useful, read, assume_unique=True)
    return order[:count], order[count:]


def _how_many_fit(sizes: Vector, most: int) -> int:
    """
    >>> _how_many_fit(np.array([400, 2000, 900]), 3000), _how_many_fit(np.array([9, 9000]), 3000)
    (2, 2)
    """
    running = sizes.cumsum()
    return int(np.count_nonzero((running <= most) | (running - sizes < FEWEST_MEMBERS)))
