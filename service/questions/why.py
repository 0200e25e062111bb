"""Why two entities are related: the parts of their score, and the paths between them."""

from typing import Annotated

from pydantic import Field

from suchlike.core import limits
from suchlike.graph.cells import Cells, cells_of
from suchlike.graph.connections import with_shared_paths
from suchlike.graph.lookup import find_pair
from suchlike.graph.paths import PathSearch, find_paths
from suchlike.graph.relatedness import Relation, closest_pair
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.questions.aspects import By, Ignore, usable_aspects, with_aspects
from suchlike.questions.evidence import main_source, pair_evidence
from suchlike.questions.given import bearers
from suchlike.questions.parameters import Limit, Measure, Name
from suchlike.results import Why
from suchlike.results.related import CellPair
from suchlike.scoring.taxonomy import RELATED, Query


def why(
    graph: Snapshot,
    a: Annotated[Name, Field(description="One entity.")],
    b: Annotated[Name, Field(description="The other.")],
    *,
    by: By = (),
    ignore: Ignore = (),
    limit: Limit = 10,
    paths: Annotated[int, Field(ge=0, le=limits.PATHS, description="The most paths to give.")] = 5,
    measure: Measure = "default",
) -> Why:
    """Explain how two entities are related: the evidence for their score, and paths."""
    given = find_pair(graph, a, b)
    one, other = given.ids
    start, end = graph.describe([one, other]).values()
    query = with_aspects(graph, Query(as_ids([one]), question=RELATED), by, ignore)
    pair = closest_pair(graph, one, other, measure, query)
    scoring = pair if pair and pair.score else None
    search = find_paths(graph, start, end, paths, thorough=scoring is None)
    if scoring:
        search = with_shared_paths(graph, search, (start, end), scoring.parts, paths)
    return Why(
        start.name,
        end.name,
        score=scoring.score if scoring else 0.0,
        scored=pair is not None,
        measure=measure,
        source=main_source(scoring.parts) if scoring else None,
        evidence=pair_evidence(graph, scoring.parts, (start, end), limit) if scoring else [],
        paths=search.paths,
        cut_short=search.timed_out,
        partial=search.is_partial,
        verdict=_verdict(pair, search),
        aspects=usable_aspects(graph, query),
        cells=_side_by_side(*cells_of(graph, given.ids)),
        **bearers(graph, given),
    )


def _side_by_side(one: Cells, other: Cells) -> list[CellPair]:
    columns = one | other if one and other else {}
    return [CellPair(column, one.get(column, []), other.get(column, [])) for column in columns]


def _verdict(pair: Relation | None, search: PathSearch) -> str:
    if pair and pair.score:
        return "related"
    if search.paths:
        return "joined by a path"
    if search.is_partial:
        found = "share no evidence" if pair else "not scored"
        if search.timed_out:
            return f"{found}, but the search for a path was cut short"
        return f"{found}, but are joined by a path that is not listed, such as one through a hub"
    return "unrelated" if pair else "not scored: no source covers both"
