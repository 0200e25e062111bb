"""A few of a source's rows, for a newcomer's first questions."""

from itertools import chain, islice, zip_longest

import numpy as np

from suchlike.graph.identities import refs
from suchlike.graph.kinds import kinds_of
from suchlike.graph.snapshot import Snapshot
from suchlike.index.features import CELLS, DETAIL, SourceFeatures
from suchlike.index.kinds import ATTRIBUTE

SAMPLED = 60
GIVEN = 4


def sample_rows(graph: Snapshot, source: SourceFeatures) -> list[str]:
    """Return the refs of a few rows or nodes, taking their types in turn, the rarest first.

    A taxonomy and a corpus have none.
    """
    # A table's values, such as its directors, have attributes too, but no cells.
    table = DETAIL + CELLS if CELLS in source.detail_names else f"{ATTRIBUTE.name}.features"
    entities = np.unique(source.sample(table))
    spread = entities[:: max(1, len(entities) // SAMPLED)].tolist()
    by_type: dict[int | None, list[int]] = {}
    for entity, types in zip(spread, kinds_of(graph, spread), strict=True):
        by_type.setdefault(next(iter(types), None), []).append(entity)
    in_turn = chain.from_iterable(zip_longest(*sorted(by_type.values(), key=len)))
    return refs(graph, islice((entity for entity in in_turn if entity is not None), GIVEN))
