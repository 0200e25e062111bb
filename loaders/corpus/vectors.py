"""From mentions and categories to the features of each measure of relatedness.

A block is the features of one kind: rows of entity, feature and weight.
"""

from typing import NamedTuple

from suchlike.core.workspace import Table
from suchlike.index.kinds import CATEGORY, DISER, DOCUMENT, MENTION, WLM
from suchlike.loaders.staged import Features

DOCUMENTS = 200  # of the pages that mention an entity
SUBJECTS = 50  # of the entities that its page mentions
HOLDERS = 1_000  # entities that may share a feature: this keeps the kernel linear
SHARES = {DOCUMENT: 0.7, MENTION: 0.25, CATEGORY: 0.05}
DISER_DOCUMENTS = 1_000


class DefaultVectors(NamedTuple):
    features: list[Features]
    mentions: Table  # page, entity: those that are in a vector


def default_vectors(mentions: Table, types: Table, pages: int) -> DefaultVectors:
    work = mentions.work
    strengths = _strengths(mentions)
    mentioned_by = f"SELECT entity, page AS feature, weight FROM {strengths}"
    mentioning = f"SELECT page AS entity, entity AS feature, weight FROM {strengths}"
    blocks = {
        DOCUMENT: _uncrowded(work.table(_unit(_heaviest(mentioned_by, DOCUMENTS)))),
        MENTION: _uncrowded(work.table(_unit(_heaviest(mentioning, SUBJECTS)))),
        CATEGORY: work.table(_unit(_categories(types, pages))),
    }
    total_share = (
        f"if(entity IN (SELECT entity FROM {blocks[CATEGORY]}), 1, 1 - {SHARES[CATEGORY]})"
    )
    features = [
        Features(
            kind,
            work.table(
                f"""SELECT entity, feature,
                           (weight * sqrt({SHARES[kind]} / {total_share}))::FLOAT AS weight
                    FROM {block}"""
            ),
        )
        for kind, block in blocks.items()
    ]
    used = work.table(
        f"""SELECT feature AS page, entity FROM {blocks[DOCUMENT]}
            UNION SELECT entity, feature FROM {blocks[MENTION]}"""
    )
    for table in strengths, *blocks.values():
        table.drop()
    return DefaultVectors(features, used)


def published_vectors(mentions: Table) -> list[Features]:
    """For `diser` and `wlm`, which read links; or all mentions, in a corpus that has no link."""
    work = mentions.work
    has_links = bool(work.rows(f"FROM {mentions} WHERE linked LIMIT 1"))
    if not has_links:
        work.report.say(
            "No page links to another, so relatedness comes from mentions of the pages' titles."
        )
    links = f"""SELECT entity, page AS feature, 1 + ln(count) AS weight
                FROM {mentions} WHERE linked = {has_links}"""
    counted = (
        f"SELECT entity, feature, count(*) OVER (PARTITION BY entity) AS weight FROM ({links})"
    )
    return [
        Features(DISER, work.table(_unit(_heaviest(links, DISER_DOCUMENTS)))),
        Features(WLM, work.table(counted)),
    ]


def _strengths(mentions: Table) -> Table:
    """Weigh each mention by how far its count passes what the page's and entity's totals predict.

    ln(1 + ratio) stands in for positive PMI, which is 0 for every pair of a tiny corpus.
    """
    return mentions.work.table(
        f"""
        WITH pages AS (SELECT page, sum(count)::DOUBLE AS of_page FROM {mentions} GROUP BY page),
        entities AS (
            SELECT entity, sum(count)::DOUBLE AS of_entity FROM {mentions} GROUP BY entity),
        corpus AS (SELECT sum(count)::DOUBLE AS of_corpus FROM {mentions})
        SELECT page, entity, sqrt(count) * ln(1 + count * of_corpus / of_page / of_entity) AS weight
        FROM {mentions} JOIN pages USING (page) JOIN entities USING (entity), corpus
        """
    )


def _categories(types: Table, pages: int) -> str:
    return f"""
        SELECT entity, type AS feature, ln(1 + {pages} / members) AS weight FROM {types}
        JOIN (SELECT type, count(*) AS members FROM {types} GROUP BY type) USING (type)
        WHERE members <= {HOLDERS}
    """


def _heaviest(block: str, size: int) -> str:
    """A block cut to a size for each entity. The feature that is the entity itself comes first."""
    return f"""FROM ({block}) QUALIFY row_number() OVER (
        PARTITION BY entity ORDER BY entity <> feature, weight DESC, feature) <= {size}"""


def _uncrowded(block: Table) -> Table:
    """Leave each feature with the entities in which it weighs most."""
    crowded = f"SELECT feature FROM {block} GROUP BY feature HAVING count(*) > {HOLDERS}"
    block.work.db.execute(
        f"""DELETE FROM {block} WHERE rowid IN (
            SELECT rowid FROM {block} WHERE feature IN ({crowded})
            QUALIFY row_number() OVER (
                PARTITION BY feature ORDER BY entity <> feature, weight DESC, entity
            ) > {HOLDERS})"""
    )
    return block


def _unit(block: str) -> str:
    """A block scaled to length 1 for each entity."""
    # Sums of integers do not depend on the order in which threads add them.
    squares = f"sum(ceil(weight * weight * {2**40})::BIGINT) / {2**40}"
    return f"""
        WITH block AS MATERIALIZED ({block})
        SELECT entity, feature, weight / length AS weight FROM block
        JOIN (SELECT entity, sqrt({squares}) AS length FROM block GROUP BY entity) USING (entity)
    """
