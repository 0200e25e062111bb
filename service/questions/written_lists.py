"""`related --all --write`: every node's look-alikes, written into the user's own database."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from suchlike.core.errors import InvalidRequestError
from suchlike.core.progress import Progress
from suchlike.cypher.connection import Auth
from suchlike.cypher.gateway import Gateway
from suchlike.evidence.interface import Query
from suchlike.graph.all_related import (
    Lister,
    Ranked,
    bulk_evidence,
    listed_entities,
    relating_evidence,
    relating_sources,
    rounded,
)
from suchlike.graph.kinds import named_kinds
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.loaders.readers.property_graph import THIS_DATABASE, reading_from
from suchlike.loaders.write_back import ListWriter, NodeList, present_nodes
from suchlike.questions.all_lists import ListsRequest
from suchlike.questions.evidence import evidence_for
from suchlike.ranking.join import aspect_weight, explained, runs_of
from suchlike.ranking.related import relatedness
from suchlike.results.pages import WrittenLists
from suchlike.scoring.taxonomy import Ids


class WriteRequest(NamedTuple):
    relationship: str
    lists: ListsRequest
    auth: Auth | None = None  # for a source from another server


def write_related(
    graph: Snapshot, own: Gateway, request: WriteRequest, progress: Progress
) -> WrittenLists:
    """Write the lists of one source. `own` is the database that suchlike is stored in."""
    source, entities = _graph_source(graph, request.lists)
    query, kind = request.lists.query(graph, entities), request.lists.type
    address = source.stored.settings["address"]
    uri = None if address == THIS_DATABASE else address
    with reading_from(uri, request.auth, own, "Nothing was written.") as (gateway, _):
        writer = ListWriter(gateway, request.relationship, f"{graph.name}/{source.name}")
        with progress.stage("Finding nodes"):
            nodes = _present_nodes(graph, gateway, source, entities.tolist())
        gone = [it for it in entities.tolist() if it not in nodes]
        if not nodes:
            raise InvalidRequestError(
                f"None of the {len(gone):,} nodes is still in {address}. Load the graph again. "
                "Nothing was written.",
                parameter="write",
            )
        lists = list(_node_lists(graph, source, nodes, query, progress))
        label = kind and graph.names(named_kinds(graph, kind).tolist())[0]
        counts = writer.replace(lists, label, progress)
    return WrittenLists(
        relationship=request.relationship,
        database=address,
        lists=sum(bool(it.others) for it in lists),
        written=counts["written"],
        replaced=counts["deleted"],
        gone=len(gone),
        first_gone=graph.names(gone[:1])[0] if gone else None,
    )


def _graph_source(graph: Snapshot, request: ListsRequest) -> tuple[SourceFeatures, Ids]:
    """Return the one source from Neo4j that is meant, and its entities of the requested type."""
    able = [it for it in graph.sources if request.source is None and relating_evidence(graph, it)]
    sources = able or relating_sources(graph, request.source, request.type)
    from_neo4j = [it for it in sources if it.stored.kind == "neo4j"]
    if not from_neo4j:
        raise InvalidRequestError(
            f'The source "{sources[0].name}" was not loaded from Neo4j, so it has no nodes to '
            "write to. Leave out --write to get the lists as CSV.",
            parameter="write",
        )
    (source, entities), *others = listed_entities(graph, from_neo4j, request.type)
    if others:
        names = " and ".join(f'"{it.name}"' for it in (source, *(it for it, _ in others)))
        raise InvalidRequestError(
            f"The sources {names} are from Neo4j. Say which with --source.", parameter="source"
        )
    if "address" not in source.stored.settings:
        raise InvalidRequestError(
            f'The source "{source.name}" does not record its database. Load it again.',
            parameter="write",
        )
    return source, entities


def _present_nodes(
    graph: Snapshot, gateway: Gateway, source: SourceFeatures, entities: list[int]
) -> dict[int, str]:
    """Return the element id of each entity whose node is still there."""
    identifiers = graph.identifiers.sources[source.name].of(entities)
    known = {entity: it for entity, it in zip(entities, identifiers, strict=True) if it}
    names = [[claim.name for claim in own] for own in graph.entities.claims(list(known))]
    id_properties = source.stored.settings["id_properties"]
    nodes = present_nodes(gateway, id_properties, list(known.values()), names)
    return {entity: node for entity, node in zip(known, nodes, strict=True) if node}


def _node_lists(
    graph: Snapshot, source: SourceFeatures, nodes: dict[int, str], query: Query, progress: Progress
) -> Iterator[NodeList]:
    query, lists = query._replace(examples=as_ids(nodes)), []
    with progress.stage("Making lists", len(nodes)) as advance:
        for ranked in Lister(graph, source, query).lists():
            lists.append(ranked)
            advance(1)
    with progress.stage("Finding reasons"):
        reasons = iter(_first_reasons(graph, source, query, lists))
    for node, (others, scores) in zip(nodes.values(), lists, strict=True):
        ends = [nodes[other] for other in others.tolist()]
        yield NodeList(node, ends, rounded(scores), list(islice(reasons, len(ends))))


def _first_reasons(
    graph: Snapshot, source: SourceFeatures, query: Query, lists: list[Ranked]
) -> list[str]:
    """Return the first reason of each pair, list after list."""
    if bulk := bulk_evidence(graph, source):
        owners = query.examples.repeat([len(others) for others, _ in lists])
        return bulk.first_reasons(query, owners, np.concatenate([others for others, _ in lists]))
    evidence = [it for it in relating_evidence(graph, source) if aspect_weight(it, query)]
    wordings = []
    for entity, (others, _) in zip(query.examples.tolist(), lists, strict=True):
        if len(others):
            one = query._replace(examples=as_ids([entity]), among=np.union1d(others, [entity]))
            parts = explained(relatedness(runs_of(evidence, one), one), others)
            reasons = evidence_for(graph, others, parts, 1)
            wordings += [own[0].wording if own else "" for own in reasons]
    return wordings
