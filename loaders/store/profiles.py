"""What the set models need to know of each name, for `cypher.records`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from suchlike.cypher.records import GREATEST_COUNT, LEAST_COUNT, SHARE_PARTS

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
        "concept_count": sums(entity, lambda e, c, n: 1.0).clip(max=255).astype(np.uint8),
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
    """The `_share` of all the names with each name's head, taken together."""
    groups = np.unique(heads, return_inverse=True)[1]
    return _share(np.bincount(groups, part), np.bincount(groups, whole)).astype(np.float32)[groups]


def _byte(shares: Column) -> Column:
    parts: Column = np.rint(SHARE_PARTS * shares).astype(np.uint8)
    return parts
