"""Facts and plain values as features: what two films share when they share a director."""

from suchlike.core.workspace import Table, Workspace
from suchlike.index.kinds import ATTRIBUTE
from suchlike.loaders.readers.predicates import reversed_predicate
from suchlike.store.staged import Features

MOST_RANGES = 20
NO_SUBJECT = -1  # NULL would not join with itself


def attribute_features(
    work: Workspace, facts: Table | None = None, values: Table | None = None
) -> list[Features]:
    """The attributes that two or more entities share, or an empty list if there are none.

    `facts` has the columns entity, other and predicate, and `values` has `VALUE_COLUMNS`.
    """
    held = work.empty(
        "entity INTEGER, label VARCHAR, subject INTEGER, predicate VARCHAR, is_number BOOLEAN"
    )
    if facts is not None:
        _add_facts(held, facts)
    if values is not None:
        _add_values(held, values)
    shared = work.table(
        f"""
        SELECT (row_number() OVER (ORDER BY label, subject) - 1)::INTEGER AS feature,
               label, subject, count(DISTINCT entity) AS holders
        FROM {held} GROUP BY label, subject HAVING holders > 1 ORDER BY feature
        """
    )
    _report_unshared(held, shared)
    rows = _weighted(held, shared)
    held.drop()
    labels = work.view(
        f"SELECT feature, label, nullif(subject, {NO_SUBJECT}) AS subject FROM {shared}"
    )
    return [Features(ATTRIBUTE, rows, labels)] if len(rows) else []


def _add_facts(held: Table, facts: Table) -> None:
    """A fact is an attribute of both its ends."""
    reversals = held.work.mapped(f"SELECT predicate FROM {facts}", reversed_predicate)
    held.insert(
        f"""
        SELECT entity, predicate, other, predicate, false FROM {facts}
        UNION SELECT other, mapped, entity, mapped, false
              FROM {facts} JOIN {reversals} ON text = predicate
        """
    )


def _add_values(held: Table, values: Table) -> None:
    ranges = _ranges(values)
    held.insert(
        f"""
        SELECT entity, predicate || ': ' || coalesce(wording, text), {NO_SUBJECT}, predicate,
               wording IS NOT NULL
        FROM {values} LEFT JOIN {ranges} USING (predicate, number)
        """
    )
    ranges.drop()


def _ranges(values: Table) -> Table:
    """A table (predicate, number, wording), in which a wording is a range such as "1990 to 1994".

    A predicate's ranges hold about as many values each, and there are as many ranges as that. A
    few different numbers stay apart, and so does a serial number, which says nothing of its entity.
    """
    return values.work.table(
        f"""
        WITH numbers AS (
            SELECT predicate, number, min(text) AS text, count(*) AS uses
            FROM {values} WHERE isfinite(number) GROUP BY predicate, number
        ), scales AS (
            SELECT predicate, sum(uses) AS total, count(*) AS different,
                   least(ceil(sqrt(total)), {MOST_RANGES}) AS ranges,
                   total = different AND max(number) - min(number) + 1 = total
                       AND min(number) IN (0, 1) AS is_serial
            FROM numbers GROUP BY predicate
        ), placed AS (
            SELECT predicate, number, text,
                   sum(uses) OVER (PARTITION BY predicate ORDER BY number) - uses / 2 AS middle,
                   if(is_serial OR different <= ranges, number, floor(middle * ranges / total))
                       AS place
            FROM numbers JOIN scales USING (predicate)
        ), ends AS (
            SELECT predicate, place,
                   arg_min(text, number) AS lowest, arg_max(text, number) AS highest
            FROM placed GROUP BY predicate, place
        )
        SELECT predicate, number,
               if(lowest = highest, lowest, lowest || ' to ' || highest) AS wording
        FROM placed JOIN ends USING (predicate, place)
        """
    )


def _weighted(held: Table, shared: Table) -> Table:
    """A damped count times the feature's rarity, with each entity's weights of length 1.

    An entity's values of one predicate share its weight: one of 30 actors says less of a film
    than its one director. So do all its numbers, which often agree by chance.
    """
    population = held.work.value(
        f"SELECT count(DISTINCT entity) FROM {held} SEMI JOIN {shared} USING (label, subject)"
    )
    return held.work.table(
        f"""
        WITH counted AS (
            SELECT entity, feature, holders, count(*) AS count,
                   min(if(is_number, '', predicate)) AS predicate
            FROM {held} JOIN {shared} USING (label, subject) GROUP BY entity, feature, holders
        ), crowds AS (
            SELECT entity, predicate, count(*) AS crowd FROM counted GROUP BY entity, predicate
        ), unscaled AS (
            SELECT entity, feature,
                   (1 + ln(count)) * ln({population + 1} / holders) / sqrt(crowd) AS weight
            FROM counted JOIN crowds USING (entity, predicate)
        ), lengths AS (
            SELECT entity, sqrt(sum(weight * weight)) AS length FROM unscaled GROUP BY entity
        )
        SELECT entity, feature, (weight / length)::FLOAT AS weight
        FROM unscaled JOIN lengths USING (entity)
        """
    )


def _report_unshared(held: Table, shared: Table) -> None:
    ((count, first),) = held.work.rows(
        f"""
        SELECT count(*), min(predicate) FROM (
            SELECT predicate FROM {held} LEFT JOIN {shared} USING (label, subject)
            WHERE subject = {NO_SUBJECT} GROUP BY predicate HAVING count(feature) = 0)
        """
    )
    held.work.report.count(
        "Attributes in which no two entities agree were left out", f'"{first}"', count
    )
