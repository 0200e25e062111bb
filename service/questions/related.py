"""What is related to an entity."""

from collections import defaultdict
from typing import Annotated

from pydantic import Field

from suchlike.core import limits
from suchlike.graph.cells import cells_of
from suchlike.graph.connections import with_connections
from suchlike.graph.facts import facts_between
from suchlike.graph.identities import identify
from suchlike.graph.kinds import group, instance_test, kinds_of, named_kinds
from suchlike.graph.lookup import RELATEDNESS, find_some, find_within
from suchlike.graph.relatedness import linked_with, nearest, reasons_for
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.lists import IdSet
from suchlike.questions.aspects import By, Ignore, Text, usable_aspects, with_aspects, with_text
from suchlike.questions.evidence import evidence_for
from suchlike.questions.given import account
from suchlike.questions.parameters import (
    ONE_OR_MORE,
    Limit,
    Measure,
    Name,
    Names,
    WithCells,
    Within,
)
from suchlike.results import Related, RelatedEntity
from suchlike.scoring.taxonomy import RELATED, Query, all_of

TEXT_REASONS = 3

Unlinked = Annotated[
    bool, Field(description="Leave out the pages that it links to, and those that link to it.")
]


def related(
    graph: Snapshot,
    entities: Annotated[
        Names,
        Field(
            alias="entity",
            max_length=limits.EXAMPLES,
            description="One entity, or several to which the results should all be related.",
        ),
        ONE_OR_MORE,
    ] = (),
    *,
    text: Text = None,
    type: Annotated[
        Name | None, Field(description="Only entities of this type, or of its subtypes.")
    ] = None,
    within: Within = None,
    by: By = (),
    ignore: Ignore = (),
    unlinked: Unlinked = False,
    limit: Limit = 10,
    measure: Measure = "default",
    cells: WithCells = False,
) -> Related:
    """List related entities, with their types and any direct relation."""
    named = named_kinds(graph, type) if type else None
    is_instance = None if named is None else instance_test(graph, named)
    asked = find_some(graph, entities, RELATEDNESS, least=0 if text else 1, prefer=is_instance)
    candidates = find_within(graph, within, RELATEDNESS, prefer=is_instance)
    linked = IdSet(linked_with(graph, asked.ids)) if unlinked else None
    wanted = all_of(
        is_instance,
        None if linked is None else lambda ids: ~linked.has(ids),
        None if candidates is None else IdSet(as_ids(candidates.ids)).has,
    )
    query = Query(as_ids(asked.ids), limit=limit, question=RELATED, wanted=wanted)
    query = with_aspects(graph, with_text(graph, query, text, "entity"), by, ignore)
    found = nearest(graph, query, measure)
    if measure == "default":
        found = with_connections(graph, query, found)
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
    results = [
        RelatedEntity(
            score=score,
            types=list(dict.fromkeys(about[kind].name for kind in own)),
            group=None if heading is None else about[heading].name,
            facts=facts[entity],
            source=source,
            url=about[entity].url,
            **vars(identity),
        )
        for entity, score, source, own, heading, identity in zip(
            *found, kinds, groups, identify(graph, found.ids), strict=True
        )
    ]
    if text:  # `why` takes no text, so the reasons come with the list
        ids = as_ids(found.ids)
        reasons = evidence_for(graph, ids, reasons_for(graph, query, ids), TEXT_REASONS)
        for result, evidence in zip(results, reasons, strict=True):
            result.evidence = evidence
    if cells:
        for result, values in zip(results, cells_of(graph, found.ids), strict=True):
            result.cells = values
    return Related(
        results,
        measure=measure,
        aspects=usable_aspects(graph, query),
        **account(graph, asked, within=candidates),
    )
