"""Links that pages should have: phrases that the corpus tends to link, where it did not."""

import json
from typing import NamedTuple

import numpy as np

from suchlike.core.workspace import Table
from suchlike.index.kinds import MISSING_LINK
from suchlike.loaders.features.corpus import phrase_uses
from suchlike.loaders.features.corpus.lexicon import Rank, Style, make_lexicon, names_of
from suchlike.loaders.features.corpus.partitions import (
    Columns,
    Partition,
    Partitions,
    append_part,
    columns,
)
from suchlike.loaders.features.corpus.phrase_uses import NOT_LINKED
from suchlike.loaders.features.corpus.sentences import quotations
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.store.staged import Features

LINK_TEXTS = 200_000  # the commonest are looked for
LINK_TEXT_PAGES = 2  # that link a text to one page, before it counts as a name of that page
TARGETS_PER_PHRASE = 3
LINKS_PER_PAGE = 10
LEAST_SCORE = 0.2

# How surely a phrase means the page: several words or its very name in code, a capitalised word, or
# else. A name of several pages, and the mere text of a link, are less sure by a factor.
DISTINCTIVE, CAPITALISED, PLAIN = 1.0, 0.7, 0.25
AMBIGUOUS, LINK_TEXT = 0.4, 0.6
CLOSE = 0.1  # the relatedness of two pages from which more adds nothing
FAR = 0.025  # that which is granted to any two


class StagedLinks(NamedTuple):
    features: list[Features]
    # For each page, a JSON object: by the key of each target, its [line, text, sentence].
    details: dict[str, Table]


def find_missing_links(
    partitions: Partitions, titles: Titles, style: Style, linked: Table, related: Table
) -> StagedLinks:
    """`linked` has the links that there are, as rows of entity (the page) and feature."""
    work = titles.entities.work
    if style.exact_titles:  # a wiki's dump is only a copy, with no file in which to add a link
        return StagedLinks([], {})
    names = _names(partitions, titles)
    phrases = make_lexicon(names, style, partitions.workers)
    if not phrases.spellings:
        return StagedLinks([], {})
    uses = work.empty(phrase_uses.COLUMNS)
    found = partitions.map_with_rows(
        "Finding missing links", phrase_uses.find_uses, phrases, titles.target_entities
    )
    for part, rows in enumerate(found):
        append_part(uses, part, rows)
    senses = work.empty("spelling INTEGER, entity INTEGER, rank INT1")
    senses.append(**{name: phrases.senses[name] for name in ("spelling", "entity", "rank")})
    meanings = _meanings(senses, uses)
    best = _best(_scored(uses, meanings, names, linked, related), titles)
    places = work.empty("entity INTEGER, key VARCHAR, place VARCHAR")
    for rows in partitions.map_with_rows("Quoting them", _places, None, best):
        places.append(**rows)
    for table in uses, senses, meanings, names:
        table.drop()
    rows_to_keep = work.view(
        f"SELECT page AS entity, entity AS feature, score AS weight FROM {best}"
    )
    details = work.table(
        f"""SELECT entity, '{{' || string_agg(key || ':' || place, ',' ORDER BY key) || '}}' AS text
            FROM {places} GROUP BY entity"""
    )
    no_holders = work.view(f"FROM {rows_to_keep} LIMIT 0")
    features = Features(MISSING_LINK, rows_to_keep, holders=no_holders)
    return StagedLinks([features], {MISSING_LINK.name: details})


def _names(partitions: Partitions, titles: Titles) -> Table:
    """Return the titles and aliases of the pages, and the texts of the links to them."""
    work = titles.entities.work
    texts = work.empty("entity INTEGER, name VARCHAR")
    for rows in partitions.map_with_rows(
        "Reading links", phrase_uses.link_texts, None, titles.target_entities
    ):
        texts.append(**rows)
    return work.table(
        f"""FROM {names_of(titles)} WHERE entity < {titles.pages}
            UNION ALL (
                SELECT entity, name, {Rank.LINK_TEXT} FROM {texts} WHERE entity < {titles.pages}
                GROUP BY entity, name ORDER BY count(*) DESC, entity, name LIMIT {LINK_TEXTS})"""
    )


def _meanings(senses: Table, uses: Table) -> Table:
    """Return the pages that each phrase may mean: rows of phrase, entity and how `sure` that is."""
    return senses.work.table(
        f"""
        WITH votes AS (
            SELECT phrase AS spelling, target AS entity, count(DISTINCT page) AS votes
            FROM {uses} GROUP BY ALL),
        counted AS (
            SELECT spelling AS phrase, entity, rank < {Rank.LINK_TEXT} AS is_name,
                   coalesce(votes, 0) AS own_votes, sum(own_votes) OVER phrase AS all_votes,
                   count(*) FILTER (is_name) OVER phrase AS namesakes
            FROM {senses} LEFT JOIN votes USING (spelling, entity)
            WINDOW phrase AS (PARTITION BY spelling))
        SELECT phrase, entity, is_name,
               CASE WHEN NOT is_name THEN {LINK_TEXT} * own_votes / all_votes
                    WHEN namesakes > 1 THEN {AMBIGUOUS} ELSE 1 END AS sure
        FROM counted WHERE is_name OR own_votes >= {LINK_TEXT_PAGES}
        QUALIFY row_number() OVER (PARTITION BY phrase ORDER BY own_votes DESC, sure DESC, entity)
                <= {TARGETS_PER_PHRASE}
        """
    )


def _scored(uses: Table, meanings: Table, names: Table, linked: Table, related: Table) -> str:
    """Return SQL for the uses that could be links, each with its target `entity` and `score`."""
    return f"""
        WITH chances AS (
            SELECT uses.*, meanings.entity, sure, links.entity IS NOT NULL AS is_linked,
                   (meanings.entity, code) IN (
                       SELECT (entity, regexp_replace(name, ' \\(.*', '')) FROM {names}) AS is_exact
            FROM {uses} AS uses
            -- On its own page, a name means that page.
            ANTI JOIN {meanings} AS own
                ON own.phrase = uses.phrase AND own.entity = page AND own.is_name
            JOIN {meanings} AS meanings ON meanings.phrase = uses.phrase
            LEFT JOIN {linked} AS links ON links.entity = page AND links.feature = meanings.entity
            WHERE page <> meanings.entity),
        -- Of the pages that use a phrase, the share that link to the page, with one more that does.
        habits AS (
            SELECT phrase, is_code, entity,
                   (count(DISTINCT page) FILTER (is_linked) + 1)
                   / (count(DISTINCT page) + 1) AS habit
            FROM chances GROUP BY ALL)
        SELECT part, page, chances.entity, start, stop,
               sure * CASE WHEN is_code THEN if(is_exact, {DISTINCTIVE}, {PLAIN})
                           WHEN is_compound THEN {DISTINCTIVE}
                           WHEN is_proper THEN {CAPITALISED} ELSE {PLAIN} END
               * sqrt(habit * least((coalesce(weight, 0) + {FAR}) / {CLOSE}, 1)) AS score
        FROM chances JOIN habits USING (phrase, is_code, entity)
        LEFT JOIN {related} AS related ON related.entity = page AND other = chances.entity
        WHERE NOT is_linked AND target = {NOT_LINKED}
    """


def _best(scored: str, titles: Titles) -> Table:
    """Keep one target for each place, one place for each target, and a few for each page.

    A target is in the page's own language.
    """
    entities, languages = titles.entities, titles.languages
    return entities.work.table(
        f"""
        WITH for_each_place AS (
            SELECT scored.* FROM ({scored}) AS scored
            LEFT JOIN {languages} AS own ON own.entity = scored.page
            LEFT JOIN {languages} AS target ON target.entity = scored.entity
            WHERE score >= {LEAST_SCORE} AND own.text IS NOT DISTINCT FROM target.text
            QUALIFY row_number() OVER (PARTITION BY part, start ORDER BY score DESC, scored.entity)
                    = 1),
        for_each_target AS (
            FROM for_each_place JOIN {entities} USING (entity)
            QUALIFY row_number() OVER (PARTITION BY page, key ORDER BY score DESC, part, start) = 1)
        SELECT part, page, entity, key, start, stop, score FROM for_each_target
        QUALIFY row_number() OVER (PARTITION BY page ORDER BY score DESC, entity)
                <= {LINKS_PER_PAGE}
        ORDER BY part
        """
    )


def _places(_: None, partition: Partition, links: Columns) -> Columns:
    """Return for each link, as JSON, its target's key, and its line, text and sentence."""
    start, stop = links["start"].astype(np.int64), links["stop"].astype(np.int64)
    quoted = quotations(partition, start, stop)
    texts = [partition.text[first:last] for first, last in zip(start, stop, strict=True)]
    places = zip(partition.lines_at(start), texts, quoted, strict=True)
    rows = zip(links["page"], map(json.dumps, links["key"]), map(json.dumps, places), strict=True)
    return columns("entity key place", list(rows))
