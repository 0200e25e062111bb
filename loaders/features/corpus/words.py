"""A text's own words as features: those that it makes much of, and that few other texts use."""

import pickle
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.workspace import Table, Workspace
from suchlike.index.kinds import WORD
from suchlike.loaders.features.corpus.blending import Block, blend, thin_out
from suchlike.loaders.features.corpus.noun_phrases import COMMON_VERBS
from suchlike.loaders.features.corpus.partitions import Columns, append_part, rows_of
from suchlike.loaders.features.corpus.word_counts import Text, WordCounts, count_words
from suchlike.loaders.features.terms.languages import language_of
from suchlike.store.staged import Features

WORDS = 100  # kept for each text
WORD_BYTES = 60
# Repeating a word does much to get it kept, but adds little to its weight.
CHOOSING_POWER, WEIGHING_POWER = 0.5, 0.1
RARITY_POWER = 0.25
RARE_ENOUGH = 10  # texts: the words of fewer are all about as telling
LANGUAGE_WORDS = 3_000  # the commonest, which tell the language and hold its stop words
TEXTS_PER_BATCH = 2_000
ATTRIBUTE_SHARE, TEXT_SHARE = 0.6, 0.4  # for an entity that has both


class Words(NamedTuple):
    features: list[Features]  # one, or none if no two texts share a word
    stop_words: list[str]  # of the texts' language, as far as they use them


def with_words(attributes: list[Features], texts: Table) -> list[Features]:
    """Attributes, blended with the words in rows of entity and text, such as a table's cells."""
    batches = texts.work.batches(
        f"SELECT entity, string_agg(text, ' ') AS text FROM {texts} GROUP BY entity",
        TEXTS_PER_BATCH,
    )
    counts = (count_words(batch["entity"], map(Text, batch["text"])) for batch in batches)
    words = weigh_words(counts, texts.work).features
    blended = blend(
        [
            *(Block(it, ATTRIBUTE_SHARE) for it in attributes),
            *(Block(it, TEXT_SHARE) for it in words),
        ]
    )
    for features in blended[len(attributes) :]:
        thin_out(features)
    return blended


def weigh_words(batches: Iterable[WordCounts], work: Workspace) -> Words:
    """Each text's heaviest words. The counts wait on disk until every word's rarity is known."""
    vocabularies = work.empty(
        "part INTEGER, number INTEGER, word VARCHAR, texts INTEGER, uses DOUBLE"
    )
    files: list[Path] = []
    entities = [np.zeros(0, np.int64)]
    for part, counts in enumerate(batches):
        append_part(vocabularies, part, counts.vocabulary)
        files.append(work.folder / f"{vocabularies}-{part}")
        files[part].write_bytes(pickle.dumps(counts._replace(vocabulary={})))
        entities.append(counts.entities)
    of_texts = np.concatenate(entities)

    totals = work.table(
        f"SELECT word, sum(texts) AS texts, sum(uses) AS uses FROM {vocabularies} GROUP BY word"
    )
    stop_words = _stop_words(totals)
    telling = _telling_words(totals, stop_words, len(of_texts))
    meanings = work.table(
        f"""SELECT part, number, feature, rarity FROM {vocabularies} JOIN {telling} USING (word)
            ORDER BY part"""
    )
    rows = work.empty("entity INTEGER, feature INTEGER, weight FLOAT")
    for part, file in enumerate(files):
        rows.append(**_heaviest(pickle.loads(file.read_bytes()), rows_of(meanings, part)))
        file.unlink()
    if len(np.unique(of_texts)) < len(of_texts):  # several pages have one title
        rows = work.table(f"SELECT entity, feature, max(weight) AS weight FROM {rows} GROUP BY ALL")
    labels = work.table(
        f"SELECT feature, word AS label, NULL::INTEGER AS subject FROM {telling} ORDER BY feature"
    )
    for table in vocabularies, totals, telling, meanings:
        table.drop()
    return Words([Features(WORD, rows, labels)] if len(rows) else [], stop_words)


def _stop_words(totals: Table) -> list[str]:
    commonest = dict(
        totals.work.rows(
            f"""SELECT word, uses FROM {totals} WHERE NOT contains(word, ' ')
                ORDER BY uses DESC, word LIMIT {LANGUAGE_WORDS}"""
        )
    )
    is_stop_word = language_of(commonest).is_stop_word
    # A verb such as "returns" is no term, but it tells what a page is about.
    return [word for word in commonest if is_stop_word(word) and word not in COMMON_VERBS]


def _telling_words(totals: Table, stop_words: list[str], texts: int) -> Table:
    """Rows of word, feature and rarity, for the words that some texts share but most do not."""
    most = texts / 2 + 2  # a few notes may well all be about one thing
    return totals.work.table(
        f"""
        WITH stop_words AS (SELECT unnest($stop_words::VARCHAR[])),
        shared AS (
            SELECT word, texts, split_part(word, ' ', 1) AS head, split_part(word, ' ', -1) AS tail
            FROM {totals} WHERE texts BETWEEN 2 AND {most} AND strlen(word) <= {WORD_BYTES})
        -- Ties go to the lower feature. In alphabetical order, long texts would keep only a to f.
        SELECT word, (row_number() OVER (ORDER BY hash(word), word) - 1)::INTEGER AS feature,
               (ln({texts + 1 + RARE_ENOUGH} / (texts + {RARE_ENOUGH})) ^ {RARITY_POWER})::FLOAT
                   AS rarity
        FROM shared
        WHERE head NOT IN (FROM stop_words) AND tail NOT IN (FROM stop_words)
          AND strlen(head) > 1 AND strlen(tail) > 1 AND trim(word, '+# ') <> ''
        """,
        {"stop_words": stop_words},
    )


def _heaviest(counts: WordCounts, meanings: Columns) -> Columns:
    """The rows of some texts, from the feature and rarity of each of their columns that has one."""
    size = int(counts.columns.max(initial=0)) + 1
    features, rarities = np.zeros(size, np.int32), np.zeros(size, np.float32)
    features[meanings["number"]] = meanings["feature"]
    rarities[meanings["number"]] = meanings["rarity"]
    feature, rarity = features[counts.columns], rarities[counts.columns]

    claim = (counts.uses**CHOOSING_POWER + counts.prominence) * rarity
    for start, stop in pairwise(counts.starts.tolist()):
        if stop - start > WORDS:
            _keep_highest(claim[start:stop], feature[start:stop])
    kept = np.flatnonzero(claim)
    return {
        "entity": np.repeat(counts.entities, np.diff(counts.starts))[kept],
        "feature": feature[kept],
        "weight": (counts.uses[kept] ** WEIGHING_POWER + counts.prominence[kept]) * rarity[kept],
    }


def _keep_highest(claims: NDArray[np.float32], features: NDArray[np.int32]) -> None:
    """Set the other claims to 0."""
    if least := np.partition(claims, -WORDS)[-WORDS]:
        claims[claims < least] = 0
        tied = np.flatnonzero(claims == least)
        room = WORDS - np.count_nonzero(claims > least)
        claims[tied[np.argsort(features[tied])[room:]]] = 0
