"""The senses of some examples by name, and the sense that a name asks for."""

from typing import NamedTuple

import numpy as np

from suchlike.core.errors import UnknownNameError
from suchlike.core.names import name_key
from suchlike.graph.kinds import named_kinds
from suchlike.graph.lookup import SET_EVIDENCE, look_up
from suchlike.graph.snapshot import Snapshot
from suchlike.index.lists import IdSet
from suchlike.ranking.default import default
from suchlike.ranking.join import chosen_evidence
from suchlike.ranking.senses import senses
from suchlike.results import Share
from suchlike.scoring.features import labels_of
from suchlike.scoring.ordering import best
from suchlike.scoring.taxonomy import Ids, Query, all_of

LIKE = "like "  # a text has no word for a sense, so a term that has only that sense stands for it
MOST_TESTED = 2_000  # candidates, for a feature whose holders are not stored


class Held(NamedTuple):
    query: Query
    name: str  # as the graph spells it
    outside: Ids  # the examples that are not of the sense


def named_senses(graph: Snapshot, query: Query) -> list[Share]:
    if not len(query.examples):
        return []
    found = senses(graph, chosen_evidence(graph, query), query.examples)
    names = graph.names([it.entity for it in found]) if found else []
    named = zip(names, found, strict=True)
    return [Share(name if it.is_concept else LIKE + name, it.share) for name, it in named]


def held_to(graph: Snapshot, query: Query, sense: str) -> Held:
    """The query in the sense of a concept, of "like" a name, or of any other feature's label."""
    try:
        kinds = named_kinds(graph, sense)
    except UnknownNameError:
        if held := _like_a_name(graph, query, sense) or _with_feature(graph, query, sense):
            return held
        raise
    largest = kinds[best(graph, kinds, graph.members(kinds).lengths.astype(float), 1)]
    outside = np.setdiff1d(query.examples, graph.members(largest).records["id"], assume_unique=True)
    (concept,) = largest.tolist()
    return Held(query._replace(concept=concept), graph.names([concept])[0], outside)


def _like_a_name(graph: Snapshot, query: Query, sense: str) -> Held | None:
    if not name_key(sense).startswith(LIKE):
        return None
    (entry,) = look_up(graph, [sense.strip()[len(LIKE) :]], SET_EVIDENCE)
    if entry is None:
        return None
    name = LIKE + graph.names([entry.id])[0]
    return Held(query._replace(guide=entry.id), name, query.examples[:0])


def _with_feature(graph: Snapshot, query: Query, sense: str) -> Held | None:
    """Only the holders of one of the examples' features, such as "director: Nolan"."""
    for evidence in chosen_evidence(graph, query):
        for source, kind, rows, *_ in evidence.describe(query.examples):
            if source is None:
                continue
            names = labels_of(graph, source, kind, rows.ids)
            named = [at for at, name in enumerate(names) if name_key(name) == name_key(sense)]
            if not named:
                continue
            holders = source.holders(kind, rows.ids[named]).records["id"].astype(np.intp)
            if not len(holders):
                tested = default(graph, query._replace(limit=MOST_TESTED)).ids
                theirs = source.features(kind, tested)
                holders = tested[theirs.owners[np.isin(theirs.records["id"], rows.ids[named])]]
            outside = np.delete(query.examples, rows.rows[np.isin(rows.columns, named)])
            return Held(
                query._replace(wanted=all_of(query.wanted, IdSet(holders).has)),
                names[named[0]],
                outside,
            )
    return None
