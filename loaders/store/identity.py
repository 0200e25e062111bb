"""Which entities of the graph a source's entities are, and how a shared one is spelled."""

import numpy as np

from suchlike.core.workspace import NAMES_PER_JOIN
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.lease import Lease

DESCRIBE = """
CREATE TABLE described AS
WITH ends AS (
    SELECT unnest([entity, concept]) AS entity, false AS relatable FROM isa
    UNION ALL SELECT unnest([entity, other]), true FROM linked
    UNION ALL SELECT unnest([page, entity]), true FROM mentions
    UNION ALL SELECT unnest([entity, other]), false FROM facts
    UNION ALL SELECT unnest([entity, type]), false FROM types
), degrees AS (
    SELECT entity, count(*) AS degree, bool_or(relatable) AS relatable FROM ends GROUP BY entity
)
SELECT entities.*, coalesce(degree, 0)::INTEGER AS degree,
       coalesce(relatable, false) OR entity IN (SELECT entity FROM vectors) AS relatable
FROM entities LEFT JOIN degrees USING (entity)
"""

# Among entities that agree in the given columns, the best connected pair off in order.
PAIR_OFF = """
INSERT INTO ids
WITH theirs AS (
    SELECT id, {columns}, row_number() OVER (PARTITION BY {columns} ORDER BY sum(degree) DESC, id)
           AS place
    FROM known ANTI JOIN ids USING (id) GROUP BY id, {columns}
), ours AS (
    SELECT entity, {columns},
           row_number() OVER (PARTITION BY {columns} ORDER BY degree DESC, entity) AS place
    FROM described ANTI JOIN ids USING (entity) WHERE key IN (SELECT key FROM known)
)
SELECT min(entity), id, false FROM ours JOIN theirs USING ({columns}, place) GROUP BY id
"""

# A page's title wins, then a spelling that a person would write, then the best connected.
PREFERRED_SPELLING = """
INSERT INTO spelled
SELECT id, key, name, first_value(url IGNORE NULLS) OVER spellings,
       sum(degree) OVER spellings, bool_or(relatable) OVER spellings
FROM rivals WHERE id % {parts} = {part}
WINDOW spellings AS (
    PARTITION BY id
    ORDER BY relatable AND url IS NOT NULL DESC, contains(name, '_'), name = key,
             degree DESC, name, url
    ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
QUALIFY row_number() OVER spellings = 1
"""


def choose_spellings(staging: Staging, view: str) -> None:
    """Make the table `spelled`, with one row for each entity in a view of ledgers."""
    # One step at a time: DuckDB spills within a step, but runs a query's steps side by side.
    staging.db.execute(
        f"""
        CREATE TABLE shared AS SELECT id FROM {view} GROUP BY id HAVING count(*) > 1;
        CREATE TABLE rivals AS FROM {view} SEMI JOIN shared USING (id);
        CREATE OR REPLACE TABLE spelled AS
        SELECT id, key, name, url, degree::BIGINT AS degree, relatable
        FROM {view} ANTI JOIN shared USING (id);
        """
    )
    parts = staging.count("rivals") // NAMES_PER_JOIN + 1
    for part in range(parts):
        staging.db.execute(PREFERRED_SPELLING.format(parts=parts, part=part))
    staging.db.execute("DROP TABLE shared; DROP TABLE rivals")


def stage_stranded(lease: Lease, staging: Staging) -> None:
    """Make the table `stranded` (id, key, name)."""
    staging.db.execute("CREATE OR REPLACE TABLE stranded (id INTEGER, key VARCHAR, name VARCHAR)")
    rows = lease.gateway.read("read/stranded", graph=lease.graph)
    staging.append(
        "stranded",
        id=np.array([row["id"] for row in rows]),
        key=[row["key"] for row in rows],
        name=[row["name"] for row in rows],
    )


def assign_ids(lease: Lease, staging: Staging) -> None:
    """Make the table `ids` (entity, id, is_new), given the view `old_entities`."""
    stage_stranded(lease, staging)
    db = staging.db
    db.execute(DESCRIBE)
    db.execute(
        """
        CREATE TABLE ids (entity INTEGER, id INTEGER, is_new BOOLEAN);
        CREATE VIEW all_known AS
        SELECT id, key, name, url, degree FROM old_entities
        UNION ALL SELECT id, key, name, NULL, 0 FROM stranded;
        CREATE TABLE known AS FROM all_known SEMI JOIN entities USING (key);
        """
    )
    if staging.count("known"):
        for columns in ("key, url", "key, name", "key"):
            db.execute(PAIR_OFF.format(columns=columns))
    db.execute(
        """
        INSERT INTO ids
        SELECT entity,
               (SELECT coalesce(max(id), -1) FROM all_known) + row_number() OVER (ORDER BY entity),
               true
        FROM entities ANTI JOIN ids USING (entity);
        DROP TABLE known;
        """
    )
