"""Several kinds of feature as one vector for each entity, whose dot products lie from 0 to 1."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from suchlike.core.workspace import Table
from suchlike.store.staged import Features

HOLDERS = 1_000  # entities that may share a feature: this keeps the kernel linear


class Block(NamedTuple):
    """The features of one kind, with weights on any scale."""

    features: Features
    # Its part of a vector's squared length, beside the entity's other blocks: a number, or an SQL
    # aggregate over the entity's rows.
    share: float | str
    pivot: float = 0  # added to its squared length, so that it stays short if it has few features


def blend(blocks: Sequence[Block], lengths: Table | None = None) -> list[Features]:
    """Scale each entity's blocks to their shares, and drop the blocks' own tables.

    A vector's squared length is at most 1, or at most its `squared` in the table `lengths`.
    """
    work = blocks[0].features.rows.work
    sums = work.table(
        " UNION ALL ".join(
            f"""SELECT {number} AS block, entity, ({share})::DOUBLE AS share,
                       {_exact_sum("weight::DOUBLE * weight")} + {pivot} AS squares
                FROM {features.rows} GROUP BY entity"""
            for number, (features, share, pivot) in enumerate(blocks)
        )
    )
    wanted = lengths.name if lengths is not None else "(SELECT 0 AS entity, 1 AS squared)"
    scales = work.table(
        f"""
        WITH totals AS (SELECT entity, {_exact_sum("share")} AS total FROM {sums} GROUP BY entity)
        SELECT block, entity, sqrt(coalesce(squared, 1) * share / total / squares) AS scale
        FROM {sums} JOIN totals USING (entity) LEFT JOIN {wanted} USING (entity)
        """
    )
    blended = []
    for number, (features, *_) in enumerate(blocks):
        rows = work.table(
            f"""SELECT entity, feature, (weight * scale)::FLOAT AS weight
                FROM {features.rows} JOIN {scales} USING (entity) WHERE block = {number}"""
        )
        features.rows.drop()
        blended.append(replace(features, rows=rows))
    sums.drop()
    scales.drop()
    return blended


def thin_out(features: Features) -> None:
    """Keep each feature only in the entities where it weighs most, and in the entity that it is."""
    rows = features.rows
    crowded = f"SELECT feature FROM {rows} GROUP BY feature HAVING count(*) > {HOLDERS}"
    itself_first = "entity <> feature, " if features.kind.of_entities else ""
    rows.work.db.execute(
        f"""DELETE FROM {rows} WHERE rowid IN (
            SELECT rowid FROM {rows} WHERE feature IN ({crowded})
            QUALIFY row_number() OVER (
                PARTITION BY feature ORDER BY {itself_first} weight DESC, entity) > {HOLDERS})"""
    )


def _exact_sum(value: str) -> str:
    """Sums of integers do not depend on the order in which threads add them."""
    return f"sum(ceil({value} * {2**40})::BIGINT) / {2**40}"
