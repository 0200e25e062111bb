"""From mentions, tags and words to the vectors of each measure of relatedness."""

from typing import NamedTuple

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table
from suchlike.index.kinds import CATEGORY, DISER, DOCUMENT, LINKED, MENTION, WLM
from suchlike.loaders.features.corpus import blending
from suchlike.loaders.features.corpus.blending import Block, blend, thin_out
from suchlike.loaders.features.corpus.coherence import coherence
from suchlike.loaders.features.corpus.words import Words
from suchlike.store.staged import Features

DOCUMENTS = 200  # kept of the pages that mention an entity
SUBJECTS = 50  # kept of the entities that its page mentions
DISER_DOCUMENTS = 1_000


@tunable("links")
class Parameters:
    # The shares of a vector's squared length, beside the 1 of its words.
    documents: float = 1.75
    subjects: float = 0.25
    tags: float = 0.125
    # A few mentions say less than a page's words do, and many say more. They get their whole
    # share from so many on, or from half the number of pages. A link counts twice.
    well_mentioned: float = step(100.0, off=1.0)
    # A page with a link every so many words is an index: its squared length is halved.
    index_words: float = step(15.0, off=0.0)


class DefaultVectors(NamedTuple):
    features: list[Features]
    mentions: Table  # page, entity: those that are in a vector
    confidences: Table  # entity, confidence: from 0 to 1, how well other pages mention it


def default_vectors(mentions: Table, types: Table, words: Words, pages: int) -> DefaultVectors:
    work, parameters = mentions.work, tuned(Parameters)
    enough = min(parameters.well_mentioned, pages / 2)
    confidence = f"least(sum(if(linked, 2, 1)) / {enough}, 1)"
    strengths = _strengths(mentions)
    mentioned_by = f"SELECT entity, page AS feature, weight, linked FROM {strengths}"
    mentioning = f"SELECT page AS entity, entity AS feature, weight, linked FROM {strengths}"
    documents = work.table(_heaviest(mentioned_by, DOCUMENTS))
    subjects = work.table(_heaviest(mentioning, SUBJECTS))
    strengths.drop()
    confidences = work.table(
        f"SELECT entity, {confidence} AS confidence FROM {documents} GROUP BY entity"
    )
    tags = _tags(types, words.features.rows, pages)
    blocks = [
        Block(Features(DOCUMENT, documents), f"{parameters.documents} * {confidence}"),
        Block(Features(MENTION, subjects), f"{parameters.subjects} * {confidence}"),
        Block(Features(CATEGORY, tags), f"{parameters.tags} * max(coherence) ^ 2"),
        words.block(),
    ]
    features = blend(blocks, _damped_lengths(mentions, words.lengths))
    for own in features:
        thin_out(own)
    used = work.table(
        f"""SELECT feature AS page, entity FROM {features[0].rows}
            UNION SELECT entity, feature FROM {features[1].rows}"""
    )
    return DefaultVectors(features, used, confidences)


def links_of(mentions: Table) -> Features:
    rows = f"SELECT page AS entity, entity AS feature, 1 AS weight FROM {mentions} WHERE linked"
    return Features(LINKED, mentions.work.view(rows))


def published_vectors(mentions: Table, links: Features) -> list[Features]:
    """Return the vectors of `diser` and `wlm`: of links, or of mentions if there is no link."""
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


def _tags(types: Table, words: Table, pages: int) -> Table:
    """Weigh each page's categories and tags by their rarity and their coherence."""
    work = types.work
    tagged = work.table(
        f"""SELECT entity, type AS feature, count(*) OVER (PARTITION BY type) AS members
            FROM {types} QUALIFY members <= {blending.HOLDERS}"""
    )
    if not len(tagged):
        return work.empty("entity INTEGER, feature INTEGER, weight DOUBLE, coherence DOUBLE")
    return work.table(
        f"""SELECT entity, feature, ln(1 + {pages} / members) * coherence AS weight, coherence
            FROM {tagged} JOIN {coherence(tagged, words, pages)} USING (feature)"""
    )


def _damped_lengths(mentions: Table, lengths: Table) -> Table:
    """Return the squared length of each page's vector, which falls with its links for each word.

    Every page counts as having a link, since a site's generator turns an empty one into an index.
    """
    index_words = tuned(Parameters).index_words
    return mentions.work.view(
        f"""
        WITH links AS (
            SELECT page AS entity, count(*) AS links FROM {mentions} WHERE linked GROUP BY page),
        texts AS (
            SELECT entity, sum(words) + {index_words} + 1 AS words FROM {lengths} GROUP BY entity)
        SELECT entity, 1 / (1 + ({index_words} * greatest(links - 1, 1) / words) ^ 2) AS squared
        FROM texts LEFT JOIN links USING (entity)
        """
    )


def _heaviest(rows: str, size: int) -> str:
    """Return a query of each entity's `size` heaviest features, with the entity itself first."""
    return f"""FROM ({rows}) QUALIFY row_number() OVER (
        PARTITION BY entity ORDER BY entity <> feature, weight DESC, feature) <= {size}"""
