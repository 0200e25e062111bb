"""How an answer names an entity so that it can be told from its namesakes, and found again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from suchlike.core.names import name_key
from suchlike.graph.bearers import numbered_ref
from suchlike.graph.cells import Cells, cells_of
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index import edges
from suchlike.index.entities import Flag
from suchlike.index.identifiers import ID, PATH
from suchlike.results.answer import Identity

REMEMBERED = 50_000  # identities, for each version of a graph
NAMESAKES_COMPARED = 20
HINT_CELLS = 2
HINT_VALUE_CHARACTERS = 40

_INDIRECT = int(Flag.ALIAS | Flag.URL | Flag.PART)


def identify(graph: Snapshot, entities: Iterable[int]) -> list[Identity]:
    """Return the identity of each entity. Callers share them, and must not change them."""
    wanted, known = list(entities), graph.identities
    if missing := list({entity for entity in wanted if entity not in known}):
        known.update(zip(missing, _identities(graph, missing), strict=True))
        if len(known) > REMEMBERED:
            graph.identities = {}  # a new dict, as other threads still read the old
    return [known[entity] for entity in wanted]


def refs(graph: Snapshot, entities: Iterable[int]) -> list[str]:
    return [identity.ref for identity in identify(graph, entities)]


def identities_by_id(graph: Snapshot, entities: Iterable[int]) -> dict[int, Identity]:
    wanted = list(set(entities))
    return dict(zip(wanted, identify(graph, wanted), strict=True))


def told_apart(graph: Snapshot, entities: list[int]) -> list[Identity]:
    """Return the identities of the bearers of one name, each with a hint."""
    hints = _hints(graph, dict.fromkeys(entities, entities))
    identities = zip(entities, identify(graph, entities), strict=True)
    return [replace(identity, hint=identity.hint or hints[it]) for it, identity in identities]


def _identities(graph: Snapshot, entities: list[int]) -> list[Identity]:
    names, urls = graph.names(entities), graph.entities.urls(entities)
    identities = [Identity(name, url or name) for name, url in zip(names, urls, strict=True)]
    details = (graph.details(name, entities) for name in (ID, PATH))
    stated = zip(identities, graph.identifiers.of(entities), *details, strict=True)
    for identity, identifier, own_id, path in stated:
        identity.id, identity.path = own_id, path
        identity.ref = identifier.ref if identifier else identity.ref
    if graph.has_namesakes:
        namesakes = _namesakes(graph, entities, names)
        hints = _hints(graph, namesakes)
        for entity, identity in zip(entities, identities, strict=True):
            if entity in namesakes:
                identity.hint = hints[entity]
                if identity.ref == identity.name:
                    identity.ref = numbered_ref(identity.name, entity)
    return identities


def _namesakes(graph: Snapshot, entities: list[int], names: list[str]) -> dict[int, list[int]]:
    """Return the visible entities of the same spelling, for each entity that has any."""
    distinct = list(set(names))
    spelled = zip(distinct, graph.spellings.entries(list(map(name_key, distinct))), strict=True)
    bearers = {
        name: sorted({it.id for it in entries if it.spelling == name and not it.flags & _INDIRECT})
        for name, entries in spelled
    }
    named = zip(entities, map(bearers.__getitem__, names), strict=True)
    return {entity: own[:NAMESAKES_COMPARED] for entity, own in named if len(own) > 1}


def _hints(graph: Snapshot, rivals: dict[int, list[int]]) -> dict[int, str | None]:
    """Describe each entity by what tells it from its rivals: cells, or else its type."""
    if not rivals:
        return {}
    everyone = list({*rivals, *(entity for group in rivals.values() for entity in group)})
    cells = dict(zip(everyone, cells_of(graph, everyone), strict=True))
    for entity, kind in zip(everyone, _first_types(graph, everyone), strict=True):
        cells[entity] = ({"": [kind]} if kind else {}) | cells[entity]
    return {
        entity: telling_cells(cells[entity], [cells[it] for it in group if it != entity])
        for entity, group in rivals.items()
    }


def _first_types(graph: Snapshot, entities: list[int]) -> list[str]:
    """Return the name of each entity's first type or concept, or an empty string."""
    first: dict[int, int] = {}
    for direction in edges.TYPES, edges.CONCEPTS:
        lists = graph.reader(direction)(as_ids(entities))
        for place, kind in zip(lists.owners.tolist(), lists.records["id"].tolist(), strict=True):
            first.setdefault(place, kind)
    names = graph.names_by_id(first.values())
    return [names[first[place]] if place in first else "" for place in range(len(entities))]


def telling_cells(own: Cells, rivals: Sequence[Cells]) -> str | None:
    """Return the cells that the fewest rivals share, the earlier columns first.

    >>> film = {"genre": ["Drama"], "year": ["1948"], "director": ["Olivier"], "run": ["155"]}
    >>> telling_cells(film, [{"genre": ["Drama"], "year": ["1996"]}])
    'year 1948 · director Olivier'
    """
    sharing = {
        title: sum(values[0] in rival.get(title, ()) for rival in rivals)
        for title, values in own.items()
    }
    telling = sorted((it for it in own if sharing[it] < len(rivals)), key=sharing.__getitem__)
    texts = (f"{it} {own[it][0][:HINT_VALUE_CHARACTERS]}".strip() for it in telling[:HINT_CELLS])
    return " · ".join(texts) or None
