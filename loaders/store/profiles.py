"""What the set models need to know of each name, for `cypher.records`."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suchlike.cypher.records import CONCEPT, GREATEST_COUNT, LEAST_COUNT, MEMBER, SHARE_PARTS


def profiles(
    entity: NDArray[np.int32],
    concept: NDArray[np.int32],
    count: NDArray[np.float64],
    keys: Iterable[Sequence[str]],
    size: int,
) -> dict[str, NDArray[Any]]:
    """Each profile field for the names 0 to `size` - 1, whose keys come in batches."""
    count = count.clip(LEAST_COUNT, GREATEST_COUNT)
    entity_total = np.bincount(entity, count, size)
    concept_total = np.bincount(concept, count, size)
    weight = np.log1p(count)
    fields = {
        "entity_total": entity_total,
        "concept_total": concept_total,
        "entity_weight": np.bincount(entity, weight, size),
        "concept_weight": np.bincount(concept, weight, size),
        "entity_norm": np.sqrt(np.bincount(entity, (count / concept_total[concept]) ** 2, size)),
        "member_count": np.bincount(concept, minlength=size),
        "concept_count": np.bincount(entity, minlength=size).clip(max=2**16 - 1),
    }
    heads = np.concatenate([np.array([hash(k.rpartition(" ")[2]) for k in b]) for b in keys])
    same = heads[entity] == heads[concept]
    head_total = np.bincount(entity[same], count[same], size)
    fields["head_share"] = np.rint(SHARE_PARTS * head_total / entity_total.clip(LEAST_COUNT))
    both = (entity_total + concept_total).clip(LEAST_COUNT)
    fields["concept_share"] = np.rint(SHARE_PARTS * concept_total / both)
    types = dict(CONCEPT.descr + MEMBER.descr)
    return {name: values.astype(types[name]) for name, values in fields.items()}
