"""Facts, plain values and the ends of paths as features. `docs/rows.md` gives the weights."""

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table
from suchlike.index.features import TITLE_END
from suchlike.index.kinds import ASPECT, ATTRIBUTE
from suchlike.loaders.features.links import Links
from suchlike.loaders.features.name_words import weighted_name_words
from suchlike.loaders.features.paths import path_attributes
from suchlike.loaders.readers.tables.table import listed
from suchlike.store.staged import Features

NO_SUBJECT = -1  # NULL would not join with itself
NAME_WORDS = "word in name"
LIST_ITEMS = 1.2  # an aspect holds lists if its entities have more values than this, on average


@tunable("attribute_weights")
class Parameters:
    short_list: float = 8.0  # the items of a list weigh less once it is about this long
    entropy_power: float = step(1.5, off=0.0)  # favours a column of actors over one of ratings


def attribute_features(
    entities: Table, links: Links, values: Table, factors: Table
) -> list[Features]:
    """Return the attributes that entities share and their aspects, or [] if they share none.

    `values` has the columns entity, predicate and text. `factors` has the `column_weights`.
    An aspect is a column, a predicate or a path, and its attributes have consecutive numbers.
    """
    work = values.work
    paths = path_attributes(links, values)
    held = _held(links, values, paths.ends)
    paths.ends.drop()
    shared = work.table(
        f"""
        SELECT (row_number() OVER (ORDER BY aspect, text, subject) - 1)::INTEGER AS feature,
               aspect, text, subject, count(*) AS holders, bool_or(is_path) AS is_path
        FROM {held} GROUP BY aspect, text, subject HAVING holders > 1
        """
    )
    holdings = work.table(
        f"""SELECT entity, aspect, bool_or(is_path) AS is_path, count(*) AS items,
                   favg(strength * strength) AS mean_square FROM {held} GROUP BY entity, aspect"""
    )
    aspects = _aspects(holdings, shared)
    rows = work.table(
        f"""SELECT entity, feature, (strength * scale)::FLOAT AS weight
        FROM {held} JOIN {shared} USING (aspect, text, subject)
        JOIN {_scales(holdings, aspects, paths.starts, factors)} USING (entity, aspect)"""
    )
    _report(held, shared)
    held.drop()
    holdings.drop()
    if not len(rows):
        return []
    _add_name_words(weighted_name_words(entities, links.types, rows), rows, shared, aspects)
    labels = work.view(
        f"""SELECT feature, if(subject = {NO_SUBJECT}, aspect || ': ' || text, aspect) AS label,
                   nullif(subject, {NO_SUBJECT}) AS subject FROM {shared}"""
    )
    starts = work.view(
        f"""SELECT first AS feature, population || '{TITLE_END}' || aspect AS label,
                   NULL::INTEGER AS subject FROM {aspects}"""
    )
    no_rows = work.view(f"FROM {rows} LIMIT 0")
    return [Features(ATTRIBUTE, rows, labels), Features(ASPECT, no_rows, starts)]


def _held(links: Links, values: Table, paths: Table) -> Table:
    """Return a table (entity, aspect, text, subject, strength, is_path), each attribute once."""
    return values.work.table(
        f"""
        SELECT entity, aspect, text, coalesce(subject, {NO_SUBJECT}) AS subject,
               max((1 + ln(times)) * emphasis)::FLOAT AS strength, bool_and(is_path) AS is_path
        FROM (SELECT *, true AS is_path FROM {paths}
              UNION ALL SELECT entity, predicate, text, NULL, 1, 1, false FROM {values}
              UNION ALL SELECT entity, wording, '', other, times, emphasis, false
                        FROM {links.rows} JOIN {links.steps} USING (step))
        GROUP BY 1, 2, 3, 4
        """
    )


def _aspects(holdings: Table, shared: Table) -> Table:
    """Return a table (aspect, first, population, is_list, entropy) of the aspects that are shared.

    An aspect's population is the entities that could have it: as many as have the commonest
    aspect of any of its holders. So a film's director is rare among films, and not among people.
    """
    return holdings.work.table(
        f"""
        WITH sizes AS (
            SELECT aspect, count(*) AS size, avg(items) > {LIST_ITEMS} AS is_list
            FROM {holdings} GROUP BY aspect
        ), peers AS (
            SELECT entity, max(size) AS peers FROM {holdings} JOIN sizes USING (aspect) GROUP BY 1
        ), populations AS (
            SELECT aspect, max(peers) AS population
            FROM {holdings} JOIN peers USING (entity) GROUP BY aspect
        )
        SELECT aspect, min(feature) AS first, population, is_list,
               fsum(holders * ln((population + 1) / holders)) / sum(holders) AS entropy
        FROM {shared} JOIN sizes USING (aspect) JOIN populations USING (aspect) GROUP BY ALL
        """
    )


def _scales(holdings: Table, aspects: Table, path_starts: Table, factors: Table) -> Table:
    """Return a table (entity, aspect, scale). Two holders' weights are multiplied in a score.

    Paths and lists each count by their share of an entity's links. So a director of twenty films
    is not compared by the one that he acted in, nor an actor by the one that he directed.
    Strengths count only relative to each other, so a value on all of ten orders is one value.
    """
    p = tuned(Parameters)
    return holdings.work.view(
        f"""
        WITH paths AS (
            SELECT entity, aspect, max(starts) AS starts FROM {path_starts} GROUP BY ALL
        ), owners AS (
            SELECT entity, max(starts) AS owned FROM {path_starts} WHERE is_own GROUP BY entity
        ), lists AS (
            SELECT entity, sum(items) AS listed FROM {holdings} JOIN {aspects} USING (aspect)
            WHERE is_list AND NOT is_path GROUP BY entity
        )
        SELECT entity, aspect,
               CASE WHEN is_path THEN starts / greatest(starts, listed)
                    WHEN is_list THEN items / (items + coalesce(owned, 0)) ELSE 1 END AS share,
               sqrt(share * coalesce(factor, 1) * (1 + entropy) ** {p.entropy_power}
                    * ({p.short_list} + 1) / ({p.short_list} + items) / mean_square) AS scale
        FROM {holdings} JOIN {aspects} USING (aspect) LEFT JOIN paths USING (entity, aspect)
        LEFT JOIN owners USING (entity) LEFT JOIN lists USING (entity)
        LEFT JOIN (FROM {factors} WHERE NOT is_quantity) USING (aspect)
        """
    )


def _add_name_words(words: Table, rows: Table, shared: Table, aspects: Table) -> None:
    """Append `words` as the last aspect to the tables that `attribute_features` has made."""
    if not len(words):
        return
    first = len(shared)
    numbered = words.work.view(
        f"SELECT *, {first} + dense_rank() OVER (ORDER BY text) - 1 AS feature FROM {words}"
    )
    rows.insert(f"SELECT entity, feature, weight FROM {numbered}")
    shared.insert(
        f"""BY NAME SELECT DISTINCT feature, '{NAME_WORDS}' AS aspect, text,
                   {NO_SUBJECT} AS subject FROM {numbered}"""
    )
    aspects.insert(
        f"""BY NAME SELECT '{NAME_WORDS}' AS aspect, {first} AS first,
                   max(population) AS population FROM {words}"""
    )
    words.work.report.say(f'Names that share a word tend to be alike: the aspect "{NAME_WORDS}".')


def _report(held: Table, shared: Table) -> None:
    work = held.work
    paths = work.columns(
        f"SELECT aspect FROM {shared} WHERE is_path GROUP BY 1 ORDER BY sum(holders) DESC, 1"
    )["aspect"]
    if len(paths):
        work.report.say(f"Paths, each an aspect of its own: {listed(list(paths), most=12)}.")
    unshared = work.columns(
        f"""SELECT DISTINCT aspect FROM {held} ANTI JOIN {shared} USING (aspect)
        WHERE subject = {NO_SUBJECT} AND NOT is_path ORDER BY aspect"""
    )["aspect"]
    if len(unshared):
        work.report.say(f"Not compared, as no two have the same value: {listed(list(unshared))}.")
