"""The stated relations between entities."""

from collections.abc import Collection

from suchlike.graph.snapshot import Snapshot
from suchlike.index.reading import Described
from suchlike.results import Fact


def facts_between(
    graph: Snapshot, entities: Collection[Described], others: Collection[Described], limit: int
) -> list[tuple[int, Fact]]:
    """The facts that join some entities to some others, each with the id of the other."""
    # The query walks every fact of the side that it starts from.
    if len(entities) <= len(others):
        found = _facts(graph, entities, [it.id for it in others], limit)
        return [(other, fact) for _, other, fact in found]
    found = _facts(graph, others, [it.id for it in entities], limit)
    return [(other, fact) for other, _, fact in found]


def facts_about(graph: Snapshot, entity: Described, limit: int) -> list[Fact]:
    return [fact for *_, fact in _facts(graph, [entity], None, limit)]


def _facts(
    graph: Snapshot, entities: Collection[Described], others: list[int] | None, limit: int
) -> list[tuple[int, int, Fact]]:
    """Each comes with the ids of one of the entities and of its other end."""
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
        facts.append((own, other, Fact(names[start], predicate, names[end])))
    return facts
