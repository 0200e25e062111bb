"""A row's cells, or a node's properties and facts, as the edits leave them."""

from collections.abc import Sequence

from suchlike.graph.snapshot import Snapshot
from suchlike.index.features import CELLS, decode_cells
from suchlike.index.features import Cells as Cells

MOST_FACTS = 200  # of one entity


def cells_of(graph: Snapshot, entities: Sequence[int]) -> list[Cells]:
    """Return each entity's values by the title of their column, in the order of the columns."""
    texts = graph.details(CELLS, list(entities))
    cells = {entity: decode_cells(text or "") for entity, text in zip(entities, texts, strict=True)}
    if cells and any("facts" in source.counts for source in graph.live.sources):
        nodes = [[it.key, it.id] for it in graph.describe(list(cells)).values()]
        (row,) = graph.traverse(
            "read/cells", live=graph.live.loads, entities=nodes, limit=MOST_FACTS
        )
        names = graph.names_by_id(other for *_, other in row["facts"])
        for entity, predicate, other in row["facts"]:
            cells[entity].setdefault(predicate, []).append(names[other])
    return [{title: values for title, values in cells[it].items() if values} for it in entities]
