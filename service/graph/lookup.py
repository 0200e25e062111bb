"""From names as people type them to entities."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qs

from suchlike.core.english import singular_phrase
from suchlike.core.errors import UnknownNameError
from suchlike.core.names import name_key, url_key, without_accents
from suchlike.graph.snapshot import Snapshot
from suchlike.index.entities import Flag
from suchlike.index.reading import Index
from suchlike.index.rules import Rules
from suchlike.index.spellings import Entry
from suchlike.index.words import what_text_says
from suchlike.results.answer import did_you_mean

NEAR_SPELLINGS = 3
NAMES_GIVEN_NEAR_SPELLINGS = 20
SLASHES_IN_TITLES = 3
SCRIPTS = (".php", ".asp", ".aspx", ".jsp", ".cgi")

# Plain numbers, since operations on an enum cost more than the rest of a look-up.
ANYTHING = 0
CONCEPTS, RELATEDNESS = int(Flag.HAS_CONCEPTS), int(Flag.RELATABLE)
MEMBERS = int(Flag.HAS_MEMBERS | Flag.HAS_INSTANCES)
SET_EVIDENCE = int(Flag.HAS_CONCEPTS | Flag.HAS_SET_FEATURES)
_INDIRECT, _URL, _PART = map(int, (Flag.ALIAS | Flag.URL, Flag.URL, Flag.PART))

_LACKING = {
    CONCEPTS: "belongs to no concept",
    SET_EVIDENCE: "belongs to no concept, and too little else is known of it",
    MEMBERS: "is not a concept or a type",
    RELATEDNESS: "no corpus, attribute or related edge covers it",
}


class Found(NamedTuple):
    ids: list[int]  # without repeats, in the order given
    unknown: list[str]
    near: dict[str, list[str]]


def look_up(
    graph: Index, names: Sequence[str], need: int = ANYTHING, *, singulars: bool = True
) -> list[Entry | None]:
    """The entry for each name, among entities that have any of what the question needs."""
    keys = [url_key(name) if "://" in name else name_key(name) for name in names]
    entries = graph.spellings.entries(keys)
    found = [
        _best(name, key, [it for it in same if it.flags & _URL] if "://" in name else same, need)
        for name, key, same in zip(names, keys, entries, strict=True)
    ]
    if None in found:
        again = [index for index, entry in enumerate(found) if entry is None]
        # A name can look like a URL, and a plural can stand for its singular.
        for respell in [name_key, _singular_key] if singulars else [name_key]:
            keys = [respell(names[index]) for index in again]
            for index, key, same in zip(again, keys, graph.spellings.entries(keys), strict=True):
                found[index] = _best(names[index], key, same, need)
            again = [index for index in again if found[index] is None]
        for index in again:
            if "://" in names[index]:
                found[index] = _by_address(graph, names[index], need)
    return found


def _singular_key(name: str) -> str:
    return singular_phrase(name_key(name))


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
        (entry,) = look_up(graph, [title], need, singulars=False) if "://" not in title else [None]
        own = entry and graph.describe([entry.id])[entry.id]
        if (
            own
            and own.url
            and url_key(own.url).startswith(start)
            and (titles or url_key(own.url) == start + own.key)
        ):
            return entry
    return None


def _best(name: str, key: str, entries: list[Entry], need: int) -> Entry | None:
    entries = [entry for entry in entries if not entry.flags & _PART]
    if len(entries) > 1:
        typed = unicodedata.normalize("NFC", name.strip())

        def closeness(entry: Entry) -> tuple[bool, bool, bool, int, int]:
            accents_differ = not entry.flags & _URL and name_key(entry.spelling) != key
            indirect = bool(entry.flags & _INDIRECT)
            respelled = unicodedata.normalize("NFC", entry.spelling) != typed
            return accents_differ, indirect, respelled, -entry.degree, entry.id

        entries.sort(key=closeness)
        if entries[0].spelling == typed and entries[0].flags & RELATEDNESS:
            del entries[1:]  # a page that is named exactly is meant, whatever it lacks
    return next((entry for entry in entries if entry.has(need)), None)


def find(graph: Snapshot, names: Sequence[str], need: int) -> Found:
    """The entities of some names, and the names that have none."""
    if not names:
        return Found([], [], {})
    entries = look_up(graph, names, need)
    entity_ids = list(dict.fromkeys(entry.id for entry in entries if entry))
    missed = (name for name, entry in zip(names, entries, strict=True) if entry is None)
    unknown = list(dict.fromkeys(missed))
    near = {
        name: near_spellings(graph, name, need) for name in unknown[:NAMES_GIVEN_NEAR_SPELLINGS]
    }
    return Found(entity_ids, unknown, near)


def find_some(graph: Snapshot, names: Sequence[str], need: int, least: int = 1) -> Found:
    """As `find`, but it is an error if unknown names leave fewer than `least` entities."""
    found = find(graph, names, need)
    if found.unknown and len(found.ids) < least:
        raise unknown_names(graph, found, need)
    return found


def refusal_of(graph: Snapshot, names: list[str]) -> UnknownNameError:
    """The error for names that must be in the graph as they are typed."""
    near = {name: near_spellings(graph, name, ANYTHING) for name in names}
    return unknown_names(graph, Found([], names, near), ANYTHING)


def unknown_names(graph: Snapshot, found: Found, need: int) -> UnknownNameError:
    shown = found.unknown[:5]
    sentences = [
        _why_unusable(graph, name, need if known else ANYTHING) + did_you_mean(found.near[name])
        for name, known in zip(shown, look_up(graph, shown), strict=True)
    ]
    if more := len(found.unknown) - len(shown):
        sentences.append(f"{more:,} more names are unknown.")
    return UnknownNameError(" ".join(sentences), unknown=found.unknown, near=found.near)


def _why_unusable(graph: Snapshot, name: str, lacking: int) -> str:
    if lacking:
        return f'"{name}" is in the graph "{graph.name}", but {_LACKING[lacking]}.'
    if is_hidden(graph, name):
        return f'"{name}" is hidden in the graph "{graph.name}": see `suchlike edit list`.'
    return f'"{name}" is not in the graph "{graph.name}".{what_text_says(graph.sources, name)}'


def is_hidden(graph: Snapshot, name: str) -> bool:
    if not graph.rules.fates.hidden:
        return False
    unedited = graph.with_rules(Rules(own_names=graph.rules.own_names))
    (entries,) = unedited.spellings.entries([name_key(name)])
    return any(it.id in graph.rules.fates.hidden and not it.flags & _PART for it in entries)


def near_spellings(graph: Snapshot, name: str, need: int) -> list[str]:
    text = without_accents(name_key(name))
    misses = sorted(
        (distance, -entry.degree, entry.id)
        for distance, entry in graph.spellings.near_misses(text, unfinished=1.5)
        if entry.has(need)
    )
    entity_ids = list(dict.fromkeys(entity_id for *_, entity_id in misses))
    return graph.names(entity_ids[:NEAR_SPELLINGS])
