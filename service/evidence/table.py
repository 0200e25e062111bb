"""Every kind of evidence, and which of them a graph has."""

from collections.abc import Callable, Sequence

from suchlike.evidence import links, meaning, pairs, rows, usage, words
from suchlike.evidence.concepts import Concepts
from suchlike.evidence.interface import Evidence
from suchlike.index.features import SourceFeatures
from suchlike.index.reading import Index
from suchlike.scoring.taxonomy import SUGGEST, Query

# Each gives a source's evidence of its kind, or nothing if the source has none.
KINDS_OF_EVIDENCE: list[Callable[[Index, SourceFeatures], Sequence[Evidence]]] = [
    rows.evidence_in,
    words.evidence_in,
    links.evidence_in,
    meaning.evidence_in,
    pairs.evidence_in,
    usage.evidence_in,
]


def evidence_of(graph: Index, source: SourceFeatures) -> list[Evidence]:
    """Return a source's evidence. It is kept with the graph's version, so it may cache arrays."""
    made = _made(graph)
    if source not in made:
        made[source] = [it for find in KINDS_OF_EVIDENCE for it in find(graph, source)]
    return made[source]


def concepts_of(graph: Index) -> list[Evidence]:
    """Return the evidence of the isA edges of all sources together, if there are any."""
    made = _made(graph)
    if None not in made:
        made[None] = [Concepts(graph)] if graph.total else []
    return made[None]


def evidence_for(graph: Index, query: Query) -> list[Evidence]:
    """Return the evidence that the query's question reads, in the sources that may know it."""
    sources = graph.sources if query.text else graph.feature_sources(query.examples)
    found = [it for source in sources for it in evidence_of(graph, source)]
    found = [it for it in found if query.question in it.questions]
    if query.question != SUGGEST or _concepts_are_types(graph, query, found):
        return found
    return concepts_of(graph) + found


def _concepts_are_types(graph: Index, query: Query, others: list[Evidence]) -> bool:
    """Whether each example's only concept is its Neo4j label, to which answers keep anyway."""
    return (
        bool(others and graph.total)
        and query.concept is None
        and not query.aspect_weights.get("concepts")
        and {it.kind for it in graph.live.sources if it.counts.get("isa edges")} == {"neo4j"}
        and graph.concepts(query.examples).lengths.max(initial=0) <= 1
        and any(it.knows(query.examples).any() for it in others)
    )


def aspects_of(graph: Index, source: SourceFeatures) -> list[str]:
    """Return what `by` and `ignore` can name in a source."""
    aspects = [aspect for it in evidence_of(graph, source) for aspect in it.aspects]
    if source.stored.counts.get("isa edges"):
        aspects += Concepts.aspects
    return list(dict.fromkeys(aspects))


def _made(graph: Index) -> dict[SourceFeatures | None, list[Evidence]]:
    made: dict[SourceFeatures | None, list[Evidence]] = vars(graph).setdefault("evidence", {})
    return made
