"""How an edit or a saved list holds on to an entity while its sources are reloaded.

An entity that is renamed, or that leaves and comes back, gets a new id. So each change to the
sources looks for every pinned entity again, and stores what it found.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from suchlike.core.names import are_distinct_symbols, name_key, url_key
from suchlike.index.entities import NO_SOURCE, Flag
from suchlike.index.identifiers import Identifier
from suchlike.index.reading import Index
from suchlike.index.spellings import Entry

NO_ENTITY = -1

_INDIRECT = int(Flag.ALIAS | Flag.URL | Flag.PART)


class Pin(NamedTuple):
    """An entity as it was last seen."""

    entity: int
    name: str
    url: str = ""
    identifier: Identifier | None = None
    first_newer: int = 0  # entities from this id on came after the pin was made
    in_sources: bool = False  # whether any live source has the entity

    @classmethod
    def of(cls, stored: list[Any]) -> Self:
        entity, name, url, identifier, first_newer, in_sources = stored
        identifier = identifier and Identifier(*identifier)
        return cls(entity, name, url, identifier, first_newer, in_sources)

    @property
    def ref(self) -> str:
        return self.identifier.ref if self.identifier else self.url or self.name

    @property
    def is_by_name(self) -> bool:
        return not (self.identifier or self.url)


def pins_of(index: Index, entities: list[int]) -> list[Pin]:
    """Pin entities of an index."""
    first_newer = index.live.next_entity
    rows = zip(
        entities,
        index.names(entities),
        index.entities.urls(entities),
        index.identifiers.of(entities),
        index.entities.sources(entities),
        strict=True,
    )
    return [
        Pin(entity, name, url, identifier, first_newer, sources != [NO_SOURCE])
        for entity, name, url, identifier, sources in rows
    ]


def repinned(index: Index, pins: Iterable[Pin]) -> dict[Pin, Pin]:
    """Return each pin as it holds in an index that has no edits."""
    distinct = list(set(pins))
    found = _find_again(index, distinct)
    entities = list(set(found.values()))
    fresh = dict(zip(entities, pins_of(index, entities), strict=True))
    sources = dict(zip(entities, index.entities.sources(entities), strict=True))
    holders = index.identifiers.entities_of([it.identifier for it in found if it.identifier])

    def updated(pin: Pin) -> Pin:
        if pin not in found:
            return pin._replace(in_sources=False)
        new = fresh[found[pin]]
        identifier = pin.identifier
        # What was pinned by its name does not start to follow a row that merely shares the name.
        may_change = identifier or len(set(sources[new.entity])) == 1
        if may_change and not (identifier and holders.get(identifier) == new.entity):
            identifier = new.identifier or identifier
        return new._replace(
            identifier=identifier, url=new.url or pin.url, first_newer=pin.first_newer
        )

    return {pin: updated(pin) for pin in distinct}


def _find_again(index: Index, pins: list[Pin]) -> dict[Pin, int]:
    """Return the entity of each pin that has one, by the first of five signs that finds any."""
    holders = index.identifiers.entities_of([pin.identifier for pin in pins if pin.identifier])
    held = {pin: holders[pin.identifier] for pin in pins if pin.identifier in holders}
    addressed = _by_url(index, [pin for pin in pins if pin.url])
    names = index.names([max(pin.entity, 0) for pin in pins])
    present = {
        pin: pin.entity
        for pin, name in zip(pins, names, strict=True)
        if name and pin.entity != NO_ENTITY
    }
    # Neo4j gives an element id out again, so that only finds a node whose name is new.
    renamed_nodes = {pin: entity for pin, entity in held.items() if entity >= pin.first_newer}
    signs = [
        {
            pin: it
            for pin, it in held.items()
            if pin.identifier and not pin.identifier.is_element_id
        },
        {pin: entity for pin, entity in addressed.items() if not pin.identifier},
        present,
        renamed_nodes,
        addressed,
    ]
    found = {pin: entity for sign in reversed(signs) for pin, entity in sign.items()}
    return found | _by_name(index, [pin for pin in pins if pin not in found])


def _by_url(index: Index, pins: list[Pin]) -> dict[Pin, int]:
    found = {}
    spelled = index.spellings.entries([url_key(pin.url) for pin in pins])
    for pin, entries in zip(pins, spelled, strict=True):
        # Letter case tells IRIs apart, though not the addresses that people type.
        same = [it.id for it in entries if it.flags & Flag.URL and it.spelling == pin.url]
        if same:
            found[pin] = pin.entity if pin.entity in same else same[0]
    return found


def _by_name(index: Index, pins: list[Pin]) -> dict[Pin, int]:
    """Find entities that have come back. A namesake that was there all along is never taken."""
    found = {}
    spelled = index.spellings.entries([name_key(pin.name) for pin in pins])
    for pin, entries in zip(pins, spelled, strict=True):
        newer = sorted(
            (entry.spelling != pin.name, -entry.degree, entry.id)
            for entry in entries
            if entry.id >= pin.first_newer and _is_same_name(entry, pin.name)
        )
        candidates = list(dict.fromkeys(entity for *_, entity in newer))
        if candidates and not pin.is_by_name:
            candidates = _successors(index, pin, candidates)
        if candidates:
            found[pin] = candidates[0]
    return found


def _is_same_name(entry: Entry, name: str) -> bool:
    return (
        not entry.flags & _INDIRECT
        and name_key(entry.spelling) == name_key(name)
        and not are_distinct_symbols(entry.spelling, name)
    )


def _successors(index: Index, pin: Pin, namesakes: list[int]) -> list[int]:
    """Return the namesakes that may be the pinned row or page, loaded as another source."""
    old = pin.identifier
    if old is None:
        site = url_key(pin.url).partition("/")[0]
        (url,) = index.entities.urls(namesakes[:1])
        is_another_page = url_key(url).partition("/")[0] == site
        return [] if len(namesakes) > 1 or is_another_page else namesakes
    if old.source in index.identifiers.sources:
        return []  # its own source is live, and no longer has it
    identifiers = index.identifiers.of(namesakes)
    same_id = [
        entity
        for entity, new in zip(namesakes, identifiers, strict=True)
        if new and (new.table, new.text) == (old.table, old.text)
    ]
    has_other_id = old.is_permanent and any(new and new.is_permanent for new in identifiers)
    return same_id or ([] if len(namesakes) > 1 or has_other_id else namesakes)
