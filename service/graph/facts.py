"""The stated relations between entities."""

from collections.abc import Collection

from suchlike.core import limits
from suchlike.graph.identities import identities_by_id
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.kinds import ATTRIBUTE
from suchlike.index.reading import Described
from suchlike.loaders.readers.predicates import reversed_predicate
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


def predicates_between(graph: Snapshot, one: int, other: int) -> set[tuple[str, ...]]:
    """Return each way in which two entities are joined, with all the wordings that it has.

    A fact is worded from both its ends. An attribute may also be the end of a longer path.
    """
    first, second = graph.describe([one, other]).values()
    facts = facts_between(graph, [first], [second], limits.RESULTS)
    ways: set[tuple[str, ...]] = {
        (fact.predicate, reversed_predicate(fact.predicate)) for _, fact in facts
    }
    for source in graph.feature_sources([one, other]):
        for holder, subject in (one, other), (other, one):
            features = source.features(ATTRIBUTE, as_ids([holder])).records["id"]
            parts = source.label_parts(ATTRIBUTE, as_ids(features))
            labels = {label for label, leads_to in parts if leads_to == subject}
            ways |= {(label,) for label in labels.difference(*ways)}
    return ways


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
    about = identities_by_id(
        graph, (end for own, *_, other in row["facts"] for end in (own, other))
    )
    facts = []
    for own, forward, predicate, other in row["facts"]:
        start, end = (about[own], about[other]) if forward else (about[other], about[own])
        facts.append((own, other, Fact(start.name, predicate, end.name, start.ref, end.ref)))
    return facts
