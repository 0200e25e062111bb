"""What the set models need to know of each name, for the records of `records.py`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from suchlike.index.lists import Ids, Records
from suchlike.index.records import GREATEST_COUNT, LEAST_COUNT, PROFILE, SHARE_PARTS

Column = NDArray[Any]

# Edges are summed in slices, so that no temporary array is as long as all of them.
_SLICE = 2**20


def profiles(
    entity: NDArray[np.int32],
    concept: NDArray[np.int32],
    count: NDArray[np.float64],
    keys: Iterable[Sequence[str]],
    size: int,
) -> dict[str, Column]:
    """Each profile field for the names 0 to `size` - 1, whose keys come in batches."""

    def sums(ends: Column, term: Callable[[Column, Column, Column], Any]) -> Column:
        """For each name, the sum of `term(entity, concept, count)` over the edges that it ends."""
        totals = np.zeros(size)
        for start in range(0, len(ends), _SLICE):
            part = slice(start, start + _SLICE)
            counts = count[part].clip(LEAST_COUNT, GREATEST_COUNT)
            np.add.at(totals, ends[part], term(entity[part], concept[part], counts))
        return totals.astype(np.float32)

    heads, words = _spellings(keys, size)
    entity_total = sums(entity, lambda e, c, n: n)
    concept_total = sums(concept, lambda e, c, n: n)
    entity_weight = sums(entity, lambda e, c, n: np.log1p(n))
    concept_weight = sums(concept, lambda e, c, n: np.log1p(n))
    squares = sums(entity, lambda e, c, n: (n / concept_total[c]) ** 2)
    under_own_head = sums(entity, lambda e, c, n: n * (heads[e] == heads[c])) * (words > 1)
    concept_share = (
        _share(concept_total, concept_total + entity_total)
        + 2 * _share_by_head(heads, concept_weight, concept_weight + entity_weight)
    ) / 3
    degree = sums(entity, lambda e, c, n: 1.0)
    return {
        "concept_total": concept_total,
        "concept_weight": concept_weight,
        "member_count": sums(concept, lambda e, c, n: 1.0).astype(np.uint32),
        "entity_total": entity_total,
        "entity_norm": np.sqrt(squares).clip(LEAST_COUNT),
        "log_weight": np.log(entity_weight.clip(LEAST_COUNT)).astype(np.float16),
        "head": heads.astype(np.uint16),
        "head_share": _byte(_share(under_own_head, entity_total)),
        "concept_share": _byte(concept_share),
        "words": words,
        "concept_count": degree.clip(max=255).astype(np.uint8),
        "entity_weight": entity_weight,
        "degree": degree.astype(np.uint32),
    }


def blank_profiles(ids: Ids, keys: Sequence[str]) -> Records:
    """The profiles of names that have no edges."""
    blank = np.zeros(len(ids), PROFILE)
    heads, blank["words"] = _spellings([keys], len(keys))
    blank["id"], blank["head"] = ids, heads.astype(np.uint16)
    return blank


def changed_profiles(before: Records, changes: Records) -> Records:
    """Return the profiles after `changes`. `before` is in order of id, and covers both ends.

    Sums and numbers of edges are brought up to date. The other fields are only weights, which
    depend on much of the graph, and lag until the next compaction.
    """
    after = before.copy()
    entity, concept = (before["id"].searchsorted(changes[end]) for end in ("start", "end"))
    old, new = changes["old"].astype(float), changes["new"].astype(float)

    def shift(field: str, ends: Ids, amounts: Column) -> Column:
        sums: Column = before[field] + np.bincount(ends, amounts, len(before))
        return sums

    gained = np.sign(new) - np.sign(old)
    for ends, number, total, weight in (
        (entity, "degree", "entity_total", "entity_weight"),
        (concept, "member_count", "concept_total", "concept_weight"),
    ):
        after[number] = shift(number, ends, gained).round()
        after[total] = shift(total, ends, new - old).clip(LEAST_COUNT)
        after[weight] = shift(weight, ends, np.log1p(new) - np.log1p(old)).clip(LEAST_COUNT)
    after["concept_count"] = after["degree"].clip(max=255)
    after["log_weight"] = np.log(after["entity_weight"])
    new_squares = np.where(old > 0, 0, new / after["concept_total"][concept]) ** 2
    squares = before["entity_norm"].astype(float) ** 2 + np.bincount(
        entity, new_squares, len(before)
    )
    after["entity_norm"] = np.sqrt(squares).clip(LEAST_COUNT)
    is_new = (before["degree"] == 0) & (before["member_count"] == 0)
    own_share = _share(after["concept_total"], after["concept_total"] + after["entity_total"])
    after["concept_share"][is_new] = _byte(own_share[is_new])
    return after


def changed_totals(
    totals: dict[str, float], before: Records, after: Records, changes: Records
) -> dict[str, float]:
    """A graph's totals after the same changes."""
    added = float(changes["new"].sum(dtype=float) - changes["old"].sum(dtype=float))
    joined = int(np.count_nonzero(after["degree"])) - int(np.count_nonzero(before["degree"]))
    return totals | {
        "total": max(totals.get("total", 0) + added, LEAST_COUNT),
        "with_concepts": totals.get("with_concepts", 0) + joined,
    }


def _spellings(keys: Iterable[Sequence[str]], size: int) -> tuple[Column, Column]:
    """A hash of each key's last word, and its number of words."""
    heads, words = np.zeros(size, np.uint32), np.zeros(size, np.uint8)
    start = 0
    for batch in keys:
        part = slice(start, start + len(batch))
        heads[part] = [crc32(key.rpartition(" ")[2].encode()) for key in batch]
        words[part] = np.minimum([key.count(" ") + 1 for key in batch], 4)
        start = part.stop
    return heads, words


def _share(part: Column, whole: Column) -> Column:
    shares: Column = part / whole.clip(LEAST_COUNT)
    return shares


def _share_by_head(heads: Column, part: Column, whole: Column) -> Column:
    """Return, for each name, the `_share` pooled over all names with the same last word."""
    groups = np.unique(heads, return_inverse=True)[1]
    return _share(np.bincount(groups, part), np.bincount(groups, whole)).astype(np.float32)[groups]


def _byte(shares: Column) -> Column:
    parts: Column = np.rint(SHARE_PARTS * shares).astype(np.uint8)
    return parts
