"""Which entities of the graph a source's entities are, and what each can be asked."""

from dataclasses import replace

import numpy as np

from suchlike.core.names import are_distinct_symbols, name_key
from suchlike.core.workspace import Table, Workspace
from suchlike.index.entities import CLAIM_COLUMNS, Flag
from suchlike.index.identifiers import pack_identity
from suchlike.index.packing import Packer
from suchlike.index.reading import Index
from suchlike.index.version import Pack
from suchlike.store.lease import Lease
from suchlike.store.source_packs import finish_pack
from suchlike.store.staged import StagedSource

# An entity with few relationships and many features, such as a term, is well connected too.
FEATURES_PER_RELATIONSHIP = 20


def describe_entities(source: StagedSource, stored_related: Table) -> Table:
    """Each entity's number, name, key and URL, with its degree and flags."""
    work = source.entities.work
    ends = [
        (source.isa, "entity", Flag.HAS_CONCEPTS),
        (source.isa, "concept", Flag.HAS_MEMBERS),
        (stored_related, "unnest([entity, other])", Flag.RELATABLE),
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
    """The id, key and name of each entity that is kept only for somebody else's relationship."""
    rows = lease.gateway.read("read/stranded", graph=lease.graph)
    return named_entities(work, [(row["id"], row["key"], row["name"]) for row in rows])


def named_entities(work: Workspace, rows: list[tuple[int, str, str]]) -> Table:
    table = work.empty("id INTEGER, key VARCHAR, name VARCHAR")
    if rows:
        ids, keys, names = zip(*rows, strict=True)
        table.append(id=np.array(ids), key=keys, name=names)
    return table


def claims_table(work: Workspace, index: Index, ids: list[int]) -> Table:
    """What the sources of an index call some entities, as in `Ledgers.claims`."""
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
    """The claims on the entities of an index that may have the keys of a few others."""
    keys = entities.work.columns(f"SELECT DISTINCT key FROM {entities}")["key"].tolist()
    found = {
        entry.id
        for entries in index.spellings.entries(keys)
        for entry in entries
        if not entry.flags & (Flag.ALIAS | Flag.URL | Flag.PART)
    }
    claims = claims_table(entities.work, index, list(found))
    return entities.work.view(f"FROM {claims} WHERE flags & {Flag.ALIAS} = 0")


def assign_ids(described: Table, claims: Table, unclaimed: Table, next_id: int) -> Table:
    """A table (entity, id, is_new). An entity of the graph is matched by URL, spelling or key.

    `claims` and `unclaimed` are the graph's entities that sources have, and its others.
    """
    work = described.work
    known = work.table(
        f"""
        FROM (SELECT id, key, name, url, degree FROM {claims}
              UNION ALL SELECT id, key, name, NULL, 0 FROM {unclaimed})
        SEMI JOIN {described} USING (key)
        """
    )
    ids = work.empty("entity INTEGER, id INTEGER, is_new BOOLEAN")
    if len(known):
        for columns in "key, url", "key, name":
            ids.insert(_paired_off(described, known, ids, columns))
        by_key = work.table(_paired_off(described, known, ids, "key"))
        apart = _other_symbols(by_key, described, known)
        ids.insert(f"FROM {by_key} ANTI JOIN {apart} USING (entity)")
    # In alphabetical order, so that ties among a load's entities can be broken by their ids.
    ids.insert(
        f"""
        SELECT entity, {next_id} + row_number() OVER (ORDER BY key, name, entity) - 1, true
        FROM {described} ANTI JOIN {ids} USING (entity)
        """
    )
    known.drop()
    return ids


def _paired_off(described: Table, known: Table, ids: Table, columns: str) -> str:
    """Among the unmatched that agree in some columns, the best connected pair off in order."""
    return f"""
        WITH theirs AS (
            SELECT id, {columns},
                   row_number() OVER (PARTITION BY {columns} ORDER BY sum(degree) DESC, id) AS place
            FROM {known} ANTI JOIN {ids} USING (id) GROUP BY id, {columns}
        ), ours AS (
            SELECT entity, {columns},
                   row_number() OVER (PARTITION BY {columns} ORDER BY degree DESC, entity) AS place
            FROM {described} ANTI JOIN {ids} USING (entity) WHERE key IN (SELECT key FROM {known})
        )
        SELECT min(entity) AS entity, id, false AS is_new
        FROM ours JOIN theirs USING ({columns}, place) GROUP BY id
    """


def _other_symbols(pairs: Table, described: Table, known: Table) -> Table:
    """The entities that were paired with another symbol, as CO is with Co."""
    spellings = pairs.work.rows(
        f"""
        SELECT entity, ours.name, theirs.name
        FROM {pairs} JOIN {described} AS ours USING (entity) JOIN {known} AS theirs USING (id)
        WHERE NOT contains(ours.key, ' ') AND ours.name != ours.key AND theirs.name != theirs.key
        """
    )
    table = pairs.work.empty("entity INTEGER")
    table.append(
        entity=np.array([entity for entity, *two in spellings if are_distinct_symbols(*two)])
    )
    return table


def pack_source(packer: Packer, source: StagedSource, kind: str) -> Pack:
    """Pack the identifiers, features and details of a source that has the graph's ids."""
    totals = pack_identity(packer, source.entities, source.details)
    pack = finish_pack(packer, source, kind)
    return replace(pack, totals=pack.totals | totals)
