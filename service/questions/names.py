"""Finding a name, and what the graph holds about it."""

from typing import Annotated, Literal

from pydantic import Field

from suchlike.core.names import name_key, without_accents
from suchlike.graph import lookup
from suchlike.graph.cells import cells_of
from suchlike.graph.facts import facts_about
from suchlike.graph.identities import identify, identities_by_id
from suchlike.graph.kinds import kinds_of, most_frequent
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.entities import Flag
from suchlike.index.spellings import Entry
from suchlike.questions.given import bearers
from suchlike.questions.parameters import Limit, Name
from suchlike.results import Count, Entity, Match, Matches
from suchlike.results.names import Cell

ENOUGH_COMPLETIONS = 3  # with as many, the text is not taken for a typing error

NEEDS = {
    None: lookup.ANYTHING,
    "concepts": lookup.SET_EVIDENCE,
    "members": lookup.MEMBERS,
    "related": lookup.RELATEDNESS,
}


def search(
    graph: Snapshot,
    text: Annotated[Name, Field(alias="q", description="The start of a name, or a misspelt one.")],
    *,
    limit: Limit = 10,
    having: Annotated[
        Literal["concepts", "members", "related"] | None,
        Field(description="Only names that have concepts, members or related entities."),
    ] = None,
) -> Matches:
    """Complete a name, tolerating typing errors. The best connected come first."""
    typed, need = without_accents(name_key(text)), NEEDS[having]
    matches: dict[int, tuple[float, Entry]] = {}

    def add(found: list[tuple[float, Entry]]) -> None:
        for distance, entry in sorted(found, key=lambda m: (m[0], -m[1].degree, m[1].flags, m[1])):
            if entry.has(need):
                matches.setdefault(entry.id, (distance, entry))

    for entry, _ in lookup.ranked_bearers(graph, [text], need)[0]:
        add([(0, entry)])
    add([(0.25, entry) for entry in graph.spellings.completions(typed, limit, need)])
    if len(matches) < min(limit, ENOUGH_COMPLETIONS):
        near = graph.spellings.near_misses(typed, unfinished=0.25)
        add([(0.5 + distance, entry) for distance, entry in near])
    best = list(matches.values())[:limit]
    identities = identify(graph, (entry.id for _, entry in best))
    return Matches(
        [
            Match(
                score=1 / (1 + distance),
                match="exact" if distance == 0 else "prefix" if distance < 0.5 else "near",
                alias=entry.spelling if entry.flags & Flag.ALIAS else None,
                **vars(identity),
            )
            for identity, (distance, entry) in zip(identities, best, strict=True)
        ]
    )


def entity(
    graph: Snapshot, name: Annotated[Name, Field(description="The entity.")], *, limit: Limit = 10
) -> Entity:
    """Show an entity's types, concepts, members and facts."""
    found = lookup.find_some(graph, [name], lookup.ANYTHING)
    entry = found.bearers[name][0].entry
    ids = as_ids([entry.id])
    concepts, members = (
        most_frequent(graph, lists.records, limit)
        for lists in (graph.concepts(ids), graph.members(ids))
    )
    (kinds,) = kinds_of(graph, [entry.id])
    about = identities_by_id(graph, [entry.id, *kinds, *concepts, *members])
    own = graph.describe([entry.id])[entry.id]
    (cells,) = cells_of(graph, [entry.id])
    return Entity(
        url=own.url,
        types=list(dict.fromkeys(about[kind].name for kind in kinds)),
        concepts=[Count(about[it].name, count, about[it].ref) for it, count in concepts.items()],
        members=[Count(about[it].name, count, about[it].ref) for it, count in members.items()],
        facts=facts_about(graph, own, limit),
        relatable=bool(entry.flags & Flag.RELATABLE),
        cells=[Cell(*cell) for cell in cells.items()],
        **vars(about[entry.id]),
        **bearers(graph, found),
    )
