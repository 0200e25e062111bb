"""The packed tables of one version of a graph, derived from the ledgers of all its sources.

They number entities by position: the rank of the name in alphabetical order.
"""

from collections.abc import Sequence

import numpy as np

from suchlike.cypher.format import FIELD, NUMBER, NUMBERS_PER_ROW, PLACE, TYPE
from suchlike.cypher.head import Layout
from suchlike.cypher.records import CONCEPT, GREATEST_COUNT, LEAST_COUNT, MEMBER
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.identity import choose_spellings
from suchlike.loaders.store.ledger import COLUMNS, Ledgers
from suchlike.loaders.store.packing import Packer
from suchlike.loaders.store.profiles import profiles
from suchlike.loaders.store.spellings import pack_spellings


def pack_version(
    packer: Packer, staging: Staging, ledgers: Ledgers, loads: Sequence[int]
) -> Layout:
    for table in COLUMNS:
        ledgers.view(f"live_{table}", table, loads)
    choose_spellings(staging, "live_entities")
    staging.db.execute(
        """
        CREATE TABLE names AS
        SELECT (row_number() OVER (ORDER BY key, name, id) - 1)::INTEGER AS position, *
        FROM spelled ORDER BY position;
        DROP TABLE spelled;
        """
    )
    counts = {"entities": staging.count("names")} | _pack_taxonomy(packer, staging)
    _pack_types(packer, staging)
    _pack_places(packer, staging)
    pack_spellings(packer, staging)
    packer.texts(
        "names",
        f"""
        SELECT concat(id, '{FIELD}', replace(url, '{FIELD}', ''), '{FIELD}', name) AS text
        FROM names
        """,
    )
    return Layout(packer.shapes, counts)


def _positions(view: str, end: str) -> str:
    """A view's edges, with `a.position` and `b.position` for their two ends."""
    return f"{view} AS edge JOIN names AS a ON a.id = edge.id JOIN names AS b ON b.id = edge.{end}"


def _pack_taxonomy(packer: Packer, staging: Staging) -> dict[str, float]:
    # Two steps, as joining and adding up at once would not fit in memory on a large graph.
    staging.db.execute(
        f"""
        CREATE TABLE edges AS
        SELECT a.position AS entity, b.position AS concept, count
        FROM {_positions("live_isa", "concept")};
        CREATE TABLE taxonomy AS
        SELECT entity, concept,
               least(greatest(sum(count), {LEAST_COUNT}), {GREATEST_COUNT}) AS count
        FROM edges GROUP BY ALL;
        DROP TABLE edges;
        """
    )
    if not staging.count("taxonomy"):
        return {"total": 0, "with_concepts": 0}
    edges = staging.db.table("taxonomy").fetchnumpy()
    entity, concept, count = (np.asarray(edges.pop(name)) for name in list(edges))
    keys = (batch["key"].tolist() for batch in staging.batches("SELECT key FROM names"))
    described = profiles(entity, concept, count, keys, staging.count("names"))
    totals = {"total": count.sum().item(), "with_concepts": np.count_nonzero(np.bincount(entity))}
    del entity, concept, count
    lists = "SELECT {} AS owner, {} AS id, count FROM taxonomy ORDER BY owner, count DESC, id"
    packer.lists("concepts", lists.format("entity", "concept"), CONCEPT, described)
    packer.lists("members", lists.format("concept", "entity"), MEMBER, described)
    return {name: float(total) for name, total in totals.items()}


def _pack_types(packer: Packer, staging: Staging) -> None:
    staging.db.execute(
        f"""
        CREATE TABLE typed AS
        WITH RECURSIVE direct AS (
            SELECT a.position AS entity, b.position AS type FROM {_positions("live_types", "type")}
        ), parents AS MATERIALIZED (
            SELECT a.position AS child, b.position AS parent
            FROM {_positions("live_subtypes", "parent")}
        ), lineage(type, ancestor) AS (
            SELECT DISTINCT type, type FROM direct
            UNION SELECT type, parent FROM lineage JOIN parents ON ancestor = child
        )
        SELECT entity, ancestor AS type, bool_or(ancestor = direct.type) AS declared
        FROM direct JOIN lineage USING (type) GROUP BY entity, ancestor
        """
    )
    packer.lists(
        "types",
        """
        SELECT entity AS owner, type AS id, count(*) OVER (PARTITION BY type) AS size
        FROM typed ORDER BY owner, size, declared DESC, id
        """,
        TYPE,
    )
    packer.lists("instances", "SELECT type AS owner, entity AS id FROM typed ORDER BY ALL", NUMBER)


def _pack_places(packer: Packer, staging: Staging) -> None:
    """Between positions and the numbers that entities have in each source's relatedness."""
    staging.db.execute(
        """
        CREATE TABLE places AS
        SELECT position, source, entity, live.relatable
        FROM live_entities AS live JOIN names USING (id)
        WHERE source IN (SELECT source FROM live_entities WHERE relatable)
        """
    )
    packer.lists(
        "places",
        "SELECT position AS owner, source, entity AS id FROM places WHERE relatable ORDER BY ALL",
        PLACE,
    )
    for (source,) in staging.db.execute("SELECT DISTINCT source FROM places").fetchall():
        query = f"""
            SELECT entity // {NUMBERS_PER_ROW} AS owner, position AS id FROM places
            WHERE source = {source} ORDER BY entity
        """
        packer.lists(f"positions.{source}", query, NUMBER)
