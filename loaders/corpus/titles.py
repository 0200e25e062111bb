"""Which entity each page, alias, redirect and link target stands for."""

import numpy as np

from suchlike.loaders.corpus.partitions import Integers
from suchlike.loaders.staging import Staging

_NUMBER_PAGES = """
INSERT INTO entities
SELECT row_number() OVER (ORDER BY min((part::BIGINT << 32) + page)) - 1 AS entity,
       name, key, arg_min(url, (part::BIGINT << 32) + page)
FROM pages GROUP BY name, key ORDER BY entity;

CREATE TABLE page_entities AS
SELECT part, page, entity FROM pages JOIN entities USING (name) ORDER BY part, page;

CREATE TABLE named_types AS
SELECT DISTINCT entity, type FROM page_types JOIN page_entities USING (part, page);

INSERT INTO aliases
SELECT DISTINCT entity, name, key FROM page_aliases JOIN page_entities USING (part, page);

-- Entities and redirects are numbered in one sequence, as nodes.
CREATE TABLE hops AS
SELECT (SELECT count(*) FROM entities) + row_number() OVER (ORDER BY name, target) - 1 AS node, *
FROM (SELECT DISTINCT * EXCLUDE (part) FROM redirects);

CREATE VIEW known_names AS
SELECT name, key, entity AS node, 0 AS rank FROM entities
UNION ALL SELECT name, key, entity, 1 FROM aliases
UNION ALL SELECT name, key, node, 2 FROM hops;
"""

_CLEAN_UP = """
DROP VIEW known_names; DROP TABLE hops; DROP TABLE redirects; DROP TABLE targets;
DROP TABLE pages; DROP TABLE page_aliases; DROP TABLE page_types;
"""


def stage_titles(staging: Staging, exact_titles: bool) -> None:
    """Fill `entities` and `aliases`, and make `page_entities`, `target_entities`, `named_types`."""
    staging.db.execute(_NUMBER_PAGES)
    _note_repeated_titles(staging)
    _follow_redirects(staging, exact_titles)
    if not exact_titles:
        _add_unwritten_pages(staging)
    resolved = _with_nodes("SELECT part, target, name, key FROM targets", exact_titles)
    staging.db.execute(
        f"""CREATE TABLE target_entities AS
        SELECT part, target, coalesce(found, -1) AS entity
        FROM ({resolved}) ORDER BY part, target"""
    )
    staging.db.execute(_CLEAN_UP)


def _with_nodes(query: str, exact_titles: bool) -> str:
    """A query of names and keys, with the node `found` for each: by spelling, else by key."""
    best = "arg_min(node, (rank::BIGINT << 32) + node) AS node FROM known_names"
    return f"""
        SELECT query.*, coalesce(by_name.node, by_key.node) AS found FROM ({query}) AS query
        LEFT JOIN (SELECT name, {best} GROUP BY name) AS by_name USING (name)
        LEFT JOIN (SELECT key, {best} WHERE NOT {exact_titles} GROUP BY key) AS by_key USING (key)
    """


def _note_repeated_titles(staging: Staging) -> None:
    count, example = staging.db.execute(
        "SELECT count(*), min(name) FROM (SELECT name FROM pages GROUP BY name HAVING count(*) > 1)"
    ).fetchall()[0]
    if count:
        staging.notes.append(
            f'Titles that occur more than once: {count:,}, such as "{example}". '
            "The pages of each were read as one."
        )


def _follow_redirects(staging: Staging, exact_titles: bool) -> None:
    """Turn each redirect that ends at a page into an alias of it."""
    pages = staging.count("entities")
    hops = _with_nodes("SELECT node, target AS name, target_key AS key FROM hops", exact_titles)
    steps = staging.db.sql(f"SELECT coalesce(found, node) AS step FROM ({hops}) ORDER BY node")
    ends = chain_ends(np.concatenate([np.arange(pages), steps.fetchnumpy()["step"]]))
    staging.db.execute("CREATE TABLE ends (node INTEGER, entity INTEGER)")
    arrived = pages + np.flatnonzero(ends[pages:] < pages)
    staging.append("ends", node=arrived, entity=ends[arrived])
    staging.db.execute(
        """
        CREATE OR REPLACE TABLE aliases AS
        (FROM aliases UNION SELECT entity, name, key FROM hops JOIN ends USING (node))
        EXCEPT SELECT entity, name, key FROM entities;
        DELETE FROM hops; DROP TABLE ends;
        """
    )
    if lost := len(ends) - pages - len(arrived):
        staging.notes.append(f"Redirects that lead to no page were left out: {lost:,}.")


def chain_ends(steps: Integers) -> Integers:
    """Where each chain of steps ends; one that loops ends somewhere on its loop.

    >>> chain_ends(np.array([0, 0, 1, 2, 4]))
    array([0, 0, 0, 0, 4])
    """
    for _ in range(len(steps).bit_length()):
        steps = steps[steps]
    return steps


def _add_unwritten_pages(staging: Staging) -> None:
    """In notes, a link in the text is how people name a thing that has no page yet."""
    pages = staging.count("entities")
    staging.db.execute(
        f"""INSERT INTO entities
        SELECT {pages} + row_number() OVER (ORDER BY key) - 1, min(name), key, NULL
        FROM targets ANTI JOIN known_names USING (key) WHERE shown GROUP BY key"""
    )
    if added := staging.count("entities") - pages:
        staging.notes.append(f"Names that are linked but have no page became entities: {added:,}.")
