"""Senses: the ways in which examples can be read, and ranking in one of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import Evidence
from suchlike.scoring.candidates import Candidates
from suchlike.scoring.incidence import looked_up, totals
from suchlike.scoring.ordering import best
from suchlike.scoring.taxonomy import Ids, Mask, Named, Taxonomy, Vector


@tunable("senses")
class Parameters:
    # A member is wholly of a sense if its P(c|e) is this share of what is usual for a member.
    purity: float = step(0.3, off=1e-9)


class Sense(NamedTuple):
    entity: int  # a concept, or a name that has only this sense
    share: float
    is_concept: bool


def senses(names: Named, evidence: Sequence[Evidence], examples: Ids) -> list[Sense]:
    """Return the senses of the examples, from the first evidence in which they have several.

    A sense is a group of linked readings, and is called by the strongest of them.
    """
    for it in evidence:
        if not (readings := it.readings(examples)) or readings.linked.all():
            continue
        groups = _first_of_group(readings.linked)
        shares = totals(groups, readings.weights, len(groups))
        shares[np.bincount(groups, minlength=len(groups)) < readings.smallest_group] = 0
        shares[shares < readings.least_share * shares.sum()] = 0
        if (count := int(np.count_nonzero(shares))) > 1:
            order = best(names, readings.ids, shares, count)
            found = zip(
                readings.ids[order].tolist(), (shares[order] / shares.sum()).tolist(), strict=True
            )
            return [Sense(entity, share, it.source is None) for entity, share in found]
    return []


def sense_factors(taxonomy: Taxonomy, concept: int, ids: Ids) -> Vector:
    """Return what the scores of `ids` are multiplied by, to read them in the sense of `concept`.

    That is 0 for a name outside the concept. For a member, it rises with its P(c|e), up to 1:
    a fruit that was once called a company is not much of a company.
    """
    members = Candidates(taxonomy, np.array([concept]))
    if not len(members.ids):
        return np.zeros(len(ids))
    counts = members.sums(members.counts())
    shares = counts / members.profile("entity_total")
    usual = np.average(shares, weights=counts)
    return looked_up(members.ids, np.minimum(shares / usual / tuned(Parameters).purity, 1), ids)


def _first_of_group(linked: Mask) -> Ids:
    """Put each reading in the group of the first that it is linked to, which may be itself.

    So a weak reading that is linked to two strong ones does not make them one sense.

    >>> _first_of_group(np.array([[1, 0, 1, 0], [0, 1, 1, 0], [1, 1, 1, 1], [0, 0, 1, 1]], bool))
    array([0, 1, 0, 0])
    """
    first: Ids = linked.argmax(axis=1)
    for place, earlier in enumerate(first):
        first[place] = first[earlier]
    return first
