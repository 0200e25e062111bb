"""Tell when examples can be read in several ways."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from suchlike.core.tuning import step, tunable, tuned
from suchlike.index.kinds import PEER
from suchlike.index.lists import IdSet
from suchlike.index.reading import Index
from suchlike.scoring.candidates import Candidates
from suchlike.scoring.incidence import Incidence, looked_up, totals
from suchlike.scoring.ordering import best, most_frequent
from suchlike.scoring.support import FeatureSource
from suchlike.scoring.taxonomy import Ids, Query, Taxonomy, Vector

CONCEPTS = 6  # the most that are compared
LEAST_AFFINITY = 0.1  # as a part of the leading concept's
TYPICAL_MEMBERS = 20
OVERLAP = 0.25

PEERS = 30  # the most that are grouped, in a text
SMALLEST_GROUP = 4
LEAST_SHARE = 0.3  # or half of that for one example, which is far more often ambiguous
CLOSE = 0.25  # two are in one group if each is at least so much like the other


@tunable("senses")
class Parameters:
    # A score falls with this power of how little its candidate is of the chosen sense.
    # A member is wholly of a sense if its P(c|e) is this share of what is usual for a member.
    purity: float = step(0.3, off=1e-9)


def sense_factors(taxonomy: Taxonomy, query: Query, ids: Ids) -> Vector:
    """Return what the scores of `ids` are multiplied by, to read them as `query.concept`.

    That is 0 for a name outside the concept. For a member, it rises with its P(c|e), up to 1:
    a fruit that was once called a company is not much of a company.
    """
    members = Candidates(taxonomy, np.array([query.concept]))
    if not len(members.ids):
        return np.zeros(len(ids))
    counts = members.sums(members.counts())
    shares = counts / members.profile("entity_total")
    usual = np.average(shares, weights=counts)
    return looked_up(members.ids, np.minimum(shares / usual / tuned(Parameters).purity, 1), ids)


def senses(taxonomy: Taxonomy, examples: Ids) -> list[tuple[int, float]]:
    """A concept and a share for each reading of the examples, or nothing if they have only one.

    A reading is a concept of all the examples. Two are one reading if many typical members of
    either are members of the other, as with "country" and "emerging market".
    """
    lists = taxonomy.concepts(examples)
    if min(lists.lengths.tolist(), default=0) < 2:
        return []
    found = Incidence.of(lists)
    (shared,) = (found.coverage == found.height).nonzero()
    shared = shared[found.profiles["member_count"][shared] > found.height]
    if len(shared) < 2:
        return []
    affinity = found.affinity
    strong = shared[affinity[shared] > LEAST_AFFINITY * affinity[shared].max()]
    if len(strong) < 2:
        return []
    top = strong[best(taxonomy, found.ids[strong], affinity[strong], CONCEPTS)]

    overlaps = _overlaps(taxonomy, found.ids[top], examples)
    # Each concept joins the reading of the first that it overlaps, which may be itself.
    leaders = (np.maximum(overlaps, overlaps.T) >= OVERLAP).argmax(axis=1)
    for place, leader in enumerate(leaders):
        leaders[place] = leaders[leader]
    if not leaders.any():
        return []
    shares = np.bincount(leaders, affinity[top]) / affinity[top].sum()
    order = best(taxonomy, found.ids[top], shares, int(np.count_nonzero(shares)))
    return list(zip(found.ids[top[order]].tolist(), shares[order].tolist(), strict=True))


def _overlaps(taxonomy: Taxonomy, concepts: Ids, examples: Ids) -> Vector:
    """For each pair of concepts, the part of one's typical members that are in the other."""
    members = taxonomy.members(concepts)
    frequent = most_frequent(taxonomy, members, TYPICAL_MEMBERS + len(examples))
    ids, ends = members.records["id"].copy(), members.lengths.cumsum()
    frequent = frequent[(ids[frequent, None] != examples).all(axis=1)]
    sizes = np.bincount(ends.searchsorted(frequent, "right"))
    typical = ids[frequent]
    hits = np.empty((len(concepts), len(typical)), bool)
    for row, (start, end) in enumerate(pairwise([0, *ends.tolist()])):
        own = ids[start:end]
        own.sort()
        hits[row] = own.take(own.searchsorted(typical), mode="clip") == typical
    overlaps: Vector = np.add.reduceat(hits, sizes.cumsum() - sizes, axis=1, dtype=float) / sizes
    return overlaps


def senses_in_text(graph: Index, examples: Ids) -> list[tuple[int, float]]:
    """A term and a share for each group that the examples' common peers fall into, if several."""
    source = next((it for it in graph.feature_sources(examples) if PEER in it.kinds), None)
    if source is None:
        return []
    own = Incidence.of(source.features(PEER, examples), "weight")
    (common,) = (own.coverage == len(examples)).nonzero()
    likeness = own.column_sums(own.counts)[common]
    top = best(graph, own.ids[common], likeness, PEERS)
    peers, likeness = own.ids[common[top]], likeness[top]
    if len(peers) < 2 * SMALLEST_GROUP:
        return []

    leaders = _first_of_group(_peers_of_each_other(source, peers))
    shares = totals(leaders, likeness, len(peers))
    shares[np.bincount(leaders, minlength=len(peers)) < SMALLEST_GROUP] = 0
    shares[shares < (LEAST_SHARE if len(examples) > 1 else LEAST_SHARE / 2) * shares.sum()] = 0
    if np.count_nonzero(shares) < 2:
        return []
    order = best(graph, peers, shares, int(np.count_nonzero(shares)))
    return list(zip(peers[order].tolist(), (shares[order] / shares.sum()).tolist(), strict=True))


def _peers_of_each_other(source: FeatureSource, terms: Ids) -> NDArray[np.bool_]:
    lists = source.features(PEER, terms)
    ids = lists.records["id"]
    (close,) = (IdSet(terms).has(ids) & (lists.records["weight"] > CLOSE)).nonzero()
    order = terms.argsort()
    linked = np.eye(len(terms), dtype=bool)
    owners = lists.lengths.cumsum().searchsorted(close, "right")
    linked[owners, order[terms.searchsorted(ids[close], sorter=order)]] = True
    return linked & linked.T


def _first_of_group(linked: NDArray[np.bool_]) -> Ids:
    """For each place, the first that a chain of links leads to. Each is linked to itself.

    >>> _first_of_group(np.array([[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 1], [1, 0, 1, 1]], bool))
    array([0, 1, 0, 0])
    """
    reach = linked.astype(float)
    for _ in range(len(linked).bit_length()):
        reach = np.sign(reach @ reach)
    first: Ids = reach.argmax(axis=1)
    return first
