"""What is related to an entity."""

from collections import defaultdict
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from suchlike.core import limits
from suchlike.graph.facts import facts_between
from suchlike.graph.kinds import group, instance_test, kinds_of, named_kinds
from suchlike.graph.lookup import RELATEDNESS, find_some, look_up
from suchlike.graph.relatedness import linked_with, nearest
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.questions.aspects import By, Ignore, usable_aspects, with_aspects
from suchlike.questions.given import read_as
from suchlike.questions.parameters import ONE_OR_MORE, Limit, Measure, Name, Names, Within
from suchlike.results import Related, RelatedEntity
from suchlike.scoring.taxonomy import RELATED, Ids, Query

Unlinked = Annotated[
    bool, Field(description="Leave out the pages that it links to, and those that link to it.")
]


def related(
    graph: Snapshot,
    entities: Annotated[
        Names,
        Field(
            alias="entity",
            min_length=1,
            max_length=limits.EXAMPLES,
            description="One entity, or several to which the results should all be related.",
        ),
        ONE_OR_MORE,
    ],
    *,
    type: Annotated[
        Name | None, Field(description="Only entities of this type, or of its subtypes.")
    ] = None,
    within: Within = None,
    by: By = (),
    ignore: Ignore = (),
    unlinked: Unlinked = False,
    limit: Limit = 10,
    measure: Measure = "default",
) -> Related:
    """List related entities, with their types and any direct relation."""
    asked = find_some(graph, entities, RELATEDNESS)
    named = named_kinds(graph, type) if type else None
    is_instance = None if named is None else instance_test(graph, named)
    linked = linked_with(graph, asked.ids) if unlinked else None
    candidates = None
    if within is not None:
        candidates = as_ids(it.id for it in look_up(graph, within, RELATEDNESS) if it)

    def wanted(ids: Ids) -> NDArray[np.bool_]:
        kept = is_instance(ids) if is_instance else np.ones(len(ids), bool)
        if linked is not None:
            kept = kept & ~np.isin(ids, linked)
        return kept if candidates is None else kept & np.isin(ids, candidates)

    query = Query(as_ids(asked.ids), limit=limit, question=RELATED, wanted=wanted)
    query = with_aspects(graph, query, by, ignore)
    found = nearest(graph, query, measure)
    kinds = kinds_of(graph, found.ids)
    if named is not None:  # an entity may be of the type by one of its rarer concepts
        asked_for = dict.fromkeys(named.tolist(), 1)
        kinds = [own if own.keys() & asked_for else own | {min(asked_for): 1} for own in kinds]
    groups = group(kinds, int(graph.live.totals["entities"]))
    about = graph.describe([*asked.ids, *found.ids, *(k for own in kinds for k in own)])
    facts = defaultdict(list)
    starts, ends = ([about[entity_id] for entity_id in it.ids] for it in (asked, found))
    for end, fact in facts_between(graph, starts, ends, limits.RESULTS):
        facts[end].append(fact)
    own_ids, paths = (
        dict(zip(found.ids, graph.details(name, found.ids), strict=True)) for name in ("id", "path")
    )
    results = [
        RelatedEntity(
            name=about[entity_id].name,
            score=score,
            types=list(dict.fromkeys(about[kind].name for kind in own)),
            group=None if heading is None else about[heading].name,
            facts=facts[about[entity_id].id],
            source=source,
            url=about[entity_id].url,
            id=own_ids[entity_id],
            path=paths[entity_id],
        )
        for entity_id, score, source, own, heading in zip(*found, kinds, groups, strict=True)
    ]
    names = [about[entity_id].name for entity_id in asked.ids]
    understood = read_as(graph, entities, names, RELATEDNESS)
    aspects = usable_aspects(graph, query)
    return Related(
        results, names, asked.unknown, asked.near, measure, read_as=understood, aspects=aspects
    )
