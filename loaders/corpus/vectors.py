"""From sightings to the vectors of each measure, and the mentions that those rest on."""

from suchlike.cypher.features import KINDS, Kind
from suchlike.loaders.corpus.mentions import UNQUALIFIED
from suchlike.loaders.staging import Staging

DOCUMENTS = 200  # of the pages that mention an entity
SUBJECTS = 50  # of the entities that its page mentions
SHARERS = 1_000  # entities that may share a feature: this keeps the kernel linear
SHARES = {Kind.DOCUMENT: 0.7, Kind.MENTION: 0.25, Kind.CATEGORY: 0.05}
DISER_DOCUMENTS = 1_000

# How often a form must be linked where it appears, as a share of how often all forms are.
LINKED_ENOUGH = 1 / 50
LINKED_ENOUGH_UNQUALIFIED = 1 / 2  # a title has a qualifier because its name means other things too

# A form that is rarely linked where it appears is a common word, not a name. The one link added
# gives rare forms the benefit of the doubt. Every page counts as mentioning its own entity.
_PAIRS = f"""
CREATE TABLE pairs AS
WITH forms AS (
    SELECT form, count(*) AS pages, count(*) FILTER (linked) AS links
    FROM sightings WHERE form >= 0 AND page <> entity GROUP BY form
), common AS (
    SELECT form FROM forms
    WHERE (links + 1) / pages < (SELECT sum(links) / sum(pages) FROM forms)
          * if(form & {UNQUALIFIED} > 0, {LINKED_ENOUGH_UNQUALIFIED}, {LINKED_ENOUGH})
), counted AS (
    -- A link is the best place to quote, and then the earliest name.
    SELECT page, entity, count, linked, stop - start AS length,
           ((2 * (count = 0)::BIGINT + (form >= 0)::BIGINT) << 60) + (part::BIGINT << 32) + start
               AS place
    FROM sightings WHERE linked OR page = entity OR form NOT IN (FROM common)
    UNION ALL SELECT entity, entity, 0, false, 0, NULL FROM page_entities
)
SELECT page, entity, greatest(sum(count), 1)::INTEGER AS count,
       bool_or(linked) AND page <> entity AS linked,
       min(place) AS place, arg_min(length, place) AS length
FROM counted GROUP BY page, entity;
DROP TABLE sightings;
"""

# log(1 + ratio) stands in for positive PMI, which is 0 for every pair of a tiny corpus.
_STRENGTHS = """
CREATE TABLE strengths AS
SELECT page, entity,
       sqrt(count) * ln(1 + count * (SELECT sum(count)::DOUBLE FROM pairs) / of_page / of_entity)
           AS weight
FROM pairs
JOIN (SELECT page, sum(count)::DOUBLE AS of_page FROM pairs GROUP BY page) USING (page)
JOIN (SELECT entity, sum(count)::DOUBLE AS of_entity FROM pairs GROUP BY entity) USING (entity)
"""

_CATEGORIES = f"""
SELECT entity, type AS subject, ln(1 + (SELECT count(*) FROM page_entities) / members) AS weight
FROM types JOIN (SELECT type, count(*) AS members FROM types GROUP BY type) USING (type)
WHERE members <= {SHARERS}
"""


def stage_vectors(staging: Staging) -> None:
    """Fill `vectors`, and make `quotes`: the rows of `mentions`, with spans for sentences."""
    staging.db.execute(_PAIRS)
    _stage_default(staging)
    staging.db.execute(
        f"""
        CREATE TABLE quotes AS
        SELECT (place >> 32) & {2**28 - 1} AS part, page, entity, count, linked,
               (place & {2**32 - 1})::INTEGER AS start, start + length AS stop
        FROM pairs LEFT JOIN used USING (page, entity)
        WHERE page <> entity AND (linked OR used.page IS NOT NULL) ORDER BY part, page, entity;
        DROP TABLE pairs; DROP TABLE used;
        """
    )
    _stage_baselines(staging)


def _stage_default(staging: Staging) -> None:
    """Also makes `used`: the pairs of a page and an entity that are in a vector."""
    db = staging.db
    db.execute(_STRENGTHS)
    blocks = {
        "documents": _heaviest("SELECT entity, page AS subject, weight FROM strengths", DOCUMENTS),
        "subjects": _heaviest(
            "SELECT page AS entity, entity AS subject, weight FROM strengths", SUBJECTS
        ),
    }
    for table, query in blocks.items():
        db.execute(f"CREATE TABLE {table} AS {_unit(query)}")
        crowded = f"SELECT subject FROM {table} GROUP BY subject HAVING count(*) > {SHARERS}"
        db.execute(
            f"""DELETE FROM {table} WHERE rowid IN (
                SELECT rowid FROM {table} WHERE subject IN ({crowded})
                QUALIFY row_number() OVER (
                    PARTITION BY subject ORDER BY entity <> subject, weight DESC, entity
                ) > {SHARERS})"""
        )
    db.execute(
        f"""
        CREATE TABLE categories AS {_unit(_CATEGORIES)};
        INSERT INTO vectors
        SELECT 'default', entity, subject * {KINDS} + kind, weight * sqrt(share / if(
            entity IN (SELECT entity FROM categories), 1, 1 - {SHARES[Kind.CATEGORY]}))
        FROM (SELECT *, {Kind.DOCUMENT} AS kind, {SHARES[Kind.DOCUMENT]} AS share FROM documents
              UNION ALL SELECT *, {Kind.MENTION}, {SHARES[Kind.MENTION]} FROM subjects
              UNION ALL SELECT *, {Kind.CATEGORY}, {SHARES[Kind.CATEGORY]} FROM categories);

        CREATE TABLE used AS
        SELECT subject AS page, entity FROM documents UNION SELECT entity, subject FROM subjects;
        DROP TABLE strengths; DROP TABLE documents; DROP TABLE subjects; DROP TABLE categories;
        """
    )


def _stage_baselines(staging: Staging) -> None:
    has_links = staging.db.execute("FROM quotes WHERE linked LIMIT 1").fetchall()
    if not has_links:
        staging.notes.append(
            "No page links to another, so relatedness comes from mentions of the pages' titles."
        )
    links = f"""SELECT entity, page AS subject, 1 + ln(count) AS weight
                FROM quotes WHERE linked = {bool(has_links)}"""
    feature = f"subject * {KINDS} + {Kind.DOCUMENT}"
    staging.db.execute(
        f"""
        INSERT INTO vectors SELECT 'diser', entity, {feature}, weight
        FROM ({_unit(_heaviest(links, DISER_DOCUMENTS))});
        INSERT INTO vectors SELECT 'wlm', entity, {feature}, count(*) OVER (PARTITION BY entity)
        FROM ({links});
        """
    )


def _heaviest(block: str, size: int) -> str:
    """A block of (entity, subject, weight), cut to a size for each entity. Itself comes first."""
    return f"""FROM ({block}) QUALIFY row_number() OVER (
        PARTITION BY entity ORDER BY entity <> subject, weight DESC, subject) <= {size}"""


def _unit(block: str) -> str:
    """A block scaled to length 1 for each entity."""
    # Sums of integers do not depend on the order in which threads add them.
    squares = f"sum(ceil(weight * weight * {2**40})::BIGINT) / {2**40}"
    return f"""
        WITH block AS MATERIALIZED ({block})
        SELECT entity, subject, weight / length AS weight FROM block
        JOIN (SELECT entity, sqrt({squares}) AS length FROM block GROUP BY entity) USING (entity)
    """
