"""The types of entities. Where a graph declares none for an entity, its concepts serve."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from suchlike.core.english import singular_phrase
from suchlike.core.names import name_key
from suchlike.graph.lookup import MEMBERS, find_some
from suchlike.graph.relatedness import Wanted
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index import edges
from suchlike.index.entities import Flag
from suchlike.index.hierarchy import reachable
from suchlike.index.lists import IdSet
from suchlike.scoring.ordering import best
from suchlike.scoring.taxonomy import Ids, Records

CONCEPTS_AS_TYPES = 3
TYPED_SOURCES = ("table", "tables", "facts", "neo4j")  # the kinds of source that type every row

Kinds = dict[int, int]  # types by id, most specific first, with their numbers of instances


def most_frequent(graph: Snapshot, records: Records, limit: int) -> dict[int, float]:
    """The counts of the first of a list's records by id, with ties in alphabetical order."""
    ids = records["id"].astype(np.intp)
    top = best(graph, ids, records["count"].astype(float), limit)
    return dict(zip(ids[top].tolist(), records["count"][top].tolist(), strict=True))


def kinds_of(graph: Snapshot, entities: list[int]) -> list[Kinds]:
    kinds = _declared_types(graph, entities)
    untyped = [index for index, found in enumerate(kinds) if not found]
    lengths, concepts = graph.concepts(as_ids(entities[index] for index in untyped))
    for index, length, end in zip(untyped, lengths, lengths.cumsum(), strict=True):
        frequent = concepts[end - length : end][:CONCEPTS_AS_TYPES]
        kinds[index] = dict(frequent[["id", "member_count"]].tolist())
    return kinds


def _declared_types(graph: Snapshot, entities: list[int]) -> list[Kinds]:
    """Each entity's types and all those above them."""
    lengths, records = graph.reader(edges.TYPES)(as_ids(entities))
    stated, bounds = records["id"].tolist(), [0, *lengths.cumsum().tolist()]
    parents = reachable(graph.reader(edges.PARENTS), stated)
    types = as_ids(parents)
    types = types[graph.alphabetical(types, len(types))].tolist()
    sizes = dict(zip(types, (max(int(it), 1) for it in graph.type_sizes(types)), strict=True))
    places = {kind: place for place, kind in enumerate(types)}

    @cache
    def lineage(declared: tuple[int, ...]) -> Kinds:
        depths = dict.fromkeys(declared, 0)
        queue = list(depths)
        for kind in queue:
            for parent in parents[kind]:
                if parent not in depths:
                    depths[parent] = depths[kind] + 1
                    queue.append(parent)
        queue.sort(key=lambda kind: (sizes[kind], depths[kind], places[kind]))
        return {kind: sizes[kind] for kind in queue}

    return [lineage(tuple(stated[first:last])) for first, last in pairwise(bounds)]


def named_kinds(graph: Snapshot, name: str) -> Ids:
    """Every type or concept that is called so, in the singular or the plural."""
    from inflection import pluralize

    key = name_key(name)
    forms = graph.spellings.entries([key, singular_phrase(key), pluralize(key)])
    named = {
        entry.id
        for entries in forms
        for entry in entries
        if entry.flags & MEMBERS and not entry.flags & Flag.PART
    }
    return as_ids(named or find_some(graph, [name], MEMBERS).ids)


def instance_test(graph: Snapshot, kinds: Ids) -> Wanted:
    """Tells the instances of these types and their subtypes.

    A member of such a concept counts too, unless both it and the type are known by declarations.
    """
    subtypes = as_ids(reachable(graph.reader(edges.CHILDREN), kinds.tolist()))
    declared = graph.reader(edges.INSTANCES)(subtypes).records["id"]
    members = graph.members(kinds).records["id"]

    def test(entities: Ids) -> NDArray[np.bool_]:
        instances = np.isin(entities, declared)
        (others,) = (np.isin(entities, members) & ~instances).nonzero()
        if len(declared):
            others = others[graph.reader(edges.TYPES)(entities[others]).lengths == 0]
        instances[others] = True
        return instances

    return test


def same_kind(graph: Snapshot, examples: list[int]) -> Wanted | None:
    """Return a test that refuses rows and nodes of another kind than the examples.

    Their kind is the declared types that most of them have. Without one, there is no test.
    """
    sources = [it.stored for it in graph.sources if it.stored.original_kind in TYPED_SOURCES]
    if not sources:
        return None
    lengths, records = graph.reader(edges.TYPES)(as_ids(examples))
    if not lengths.all():
        return None
    holders = Counter(records["id"].tolist())
    types = list(holders)
    everything = {it.settings.get("nodes") for it in sources}  # a label of all nodes says nothing
    sizes = graph.type_sizes(types)
    if not all(sizes):  # a small load has brought the type
        sizes = graph.reader(edges.INSTANCES)(as_ids(types)).lengths.tolist()
    telling = [kind for kind, size in zip(types, sizes, strict=True) if size not in everything]
    most = max((holders[kind] for kind in telling), default=0)
    kinds = tuple(sorted(kind for kind in telling if holders[kind] == most))
    tests: dict[tuple[int, ...], Wanted] = vars(graph).setdefault("kind_tests", {})
    if kinds and kinds not in tests:
        tests[kinds] = _kind_test(graph, as_ids(kinds))
    return tests.get(kinds)


def _kind_test(graph: Snapshot, kinds: Ids) -> Wanted:
    instances = IdSet(graph.reader(edges.INSTANCES)(kinds).records["id"])

    def test(entities: Ids) -> NDArray[np.bool_]:
        allowed = instances.has(entities)
        (others,) = (~allowed).nonzero()
        if len(others):
            # A taxonomy may know an entity as more than its type: Georgia is not only a state.
            types = graph.reader(edges.TYPES)(entities[others]).lengths
            allowed[others] = (types == 0) | (graph.concepts(entities[others]).lengths > types)
        return allowed

    return test


def group(kinds: list[Kinds], entity_count: int) -> list[int | None]:
    """One type for each entity. A useful type holds many of these, and few of all entities."""
    sizes = {kind: size for own in kinds for kind, size in own.items()}
    rarity = {kind: math.log(1 + entity_count / size) for kind, size in sizes.items()}
    holders: dict[int, list[int]] = {kind: [] for kind in sizes}
    for index, own in enumerate(kinds):
        for kind in own:
            holders[kind].append(index)
    left = Counter({kind: len(held) for kind, held in holders.items()})
    groups: list[int | None] = [None] * len(kinds)
    while shared := [kind for kind, count in left.items() if count > 1]:
        chosen = max(shared, key=lambda kind: left[kind] * rarity[kind])
        for index in holders[chosen]:
            if groups[index] is None:
                groups[index] = chosen
                left.subtract(kinds[index].keys())
    return [
        next(iter(own), None) if chosen is None else chosen
        for chosen, own in zip(groups, kinds, strict=True)
    ]
