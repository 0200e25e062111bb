"""Every entity that a typed string could mean: by its ref, name, alias, URL, id or path."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import parse_qs

from suchlike.core.english import singular_phrase
from suchlike.core.names import are_distinct_symbols, name_key, url_key
from suchlike.core.unicode import normalise
from suchlike.index.entities import Flag
from suchlike.index.identifiers import Identifier, canonical
from suchlike.index.reading import Index
from suchlike.index.spellings import Entry

SLASHES_IN_TITLES = 3
SCRIPTS = (".php", ".asp", ".aspx", ".jsp", ".cgi")

# Plain numbers, since operations on an enum cost more than the rest of a look-up.
_INDIRECT, _URL, _PART = map(int, (Flag.ALIAS | Flag.URL, Flag.URL, Flag.PART))
_RELATABLE = int(Flag.RELATABLE)

_NAME_AND_NUMBER = re.compile(r"(.+)#(\d{1,9})", re.ASCII)


class Bearer(NamedTuple):
    entry: Entry
    identifier: Identifier | None = None  # the id or path that was typed, if one was


def numbered_ref(name: str, entity: int) -> str:
    """The ref of an entity that has a namesake, and neither an identifier nor a URL."""
    return f"{name}#{entity}"


def is_other_symbol(name: str, bearer: Bearer) -> bool:
    """Whether the bearer was found only by ignoring a letter case that matters, as Co for "CO"."""
    spelling = bearer.entry.spelling
    return (
        not bearer.identifier
        and name_key(name) == name_key(spelling)
        and are_distinct_symbols(name, spelling)
    )


def find_bearers(
    graph: Index, names: Sequence[str], need: int, *, singulars: bool = True
) -> list[list[Bearer]]:
    """Return the bearers of each name, the likeliest first.

    `need` are the flags of which a usable entity has any. A name that no usable entity bears may
    stand for another spelling, or with `singulars` for its singular.
    """
    keys = [url_key(name) if "://" in name else name_key(name) for name in names]
    found = [
        _closest(name, key, [it for it in same if it.flags & _URL] if "://" in name else same, need)
        for name, key, same in zip(names, keys, graph.spellings.entries(keys), strict=True)
    ]
    if graph.identifiers:
        for index, identified in _by_identifier(graph, names).items():
            found[index] = _combined(names[index], found[index], identified)
    again = [index for index, own in enumerate(found) if _needs_another_reading(own, need)]
    # A name can look like a URL or hold a ligature, and a plural can stand for its singular.
    for respell in [name_key, _normalised_key, *([_singular_key] if singulars else [])]:
        if again:
            keys = [respell(names[index]) for index in again]
            for index, key, same in zip(again, keys, graph.spellings.entries(keys), strict=True):
                found[index] = _closest(names[index], key, same, need) or found[index]
            again = [index for index in again if _needs_another_reading(found[index], need)]
    for index in again:
        name = names[index]
        entry = _by_address(graph, name, need) if "://" in name else _by_number(graph, name)
        if entry:
            found[index] = [Bearer(entry)]
    return found


def _needs_another_reading(bearers: list[Bearer], need: int) -> bool:
    """An id, a path or a URL means its own entity, even one that lacks what is needed."""
    return not any(it.entry.has(need) or it.identifier or it.entry.flags & _URL for it in bearers)


def _normalised_key(name: str) -> str:
    return name_key(normalise(name))


def _singular_key(name: str) -> str:
    return singular_phrase(name_key(name))


def _closest(name: str, key: str, entries: list[Entry], need: int) -> list[Bearer]:
    """Return the entities spelled most like `name`, of the closest group that has a usable one."""
    entries = [entry for entry in entries if not entry.flags & _PART]
    if len(entries) < 2:
        return list(map(Bearer, entries))
    typed = unicodedata.normalize("NFC", name.strip())

    def distance(entry: Entry) -> tuple[bool, bool, bool]:
        accents_differ = not entry.flags & _URL and name_key(entry.spelling) != key
        indirect = bool(entry.flags & _INDIRECT)
        return accents_differ, indirect, unicodedata.normalize("NFC", entry.spelling) != typed

    entries.sort(key=lambda entry: (distance(entry), -entry.degree, entry.id))
    first = entries[0]
    if first.spelling == typed and first.flags & (_RELATABLE | _URL):
        usable = first  # a page that is named exactly is meant, whatever it lacks
    else:
        if first.spelling == typed:
            entries = [it for it in entries if not are_distinct_symbols(it.spelling, typed)]
        usable = next((entry for entry in entries if entry.has(need)), first)
    closest: dict[int, Entry] = {}
    for entry in entries:
        if distance(entry) == distance(usable):
            closest.setdefault(entry.id, entry)
    return list(map(Bearer, closest.values()))


class _Reading(NamedTuple):
    """One way to read a name as an identifier."""

    place: int  # of the name among those given
    text: str
    table: str | None = None  # as in "customer:17"
    name: str | None = None  # as in "Hamlet (17)"


def _readings(names: Sequence[str], source: str) -> Iterator[_Reading]:
    for index, name in enumerate(map(str.strip, names)):
        yield _Reading(index, name)
        if name.startswith("./") or "\\" in name:
            yield _Reading(index, name.replace("\\", "/").removeprefix("./"))
        if name.startswith(f"{source}:"):
            yield _Reading(index, name[len(source) + 1 :])
        table, colon, text = name.removeprefix(f"{source}/").partition(":")
        if colon:
            yield _Reading(index, text, table=table)
        if name.endswith(")"):
            title, _, text = name[:-1].rpartition(" (")
            yield _Reading(index, text, name=title)


def _by_identifier(graph: Index, names: Sequence[str]) -> dict[int, list[Bearer]]:
    """Return the entities whose id or path each name gives, by the index of the name."""
    hits: list[tuple[_Reading, int, Identifier]] = []
    for source in graph.identifiers.sources.values():
        readings = [it._replace(text=canonical(it.text)) for it in _readings(names, source.name)]
        found = source.find([reading.text for reading in readings])
        hits += [(readings[index], entity, identifier) for index, entity, identifier in found]
    # Letter case tells ids apart, so another case is tried only where nothing matches exactly.
    exact = {reading.place for reading, _, identifier in hits if reading.text == identifier.text}
    hits.sort(key=lambda hit: hit[2])
    bearers: dict[int, list[Bearer]] = {}
    entries = graph.entries_of([entity for _, entity, _ in hits])
    for (reading, _, identifier), entry in zip(hits, entries, strict=True):
        if (
            entry
            and (reading.text == identifier.text or reading.place not in exact)
            and (reading.table is None or name_key(reading.table) == name_key(identifier.table))
            and (reading.name is None or name_key(reading.name) == name_key(entry.spelling))
        ):
            bearers.setdefault(reading.place, []).append(Bearer(entry, identifier))
    return bearers


def _combined(name: str, named: list[Bearer], identified: list[Bearer]) -> list[Bearer]:
    """A ref means one entity. Otherwise a name comes first, unless only the id is spelled so."""
    typed = name.strip()
    if exact := [it for it in identified if it.identifier and it.identifier.ref == typed]:
        return exact[:1]
    if named and not any(it.entry.spelling == typed for it in named):
        exact = [it for it in identified if it.identifier and it.identifier.text == typed]
    bearers = {it.entry.id: it for it in [*exact, *named, *identified]}
    return list(bearers.values())


def _by_number(graph: Index, ref: str) -> Entry | None:
    if match := _NAME_AND_NUMBER.fullmatch(ref):
        (entry,) = graph.entries_of([int(match[2])])
        if entry and name_key(entry.spelling) == name_key(match[1]):
            return entry
    return None


def _by_address(graph: Index, url: str, need: int) -> Entry | None:
    """The page at an address that has a section or a query, or is that of a redirect."""
    page, _, query = url.partition("#")[0].partition("?")
    page = page.rstrip("/")
    site, _, path = url_key(page).partition("/")
    # A query says which page is meant where the path does not.
    titles = parse_qs(query).get("title", [])
    addresses = [f"{page}?{query}"] if query else []
    if not query or (path and not titles and not path.endswith(SCRIPTS)):
        addresses += [page, f"{page}/"]
    for entries in graph.spellings.entries(list(map(url_key, addresses))):
        if entry := next((it for it in entries if it.flags & _URL and it.has(need)), None):
            return entry
    # A redirect is only an alias, so its address is the page's own with another title.
    steps = path.split("/")
    cuts = range(max(0, len(steps) - SLASHES_IN_TITLES - 1), len(steps))
    guesses = [("/".join([site, *steps[:cut], ""]), "/".join(steps[cut:])) for cut in cuts]
    for start, title in [(f"{site}/", it) for it in titles] or guesses:
        titled = [] if "://" in title else find_bearers(graph, [title], need, singulars=False)[0]
        for entry, _ in titled:
            own = graph.describe([entry.id])[entry.id]
            address = url_key(own.url or "")
            if address.startswith(start) and (titles or address == start + own.key):
                return entry
    return None
