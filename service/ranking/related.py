"""The default measure of `related` and `why`: the join of the evidence that relates entities."""

from collections.abc import Sequence

import numpy as np

from suchlike.evidence.interface import Evidence, Query, Scores
from suchlike.index.kinds import NEIGHBOUR
from suchlike.index.reading import Index
from suchlike.ranking.join import Run, joined, runs_of
from suchlike.ranking.selection import top_places
from suchlike.scoring.incidence import sum_by_id
from suchlike.scoring.taxonomy import Ids, Vector


def by_precedence(evidence: Sequence[Evidence], query: Query) -> list[list[Evidence]]:
    """Split evidence into the fallback and the rest. The one that knows more examples is first."""
    both = [[it for it in evidence if it.is_fallback == last] for last in (False, True)]
    if not all(both):
        return [list(evidence)]
    known = [sum(np.any([it.knows(query.examples) for it in own], axis=0)) for own in both]
    return both[::-1] if known[1] > known[0] else both


def relatedness(runs: Sequence[Run], query: Query) -> Scores:
    """Join the runs in single precision, so that scores tie just where the stored ones do."""
    scores = joined(runs, query.given)
    return scores._replace(values=scores.values.astype(np.float32, copy=False))


def most_related(
    graph: Index, evidence: Sequence[Evidence], query: Query
) -> tuple[Ids, Vector, list[str]]:
    """Return the best entities in rank order, their scores, and the main source of each."""
    evidence = [it for it in evidence if query.text or it.knows(query.examples).any()]
    if stored := _from_stored_list(graph, evidence, query):
        return stored
    runs = runs_of(evidence, query)
    ids, values, *_ = relatedness(runs, query)
    top = top_places(graph, query, ids, values)
    return ids[top], values[top].astype(float), _main_sources(runs, query, ids[top])


def _from_stored_list(
    graph: Index, evidence: Sequence[Evidence], query: Query
) -> tuple[Ids, Vector, list[str]] | None:
    """Answer from the list that the load stored, where that is sure to give the same."""
    source = evidence[0].source if evidence else None
    if (
        source is None
        or NEIGHBOUR not in source.kinds
        or len(query.examples) != 1
        or query.text
        or query.aspect_weights
        or not all(it.source is source and it.kinds for it in evidence)
        or source.is_edited([NEIGHBOUR, *(k for it in evidence for k in it.kinds)], query.examples)
    ):
        return None
    records = source.features(NEIGHBOUR, query.examples).records
    ids, scores = sum_by_id(records["id"], records["weight"])
    top = top_places(graph, query._replace(limit=query.limit + 1), ids, scores)
    # Past the end of a stored list, or in a tie with its end, better ones may be missing.
    if len(top) <= query.limit or scores[top[-1]] == scores[top[-2]]:
        return None
    return ids[top[:-1]], scores[top[:-1]], [source.name] * query.limit


def _main_sources(runs: Sequence[Run], query: Query, ids: Ids) -> list[str]:
    names = [source.name for run in runs if (source := run.evidence[0].source)]
    if len(set(names)) < 2:
        return names[:1] * len(ids)
    shares = np.zeros((len(names), len(ids)))
    for parts in joined(runs, query.given).explain(ids):
        row = names.index(parts.source.name) if parts.source else 0
        np.add.at(shares[row], parts.owners, parts.values)
    return [names[it] for it in shares.argmax(axis=0).tolist()]
