"""Tell when examples can be read in several ways."""

import numpy as np

from suchlike.scoring.candidates import best
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Ids, Taxonomy, Vector

CONCEPTS = 6  # the most that are compared
LEAST_AFFINITY = 0.1  # as a part of the leading concept's
TYPICAL_MEMBERS = 20
KNOWN_MEMBERS = 10_000
OVERLAP = 0.25


def senses(taxonomy: Taxonomy, examples: Ids) -> list[tuple[int, float]]:
    """A concept and a share for each reading of the examples, or nothing if they have only one.

    A reading is a concept of all the examples. Two are one reading if many typical members of
    either are members of the other, as with "country" and "emerging market".
    """
    found = Incidence.of(taxonomy.concepts(examples))
    shared = (found.coverage == found.height) & (found.profiles["member_count"] > found.height)
    affinity = found.affinity * shared
    top = best(affinity, CONCEPTS)
    top = top[affinity[top] > LEAST_AFFINITY * affinity[top[0]]]
    if len(top) < 2:
        return []

    overlaps = _overlaps(taxonomy, found.ids[top], examples)
    # Each concept joins the reading of the first that it overlaps, which may be itself.
    leaders = (np.maximum(overlaps, overlaps.T) >= OVERLAP).argmax(axis=1)
    for place, leader in enumerate(leaders):
        leaders[place] = leaders[leader]
    if not leaders.any():
        return []
    shares = np.bincount(leaders, affinity[top]) / affinity[top].sum()
    order = best(shares, int(np.count_nonzero(shares)))
    return list(zip(found.ids[top[order]].tolist(), shares[order].tolist(), strict=True))


def _overlaps(taxonomy: Taxonomy, concepts: Ids, examples: Ids) -> Vector:
    """For each pair of concepts, the part of one's typical members that are in the other."""
    lengths, records = taxonomy.members(concepts)
    lists = np.split(records["id"], lengths.cumsum()[:-1])
    given = set(examples.tolist())
    typical = [
        [id_ for id_ in ids[: TYPICAL_MEMBERS + len(given)].tolist() if id_ not in given]
        for ids in lists
    ]
    typical = [ids[:TYPICAL_MEMBERS] for ids in typical]
    sizes = np.array([len(ids) for ids in typical])
    wanted = np.concatenate(typical).astype(np.uint32)
    known = [np.sort(ids[:KNOWN_MEMBERS]) for ids in lists]
    hits = np.array([ids.take(ids.searchsorted(wanted), mode="clip") == wanted for ids in known])
    overlaps: Vector = np.add.reduceat(hits, sizes.cumsum() - sizes, axis=1, dtype=float) / sizes
    return overlaps
