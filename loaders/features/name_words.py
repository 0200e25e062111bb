"""The words of names as attributes, for the types of entity whose names tell what they are like.

Products that share a word are bought together. Customers who share a first name are not alike.
"""

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.words import fold_name
from suchlike.core.workspace import Table

COMMON_SHARE = 0.1  # a word that is in more of a type's names tells little of any
FEWEST_TRIALS, MOST_TRIALS = 200, 1_000
LEAST_WINS = 0.6  # of the trials that are no draw; names that tell nothing win half


@tunable("name_words")
class Parameters:
    # A name's squared weights add up to this part of those of the entity's other attributes.
    share: float = step(0.1, off=0.0)


def weighted_name_words(entities: Table, types: Table, attributes: Table) -> Table:
    """Return a table (entity, text, weight, population) for the types that pass a sign test.

    `types` has each entity's main type. `attributes` has the columns entity, feature and weight.
    """
    work, share = entities.work, tuned(Parameters).share
    squares = work.table(
        f"SELECT entity, fsum(weight * weight) AS square FROM {attributes} GROUP BY entity"
    )
    words = _shared_words(work.view(f"FROM {entities} SEMI JOIN {squares} USING (entity)"), types)
    if not (share and len(words)):
        return work.empty("entity INTEGER, text VARCHAR, weight FLOAT, population BIGINT")
    return work.table(
        f"""
        SELECT entity, text, population,
               sqrt({share} * square / count(*) OVER (PARTITION BY entity))::FLOAT AS weight
        FROM {words} JOIN {squares} USING (entity)
        SEMI JOIN {_telling_types(_trials(words), attributes, squares)} USING (type)
        """
    )


def _shared_words(entities: Table, types: Table) -> Table:
    """Return a table (entity, name, type, population, text) of names with several words."""
    work = entities.work
    named = work.table(
        rf"""SELECT entity, name, coalesce(type, -1) AS type
        FROM {entities} LEFT JOIN {types} USING (entity)
        WHERE regexp_matches(name, '\pL\PL+\pL')"""
    )
    return work.table(
        rf"""
        WITH words AS (
            SELECT entity, name, type, count(*) OVER (PARTITION BY type) AS population,
                   unnest(list_distinct(string_split(mapped, ' '))) AS text
            FROM {named} JOIN {work.mapped(f"SELECT name FROM {named}", fold_name)} AS folded
            ON folded.text = name)
        FROM words WHERE regexp_matches(text, '\pL{{3}}')
        QUALIFY count(*) OVER (PARTITION BY type, text) BETWEEN 2 AND {COMMON_SHARE} * population
        """
    )


def _trials(words: Table) -> Table:
    """Return a sample of entities, each with one `sharing` a word of its name, and a `control`.

    The control is the partner from another trial, so it is of the same type and as likely a choice.
    """
    return words.work.table(
        f"""
        WITH paired AS (
            SELECT type, entity, hash(name, text) AS draw,
                   lag(entity) OVER (PARTITION BY type, text ORDER BY draw, entity) AS sharing
            FROM {words})
        SELECT row_number() OVER shuffled AS trial, type, entity, sharing,
               lag(sharing) OVER shuffled AS control
        FROM paired WHERE sharing IS NOT NULL
        WINDOW shuffled AS (PARTITION BY type ORDER BY hash(draw), entity)
        QUALIFY control <> entity AND trial <= {MOST_TRIALS}
        """
    )


def _telling_types(trials: Table, attributes: Table, squares: Table) -> Table:
    """Return the types in which sharing a word mostly goes with a higher cosine of attributes."""
    return trials.work.table(
        f"""
        WITH units AS (
            SELECT entity, feature, weight / sqrt(square) AS weight
            FROM {attributes} JOIN {squares} USING (entity)
            WHERE entity IN (SELECT unnest([entity, sharing, control]) FROM {trials})
        ), rivals AS (
            SELECT trial, type, entity, unnest([sharing, control]) AS other, unnest([1, -1]) AS side
            FROM {trials}
        ), leads AS (
            SELECT type, round(fsum(side * own.weight * theirs.weight), 6) AS lead
            FROM rivals JOIN units AS own USING (entity)
            JOIN units AS theirs ON theirs.entity = other AND theirs.feature = own.feature
            GROUP BY type, trial)
        SELECT type FROM leads WHERE lead <> 0 GROUP BY type
        HAVING count(*) >= {FEWEST_TRIALS} AND avg((lead > 0)::INTEGER) >= {LEAST_WINS}
        """
    )
