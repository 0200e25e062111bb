"""From mentions, categories and words to the features of each measure of relatedness."""

from typing import NamedTuple

from suchlike.core.progress import Progress
from suchlike.core.workspace import Table
from suchlike.index.kinds import CATEGORY, DISER, DOCUMENT, LINKED, MENTION, RESEMBLANCE, WLM
from suchlike.loaders.features.corpus import blending
from suchlike.loaders.features.corpus.blending import Block, blend, thin_out
from suchlike.loaders.features.corpus.neighbours import find_neighbours
from suchlike.store.staged import Features

DOCUMENTS = 200  # of the pages that mention an entity
SUBJECTS = 50  # of the entities that its page mentions
CLOSEST = 20  # of the pages that it resembles
DISER_DOCUMENTS = 1_000

DOCUMENT_SHARE, SUBJECT_SHARE, CATEGORY_SHARE, WORD_SHARE = 0.7, 0.1, 0.05, 0.4
# Of the whole vector of a page that nothing mentions. It falls to 0 at half the full confidence.
RESEMBLANCE_PART = 0.5
# Among fewer pages all have much the same closest. Among more, comparing them twice takes long.
RESEMBLANCE_PAGES = range(3 * CLOSEST, 20_001)

# A few mentions say less than a page's words do, and many say more. They get their whole share
# from so many on, or from half the number of pages. A link counts as several.
WELL_MENTIONED = 100
LINK_WORTH = 2


class DefaultVectors(NamedTuple):
    features: list[Features]
    mentions: Table  # page, entity: those that are in a vector


def default_vectors(
    mentions: Table, types: Table, words: list[Features], pages: int, progress: Progress
) -> DefaultVectors:
    work = mentions.work
    enough = min(WELL_MENTIONED, pages / 2)
    confidence = f"least(sum(if(linked, {LINK_WORTH}, 1)) / {enough}, 1)"
    with progress.stage("Weighing evidence"):
        strengths = _strengths(mentions)
        mentioned_by = f"SELECT entity, page AS feature, weight, linked FROM {strengths}"
        mentioning = f"SELECT page AS entity, entity AS feature, weight, linked FROM {strengths}"
        documents = work.table(_heaviest(mentioned_by, DOCUMENTS))
        subjects = work.table(_heaviest(mentioning, SUBJECTS))
        strengths.drop()
        resembling = work.table(
            f"""SELECT entity, {RESEMBLANCE_PART} * (1 - 2 * {confidence}) AS part FROM {documents}
                WHERE entity < {pages} AND {pages in RESEMBLANCE_PAGES}
                GROUP BY entity HAVING part > 0"""
        )
        blocks = [
            Block(Features(DOCUMENT, documents), f"{DOCUMENT_SHARE} * {confidence}"),
            Block(Features(MENTION, subjects), f"{SUBJECT_SHARE} * {confidence}"),
            Block(Features(CATEGORY, _categories(types, pages)), CATEGORY_SHARE),
            *(Block(features, WORD_SHARE) for features in words),
        ]
        features = blend(blocks, work.view(f"SELECT entity, 1 - part AS squared FROM {resembling}"))
        for own in features:
            thin_out(own)
        used = work.table(
            f"""SELECT feature AS page, entity FROM {features[0].rows}
                UNION SELECT entity, feature FROM {features[1].rows}"""
        )
    if len(resembling):
        features.append(_resemblance(features, resembling, progress))
    return DefaultVectors(features, used)


def _resemblance(features: list[Features], resembling: Table, progress: Progress) -> Features:
    """The pages closest to each page, itself among them: two with the same closest are close."""
    work = resembling.work
    closest = find_neighbours(features, CLOSEST, progress, "Comparing pages", resembling)
    rows = work.table(
        f"""SELECT entity, other AS feature, weight FROM {closest}
            UNION ALL SELECT entity, entity, max(weight) FROM {closest} GROUP BY entity"""
    )
    closest.drop()
    lengths = work.view(f"SELECT entity, part AS squared FROM {resembling}")
    (blended,) = blend([Block(Features(RESEMBLANCE, rows), 1)], lengths)
    thin_out(blended)
    return blended


def links_of(mentions: Table) -> Features:
    rows = f"SELECT page AS entity, entity AS feature, 1 AS weight FROM {mentions} WHERE linked"
    return Features(LINKED, mentions.work.view(rows))


def published_vectors(mentions: Table, links: Features) -> list[Features]:
    """For `diser` and `wlm`, which read links; or all mentions, in a corpus that has no link."""
    work, has_links = mentions.work, len(links.rows) > 0
    if not has_links:
        work.report.say(
            "No page links to another, so relatedness comes from the pages' words "
            "and from mentions of their titles."
        )
    linking = f"""SELECT entity, page AS feature, 1 + ln(count) AS weight
                  FROM {mentions} WHERE linked = {has_links}"""
    diser = work.table(_heaviest(linking, DISER_DOCUMENTS))
    wlm = work.table(
        f"SELECT entity, feature, count(*) OVER (PARTITION BY entity) AS weight FROM ({linking})"
    )
    return [*blend([Block(Features(DISER, diser), 1)]), Features(WLM, wlm)]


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
        SELECT page, entity, linked,
               sqrt(count) * ln(1 + count * of_corpus / of_page / of_entity) AS weight
        FROM {mentions} JOIN pages USING (page) JOIN entities USING (entity), corpus
        """
    )


def _categories(types: Table, pages: int) -> Table:
    return types.work.table(
        f"""SELECT entity, type AS feature, ln(1 + {pages} / members) AS weight FROM {types}
            JOIN (SELECT type, count(*) AS members FROM {types} GROUP BY type) USING (type)
            WHERE members <= {blending.HOLDERS}"""
    )


def _heaviest(rows: str, size: int) -> str:
    """Some features cut to a size for each entity. The one that is the entity comes first."""
    return f"""FROM ({rows}) QUALIFY row_number() OVER (
        PARTITION BY entity ORDER BY entity <> feature, weight DESC, feature) <= {size}"""
