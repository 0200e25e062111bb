"""Facts as links that can be followed from either end, and the steps that they make up."""

from typing import NamedTuple

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table
from suchlike.loaders.readers.predicates import reversed_predicate
from suchlike.loaders.readers.records import AMOUNT_COLUMNS, Records

NO_TYPE = -1


@tunable("amounts")
class Parameters:
    # A fact with its predicate's largest quantity weighs this part more, and the smallest less.
    emphasis: float = step(0.2, off=0.0)


class Links(NamedTuple):
    """A step is a predicate, read in one direction, with the type of entity that it leads to."""

    rows: Table  # entity, other, step, back (the step the other way), times, emphasis
    # step, wording ("placed by"), far and type (the number and name of the type, "customer"),
    # and name (the type, if that tells the step from others, or else the wording)
    steps: Table
    types: Table  # entity, and its main type


def links_of(records: Records) -> Links:
    """Return each fact of `records` once from each end."""
    source, work = records.source, records.values.work
    facts = source.table("facts")
    reversals = work.mapped(f"SELECT predicate FROM {facts}", reversed_predicate)
    types = _main_types(source.table("types"))
    stated = work.view(
        f"""
        SELECT facts.entity, other, predicate AS wording, mapped AS back_wording,
               coalesce(near.type, {NO_TYPE}) AS near, coalesce(far.type, {NO_TYPE}) AS far,
               coalesce(times, 1) AS times, coalesce(emphasis, 1) AS emphasis
        FROM {facts} AS facts LEFT JOIN {_emphases(records)} USING (entity, other, predicate)
        JOIN {reversals} ON text = predicate
        LEFT JOIN {types} AS near ON near.entity = facts.entity
        LEFT JOIN {types} AS far ON far.entity = other
        """
    )
    both_ways = work.view(
        f"""FROM {stated} UNION ALL
        SELECT other, entity, back_wording, wording, far, near, times, emphasis FROM {stated}"""
    )
    # Where two predicates join the same types, as origin and destination do, a type is no name.
    steps = work.table(
        f"""
        WITH shapes AS (
            SELECT wording, near, far, count(*) OVER (PARTITION BY near, far) AS rivals
            FROM (SELECT DISTINCT wording, near, far FROM {both_ways}))
        SELECT (row_number() OVER (ORDER BY wording, types.name, far))::INTEGER AS step, wording,
               far, types.name AS type,
               if(max(rivals) = 1, coalesce(types.name, wording), wording) AS name
        FROM shapes LEFT JOIN {source.entities} AS types ON types.entity = far
        GROUP BY wording, far, types.name
        """
    )
    rows = work.table(
        f"""
        SELECT entity, other, forth.step, min(back.step) AS back,
               greatest(max(times), 1)::FLOAT AS times, max(emphasis)::FLOAT AS emphasis
        FROM {both_ways} AS links JOIN {steps} AS forth USING (wording, far)
        JOIN {steps} AS back ON back.wording = back_wording AND back.far = near
        GROUP BY entity, other, forth.step
        """
    )
    return Links(rows, steps, types)


def _main_types(types: Table) -> Table:
    """Return a table (entity, type) with each entity's commonest type, such as Person."""
    return types.work.table(
        f"""
        SELECT entity, arg_max(type, (size, type)) AS type FROM {types}
        JOIN (SELECT type, count(*) AS size FROM {types} GROUP BY type) USING (type) GROUP BY entity
        """
    )


def _emphases(records: Records) -> Table:
    """Return the amounts, with a factor near 1 for the rank of each quantity in its predicate.

    A rank suits ratings, sums of money and returned goods alike.
    """
    work = records.values.work
    amounts = work.empty(AMOUNT_COLUMNS) if records.amounts is None else records.amounts
    return work.table(
        f"""
        SELECT entity, other, predicate, times,
               if(quantity IS NULL, 1, 1 + {tuned(Parameters).emphasis} * (
                   (rank() OVER ascending - 1) / count(*) OVER alike
                   + cume_dist() OVER ascending - 1)) AS emphasis
        FROM (SELECT *, quantity IS NOT NULL AS has_quantity FROM {amounts})
        WINDOW alike AS (PARTITION BY predicate, has_quantity),
               ascending AS (alike ORDER BY quantity)
        """
    )
