"""What goes with a row or a node beside its look-alikes, and the chains of facts that show it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest

import numpy as np

from suchlike.core import limits
from suchlike.core.errors import QueryTimeoutError
from suchlike.evidence.interface import Parts, Query
from suchlike.graph.identities import refs
from suchlike.graph.kinds import TYPED_SOURCES, kinds_of
from suchlike.graph.paths import PathSearch
from suchlike.graph.relatedness import Nearest, kept_apart, nearest
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import ATTRIBUTE
from suchlike.index.lists import IdSet
from suchlike.index.reading import Described
from suchlike.results import Path, Step

MOST_CONNECTIONS = 200  # of an entity's facts, and of its attributes, that are looked at
SEARCHED_STEPS = 3  # `find_paths` finds the paths that are no longer


def with_connections(graph: Snapshot, query: Query, found: Nearest) -> Nearest:
    """Add what the one example leads to, type by type: a director's films and their actors.

    They take up to half of the list or, where the user has narrowed it, only what is left of it.
    Their score is their likeness to the example, which is often 0.
    """
    if len(query.examples) != 1 or query.text or query.aspect_weights:
        return found
    (entity,) = query.examples.tolist()
    least_alike = query.limit if query.wanted else (query.limit + 1) // 2
    room = query.limit - min(len(found.ids), least_alike)
    sources = [
        it for it, _ in graph.sources_of([entity]) if it.stored.original_kind in TYPED_SOURCES
    ]
    if not (room and sources) or not (connected := _connected(graph, sources[0], entity)):
        return found
    allowed = as_ids(connected)
    allowed = allowed[query.wanted(allowed)] if query.wanted else allowed
    left_out = {entity, *found.ids[:least_alike], *kept_apart(graph, [entity])}
    added = _in_turns(graph, [it for it in allowed.tolist() if it not in left_out], room)
    if not added:
        return found
    alike = [it for it in zip(*found, strict=True) if it[0] not in added]
    scored = nearest(graph, query._replace(wanted=IdSet(as_ids(added)).has), "default")
    rows = [*alike[: query.limit - len(added)], *zip(*scored, strict=True)]
    rows += [(it, 0.0, sources[0].name) for it in added if it not in scored.ids]
    rows.sort(key=lambda row: -row[1])
    ids, scores, names = zip(*rows, strict=True)
    return Nearest(list(ids), list(scores), list(names))


def _connected(graph: Snapshot, source: SourceFeatures, entity: int) -> list[int]:
    """Return the entities that its heaviest attributes lead to, and then those of its facts."""
    if not {"facts", "types"} <= source.stored.counts.keys():
        return []
    nodes = [[it.key, it.id] for it in graph.describe([entity]).values()]
    (row,) = graph.traverse(
        "read/facts", live=[source.stored.load], entities=nodes, others=None, limit=MOST_CONNECTIONS
    )
    if source.stored.original_kind == "table" and all(is_own for _, is_own, *_ in row["facts"]):
        return []  # it is a row of one table, and what it leads to are its own cells
    attributes = source.features(ATTRIBUTE, as_ids([entity])).records
    heaviest = attributes["id"][np.argsort(-attributes["weight"], kind="stable")[:MOST_CONNECTIONS]]
    subjects = source.subjects(ATTRIBUTE, as_ids(heaviest))
    others = (other for *_, other in row["facts"])
    return list(dict.fromkeys([*subjects[subjects >= 0].tolist(), *others]))


def _in_turns(graph: Snapshot, entities: list[int], room: int) -> list[int]:
    """Fill `room` places from a few types in turn, so that each gets two or more.

    Types with many instances come first: a director's films say more than their age rating.
    """
    by_type = defaultdict(list)
    for entity, kinds in zip(entities, kinds_of(graph, entities), strict=True):
        by_type[max(((size, kind) for kind, size in kinds.items()), default=(0, 0))].append(entity)
    groups = [by_type[key] for key in sorted(by_type, reverse=True)]
    few = max(2, room // 2)
    turns = chain.from_iterable(zip_longest(*groups[:few]))
    return [it for it in chain(turns, *groups[few:]) if it is not None][:room]


def with_shared_paths(
    graph: Snapshot,
    search: PathSearch,
    ends: tuple[Described, Described],
    parts: Sequence[Parts],
    limit: int,
) -> PathSearch:
    """Put first the long paths behind a score, such as customer, order, product, order, customer.

    Such a path's score is that of the attribute at its middle.
    """
    scores: dict[int, float] = defaultdict(float)
    for it in parts:
        if it.kind is ATTRIBUTE and it.source:
            heaviest = np.argsort(-it.values, kind="stable")[:MOST_CONNECTIONS]
            subjects = it.source.subjects(ATTRIBUTE, it.features[heaviest])
            for subject, value in zip(subjects.tolist(), it.values[heaviest].tolist(), strict=True):
                if subject >= 0 and value > 0 and subject not in (ends[0].id, ends[1].id):
                    scores[subject] += value
    shared = sorted(scores, key=lambda it: -scores[it])[:limit]
    try:
        paths = _long_paths(graph, ends, {it: scores[it] for it in shared}) if shared else []
    except QueryTimeoutError:
        return search._replace(timed_out=True)
    return PathSearch([*paths, *search.paths][:limit], False, search.timed_out) if paths else search


def _long_paths(
    graph: Snapshot, ends: tuple[Described, Described], shared: dict[int, float]
) -> list[Path]:
    rows = graph.traverse(
        "read/fact_chains",
        seconds=limits.PATH_SECONDS,
        live=graph.live.loads,
        ends=[[it.key, it.id] for it in ends],
        shared=[[it.key, it.id] for it in graph.describe(list(shared)).values()],
    )
    paths = []
    for row in rows:
        if len(row["steps"]) > SEARCHED_STEPS and len(set(row["ids"])) == len(row["ids"]):
            steps = [Step("FACT", predicate, forward, None) for predicate, forward in row["steps"]]
            names, score = graph.names(row["ids"]), shared[row["shared"]]
            paths.append(Path(names, steps, score, refs(graph, row["ids"])))
    return sorted(paths, key=lambda it: -it.score)
