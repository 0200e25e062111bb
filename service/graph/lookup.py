"""From names as people type them to entities: which bearer is taken, and why there is none."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import InvalidRequestError, UnknownNameError
from suchlike.core.names import name_key, without_accents
from suchlike.graph.audience import is_guest
from suchlike.graph.bearers import Bearer, find_bearers, is_other_symbol
from suchlike.graph.snapshot import Snapshot
from suchlike.index.entities import Flag
from suchlike.index.lists import Ids, as_ids
from suchlike.index.reading import Index
from suchlike.index.spellings import Entry
from suchlike.index.words import what_text_says
from suchlike.results.answer import did_you_mean

NEAR_SPELLINGS = 3
NAMES_GIVEN_NEAR_SPELLINGS = 20

# What a question needs of an entity: any of these flags. Plain numbers are quicker than an enum.
ANYTHING = 0
CONCEPTS, RELATEDNESS = int(Flag.HAS_CONCEPTS), int(Flag.RELATABLE)
MEMBERS = int(Flag.HAS_MEMBERS | Flag.HAS_INSTANCES)
SET_EVIDENCE = int(Flag.HAS_CONCEPTS | Flag.HAS_SET_FEATURES)

_LACKING = {
    CONCEPTS: "belongs to no concept",
    SET_EVIDENCE: "belongs to no concept, and too little else is known of it",
    MEMBERS: "is not a concept or a type",
    RELATEDNESS: "no corpus, attribute or related edge covers it",
}

# Marks the entities that should be taken where a name has several bearers.
Preference = Callable[[Ids], NDArray[np.bool_]]


class Found(NamedTuple):
    ids: list[int]  # without repeats, in the order given
    unknown: list[str]
    near: dict[str, list[str]]
    bearers: dict[str, list[Bearer]]  # of each known name, the one that was taken first
    need: int


def ranked_bearers(
    graph: Index,
    names: Sequence[str],
    need: int = ANYTHING,
    *,
    singulars: bool = True,
    prefer: Preference | None = None,
) -> list[list[Bearer]]:
    """Return each name's bearers, with the one to take first. There are none if none is usable.

    The names of one list are mostly of one sort, so among ids of a table "300" is taken for an id
    of that table, and among names for a name.
    """
    found = find_bearers(graph, names, need, singulars=singulars)
    if ambiguous := [bearers for bearers in found if len(bearers) > 1]:
        votes = Counter(sort for bearers in found for sort in set(map(_sort, bearers)))
        rivals = as_ids(bearer.entry.id for bearers in ambiguous for bearer in bearers)
        preferred = set(rivals[prefer(rivals)].tolist()) if prefer else set()
        for bearers in ambiguous:
            bearers.sort(
                key=lambda it: (it.entry.has(need), it.entry.id in preferred, votes[_sort(it)]),
                reverse=True,
            )
    return [bearers if bearers and bearers[0].entry.has(need) else [] for bearers in found]


def _sort(bearer: Bearer) -> tuple[str, str] | None:
    return (bearer.identifier.source, bearer.identifier.table) if bearer.identifier else None


def look_up(
    graph: Index, names: Sequence[str], need: int = ANYTHING, *, singulars: bool = True
) -> list[Entry | None]:
    """Return the entry for each name, among entities that have what the question needs."""
    found = ranked_bearers(graph, names, need, singulars=singulars)
    return [bearers[0].entry if bearers else None for bearers in found]


def bearers_preferring(graph: Index, names: Sequence[str], need: int) -> list[list[Bearer]]:
    """As `ranked_bearers`, but a name with no usable bearer takes any other."""
    usable = ranked_bearers(graph, names, need)
    if all(usable):
        return usable
    return [own or other for own, other in zip(usable, ranked_bearers(graph, names), strict=True)]


def find(
    graph: Snapshot, names: Sequence[str], need: int, *, prefer: Preference | None = None
) -> Found:
    """Return the entities of `names`, and the names that have none."""
    if not names:
        return Found([], [], {}, {}, need)
    return as_found(graph, names, ranked_bearers(graph, names, need, prefer=prefer), need)


def as_found(
    graph: Snapshot, names: Sequence[str], bearers: Sequence[list[Bearer]], need: int
) -> Found:
    known = {name: own for name, own in zip(names, bearers, strict=True) if own}
    entities = list(dict.fromkeys(own[0].entry.id for own in known.values()))
    unknown = [name for name in dict.fromkeys(names) if name not in known]
    near = {
        name: near_spellings(graph, name, need) for name in unknown[:NAMES_GIVEN_NEAR_SPELLINGS]
    }
    return Found(entities, unknown, near, known, need)


def find_some(
    graph: Snapshot,
    names: Sequence[str],
    need: int,
    least: int = 1,
    *,
    prefer: Preference | None = None,
) -> Found:
    """As `find`, but it is an error if unknown names leave fewer than `least` entities."""
    found = find(graph, names, need, prefer=prefer)
    if found.unknown and len(found.ids) < least:
        raise unknown_names(graph, found)
    return found


def find_within(
    graph: Snapshot, names: Sequence[str] | None, need: int, *, prefer: Preference | None = None
) -> Found | None:
    """Return the candidates that a question is limited to, or None if it has no such limit."""
    if names is None:
        return None
    found = find(graph, names, need, prefer=prefer)
    if found.unknown and not found.ids:
        raise unknown_names(graph, found, preface="None of the candidates to rank is known. ")
    return found


def find_pair(graph: Snapshot, a: str, b: str) -> Found:
    """Return two different entities, preferring bearers that relatedness covers."""
    found = as_found(graph, [a, b], bearers_preferring(graph, [a, b], RELATEDNESS), ANYTHING)
    if found.unknown:
        raise unknown_names(graph, found)
    if len(found.ids) < 2:
        raise InvalidRequestError(f'"{a}" and "{b}" are the same entity.', parameter="b")
    return found


def refusal_of(graph: Snapshot, names: list[str]) -> UnknownNameError:
    """The error for names that must be in the graph as they are typed."""
    return unknown_names(graph, as_found(graph, names, [[]] * len(names), ANYTHING))


def unknown_names(graph: Snapshot, found: Found, preface: str = "") -> UnknownNameError:
    shown = found.unknown[:5]
    sentences = [
        why_unusable(graph, name, found.need) + did_you_mean(found.near[name]) for name in shown
    ]
    if more := len(found.unknown) - len(shown):
        sentences.append(f"{more:,} more names are unknown.")
    return UnknownNameError(preface + " ".join(sentences), unknown=found.unknown, near=found.near)


def why_unusable(graph: Snapshot, name: str, need: int) -> str:
    if need and look_up(graph, [name])[0]:
        return f'"{name}" is in the graph "{graph.name}", but {_LACKING[need]}.'
    absent = f'"{name}" is not in the graph "{graph.name}".'
    if is_guest() and graph.rules.fates.hidden:
        return absent  # a guest must not be able to tell a hidden name from an absent one
    if is_hidden(graph, name):
        return f'"{name}" is hidden by an edit of the graph "{graph.name}".'
    return absent + what_text_says(graph.sources, name)


def is_hidden(graph: Snapshot, name: str) -> bool:
    if not graph.rules.fates.hidden:
        return False
    (bearers,) = find_bearers(graph.unedited, [name], ANYTHING, singulars=False)
    hidden = graph.rules.fates.hidden
    return any(it.entry.id in hidden and not is_other_symbol(name, it) for it in bearers)


def near_spellings(graph: Snapshot, name: str, need: int) -> list[str]:
    text = without_accents(name_key(name))
    misses = sorted(
        (distance, -entry.degree, entry.id)
        for distance, entry in graph.spellings.near_misses(text, unfinished=1.5)
        if entry.has(need)
    )
    entity_ids = list(dict.fromkeys(entity_id for *_, entity_id in misses))
    return graph.names(entity_ids[:NEAR_SPELLINGS])
