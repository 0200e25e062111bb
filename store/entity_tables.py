"""Tables of entities for a load to match: those of the new source, and those of the graph."""

import numpy as np

from suchlike.core.names import name_key
from suchlike.core.workspace import Table, Workspace
from suchlike.index.entities import CLAIM_COLUMNS, Flag
from suchlike.index.reading import Index
from suchlike.store.lease import Lease
from suchlike.store.staged import StagedSource

# An entity with few relationships and many features, such as a term, is well connected too.
FEATURES_PER_RELATIONSHIP = 20


def describe_entities(source: StagedSource, related_edges: Table) -> Table:
    """Return each entity's number, name, key and URL, with its degree and its `Flag`s.

    `related_edges` are the related pairs that become relationships, and so count in a degree.
    """
    work = source.entities.work
    ends = [
        (source.isa, "entity", Flag.HAS_CONCEPTS),
        (source.isa, "concept", Flag.HAS_MEMBERS),
        (related_edges, "unnest([entity, other])", Flag.RELATABLE),
        (source.mentions, "unnest([page, entity])", Flag.RELATABLE),
        (source.facts, "unnest([entity, other])", 0),
        (source.types, "entity", 0),
        (source.types, "type", Flag.HAS_INSTANCES),
    ]
    uses = [
        f"SELECT {end} AS entity, 1 AS relationships, 0 AS features, {flag} AS flags FROM {table}"
        for table, end, flag in ends
        if table is not None
    ]
    uses.append(f"SELECT parent, 0, 0, {Flag.HAS_INSTANCES} FROM {source.table('subtypes')}")
    for features in source.features:
        kind = features.kind
        flags = Flag.RELATABLE * kind.relates | Flag.HAS_SET_FEATURES * kind.completes_sets
        uses.append(f"SELECT entity, 0, count(*), {flags} FROM {features.rows} GROUP BY entity")
    summed = work.table(
        f"""
        SELECT entity, bit_or(flags) AS flags,
               greatest(sum(relationships), sum(features) // {FEATURES_PER_RELATIONSHIP}) AS degree
        FROM ({" UNION ALL ".join(uses)}) GROUP BY entity
        """
    )
    described = work.table(
        f"""
        SELECT entity, name, key, url, coalesce(summed.degree, 0)::INTEGER AS degree,
               coalesce(summed.flags, 0)::INTEGER AS flags
        FROM {source.entities} LEFT JOIN {summed} AS summed USING (entity)
        """
    )
    summed.drop()
    return described


def stranded_entities(lease: Lease, work: Workspace) -> Table:
    """Return the id, key and name of each entity that only a user's own relationship keeps."""
    rows = lease.gateway.read("read/stranded", graph=lease.graph)
    return named_entities(work, [(row["id"], row["key"], row["name"]) for row in rows])


def named_entities(work: Workspace, rows: list[tuple[int, str, str]]) -> Table:
    table = work.empty("id INTEGER, key VARCHAR, name VARCHAR")
    if rows:
        ids, keys, names = zip(*rows, strict=True)
        table.append(id=np.array(ids), key=keys, name=names)
    return table


def claims_table(work: Workspace, index: Index, ids: list[int]) -> Table:
    """Return what the sources of an index call the entities `ids`, as `Ledgers.claims` does."""
    claims = zip(ids, index.entities.claims(ids), strict=True)
    rows = [(entity, *claim) for entity, own in claims for claim in own]
    table = work.empty(CLAIM_COLUMNS)
    if rows:
        entities, names, urls, *numbers = zip(*rows, strict=True)
        columns = dict(zip(("source", "degree", "flags"), map(np.array, numbers), strict=True))
        keys = list(map(name_key, names))
        table.append(id=np.array(entities), key=keys, name=names, url=urls, **columns)
    return work.view(f"SELECT * REPLACE (nullif(url, '') AS url) FROM {table}")


def namesakes(index: Index, entities: Table) -> Table:
    """Return the claims on the indexed entities that may share a name with a few new `entities`."""
    keys = entities.work.columns(f"SELECT DISTINCT key FROM {entities}")["key"].tolist()
    found = {
        entry.id
        for entries in index.spellings.entries(keys)
        for entry in entries
        if not entry.flags & (Flag.ALIAS | Flag.URL | Flag.PART)
    }
    claims = claims_table(entities.work, index, list(found))
    return entities.work.view(f"FROM {claims} WHERE flags & {Flag.ALIAS} = 0")
