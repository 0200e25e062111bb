"""Which entities each page mentions, how often, and in what sentence."""

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus import sightings
from suchlike.loaders.features.corpus.lexicon import Lexicon
from suchlike.loaders.features.corpus.partitions import Columns, Partition, Partitions, append_part
from suchlike.loaders.features.corpus.sentences import quotations
from suchlike.loaders.features.corpus.sightings import CAPITALISED, FLAGS, LINK, UNQUALIFIED
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.store.staged import new_table

# How often a form must be linked where it appears, as a share of how often all forms are.
LINKED_ENOUGH = 1 / 50
LINKED_ENOUGH_UNQUALIFIED = 1 / 2  # a title has a qualifier because its name means other things too
# A word in small letters on many pages is a name only if this share of them link it.
EVERYDAY_LINKED_ENOUGH = 1 / 50
STOP_LINKED_ENOUGH = 1 / 4  # likewise for a stop word with a capital, such as "US" or "May"


def find_mentions(
    partitions: Partitions, titles: Titles, lexicon: Lexicon, stop_words: list[str]
) -> Table:
    """Return rows of page, entity, count and linked, with the part, start and stop to quote.

    Every page counts as mentioning its own entity.
    """
    work = titles.entities.work
    sighted = work.empty(sightings.COLUMNS)
    found = partitions.map_with_rows(
        "Finding mentions", sightings.sight, lexicon, titles.target_entities
    )
    for part, rows in enumerate(found):
        append_part(sighted, part, rows)
    words = work.empty("spelling INTEGER, is_stop_word BOOLEAN")
    words.append(**lexicon.single_words(stop_words))
    common = _common_forms(sighted, words, titles.pages)
    mentions = work.table(
        f"""
        WITH counted AS (
            FROM {sighted} WHERE linked OR page = entity OR form NOT IN ({common})
            UNION ALL BY NAME
            SELECT entity AS page, entity, 0 AS count, false AS linked FROM {titles.page_entities}),
        summed AS (
            SELECT page, entity, greatest(sum(count), 1)::INTEGER AS count,
                   bool_or(linked) AND page <> entity AS linked,
                   -- The best place to quote is a link that is shown, and then the earliest name.
                   min({{hidden: count = 0, unlinked: form <> {LINK}, part: part,
                         start: start, stop: stop}}) AS place
            FROM counted GROUP BY page, entity)
        SELECT page, entity, count, linked, place.part, place.start, place.stop FROM summed
        """
    )
    sighted.drop()
    words.drop()
    return mentions


def _common_forms(sighted: Table, words: Table, pages: int) -> str:
    """Return a query of the spellings that are common words, which count only where linked."""
    many_pages = pages**0.5 + 1
    return f"""
        WITH forms AS (
            SELECT form, form // {FLAGS} AS spelling, min(entity) AS entity,
                   count(*) AS pages, count(*) FILTER (linked) AS links
            FROM {sighted} WHERE form <> {LINK} AND page <> entity GROUP BY form),
        -- The one link added gives rare forms the benefit of the doubt.
        seldom_linked AS (
            SELECT form FROM forms
            WHERE (links + 1) / pages < (SELECT sum(links) / sum(pages) FROM forms)
                  * if(form & {UNQUALIFIED} > 0, {LINKED_ENOUGH_UNQUALIFIED}, {LINKED_ENOUGH})),
        -- Where there are too few links to judge by, the text itself tells an everyday word.
        word_forms AS (
            SELECT *, is_stop_word AND sum(pages) OVER (PARTITION BY spelling) > 1 AS is_stopped
            FROM forms JOIN {words} USING (spelling)),
        everyday AS (
            SELECT entity FROM word_forms WHERE form & {CAPITALISED} = 0 GROUP BY entity
            HAVING sum(pages) > {many_pages} AND sum(links) / sum(pages) < {EVERYDAY_LINKED_ENOUGH})
        FROM seldom_linked
        UNION SELECT form FROM word_forms
        WHERE is_stopped AND (form & {CAPITALISED} = 0 OR links / pages < {STOP_LINKED_ENOUGH})
           OR entity IN (FROM everyday) AND links / pages < {EVERYDAY_LINKED_ENOUGH}
    """


def quote_mentions(partitions: Partitions, mentions: Table, as_evidence: Table) -> Table:
    """Return the mentions to store, with sentences: all links, and the pairs in `as_evidence`."""
    work = mentions.work
    kept = work.table(
        f"""SELECT mentions.* FROM {mentions} AS mentions
            LEFT JOIN {as_evidence} AS evidence USING (page, entity)
            WHERE page <> entity AND (linked OR evidence.page IS NOT NULL)
            ORDER BY part, page, entity"""
    )
    quoted = new_table(work, "mentions")
    for rows in partitions.map_with_rows("Quoting sentences", _quote, None, kept):
        quoted.append(**rows)
    kept.drop()
    return quoted


def _quote(_: None, partition: Partition, mentions: Columns) -> Columns:
    start, stop = mentions["start"].astype(np.int64), mentions["stop"].astype(np.int64)
    shown = start < stop
    quoted = np.full(len(start), None, object)
    quoted[shown] = quotations(partition, start[shown], stop[shown])
    kept = {name: mentions[name] for name in ("page", "entity", "count", "linked")}
    return kept | {"sentence": quoted}
