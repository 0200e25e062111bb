"""The stated relations between entities."""

from collections.abc import Collection

from suchlike.graph.snapshot import Snapshot
from suchlike.index.reading import Described
from suchlike.results import Fact


def facts_about(
    graph: Snapshot, entities: Collection[Described], others: list[int] | None, limit: int
) -> list[tuple[int, Fact]]:
    """Facts about some entities, each with the id of its other end, which may be restricted."""
    if not any("facts" in source.counts for source in graph.live.sources):
        return []
    (row,) = graph.traverse(
        "read/facts",
        live=graph.live.loads,
        entities=[[entity.key, entity.id] for entity in entities],
        others=others,
        limit=limit,
    )
    names = {entity.id: entity.name for entity in entities}
    names |= graph.names_by_id(other for *_, other in row["facts"])
    facts = []
    for own, forward, predicate, other in row["facts"]:
        start, end = (own, other) if forward else (other, own)
        facts.append((other, Fact(names[start], predicate, names[end])))
    return facts
