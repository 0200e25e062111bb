"""A text's words as features: those that it makes much of, and that few other texts use."""

import pickle
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.unicode import normalise
from suchlike.core.workspace import Table, Workspace
from suchlike.index.kinds import WORD
from suchlike.loaders.features.corpus.blending import Block, blend
from suchlike.loaders.features.corpus.coherence import coherence
from suchlike.loaders.features.corpus.noun_phrases import COMMON_VERBS
from suchlike.loaders.features.corpus.partitions import Columns, append_part, rows_of
from suchlike.loaders.features.corpus.word_counts import (
    IN_BODY,
    IN_DESCRIPTION,
    IN_HEADING,
    Text,
    WordCounts,
    count_words,
)
from suchlike.loaders.features.terms.languages import Language, language_of
from suchlike.loaders.features.word_index import WordWeights, rarity, vocabulary_of
from suchlike.store.staged import Features

WORDS = 100  # kept for each text
WORD_BYTES = 60
LANGUAGE_WORDS = 3_000  # the commonest, which tell the language and hold its stop words
TEXTS_PER_BATCH = 10_000
# When a note was written says nothing of its subject. Other numbers, such as 404, are words.
_PART_OF_DATE = (
    r"\d\d?(st|nd|rd|th)?|(19|20)\d\d|(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|"
    r"march|april|june|july|august|september|october|november|december"
)


@tunable("words")
class Parameters:
    # What it adds to a word's weight to stand in each place, beside the 1 of being in the text.
    in_heading: float = step(0.5, off=0.0)
    in_description: float = step(6.0, off=1.0)
    # Where the median text has fewer words, the forms of a word count as one.
    short_text: int = step(50, off=0)


class Words(NamedTuple):
    features: Features  # with weights on any scale
    vocabulary: Features
    lengths: Table  # entity, words
    stop_words: list[str]  # of the texts' language, as far as they use them

    def block(self) -> Block:
        return Block(self.features, share=1, pivot=tuned(WordWeights).pivot)


def word_features(texts: Table) -> list[Features]:
    """Return what `words` evidence reads, from rows of entity and text such as a table's cells."""
    batches = texts.work.batches(
        f"SELECT entity, string_agg(text, ' ') AS text FROM {texts} GROUP BY entity",
        TEXTS_PER_BATCH,
    )
    counts = (count_words(it["entity"], map(Text, map(normalise, it["text"]))) for it in batches)
    words = weigh_words(counts, texts.work)
    return [*blend([words.block()]), words.vocabulary]


def weigh_words(batches: Iterable[WordCounts], work: Workspace) -> Words:
    """Keep each text's heaviest words. The counts wait on disk until their rarities are known."""
    vocabularies = work.empty(
        "part INTEGER, number INTEGER, word VARCHAR, texts INTEGER, uses DOUBLE"
    )
    lengths = work.empty("entity INTEGER, words INTEGER")
    files: list[Path] = []
    for part, counts in enumerate(batches):
        append_part(vocabularies, part, counts.vocabulary)
        lengths.append(entity=counts.entities, words=counts.lengths)
        files.append(work.folder / f"{vocabularies}-{part}")
        files[part].write_bytes(pickle.dumps(counts._replace(vocabulary={})))
    ((texts, entities, median_length),) = work.rows(
        f"SELECT count(*), count(DISTINCT entity), coalesce(median(words), 0) FROM {lengths}"
    )

    totals = work.table(
        f"SELECT word, sum(texts) AS texts, sum(uses) AS uses FROM {vocabularies} GROUP BY word"
    )
    language, stop_words = _language(totals)
    is_short = median_length < tuned(Parameters).short_text
    spellings = _spellings(totals, stop_words, language if is_short else None)
    by_part = work.table(
        f"""SELECT part, number, feature, users FROM {vocabularies} JOIN {spellings} USING (word)
            ORDER BY part"""
    )
    rows = work.empty("entity INTEGER, feature INTEGER, weight FLOAT, described FLOAT")
    for part, file in enumerate(files):
        rows.append(**_heaviest(pickle.loads(file.read_bytes()), rows_of(by_part, part), texts))
        file.unlink()
    if is_short or entities < texts:  # a text has two forms of a word, or pages share a title
        rows = work.table(
            f"""SELECT entity, feature, max(weight) AS weight, max(described) AS described
                FROM {rows} GROUP BY ALL"""
        )

    kept = work.table(f"FROM {spellings} SEMI JOIN {rows} USING (feature)")
    labels = work.table(
        f"""SELECT feature, word AS label, NULL::INTEGER AS subject FROM {kept}
            WHERE is_commonest ORDER BY feature"""
    )
    vocabulary = vocabulary_of(work.view(f"FROM {kept} WHERE NOT contains(word, ' ')"))
    for table in vocabularies, totals, spellings, by_part, kept:
        table.drop()
    features = Features(WORD, _with_descriptions(rows, entities), labels)
    return Words(features, vocabulary, lengths, stop_words)


def _language(totals: Table) -> tuple[Language, list[str]]:
    """Return the language of the texts, and the stop words that they use."""
    commonest = dict(
        totals.work.rows(
            f"""SELECT word, uses FROM {totals} WHERE NOT contains(word, ' ')
                ORDER BY uses DESC, word LIMIT {LANGUAGE_WORDS}"""
        )
    )
    language = language_of(commonest)
    # A verb such as "returns" is no term, but it tells what a page is about.
    return language, [
        it for it in commonest if language.is_stop_word(it) and it not in COMMON_VERBS
    ]


def _spellings(totals: Table, stop_words: list[str], language: Language | None) -> Table:
    """Return rows of word, feature, users and is_commonest, for all but stop words and dates.

    Given a language, the words with one lemma are one feature.
    """
    work = totals.work
    words = work.table(
        f"""
        WITH stop_words AS (
            SELECT unnest($stop_words::VARCHAR[])
            UNION ALL SELECT word FROM {totals} WHERE regexp_full_match(word, $date)),
        split AS (
            SELECT word, texts, split_part(word, ' ', 1) AS head, split_part(word, ' ', -1) AS tail
            FROM {totals} WHERE strlen(word) <= {WORD_BYTES})
        SELECT word, texts FROM split
        WHERE head NOT IN (FROM stop_words) AND tail NOT IN (FROM stop_words)
          AND strlen(head) > 1 AND strlen(tail) > 1 AND trim(word, '+# ') <> ''
        """,
        {"stop_words": stop_words, "date": _PART_OF_DATE},
    )
    # Ties go to the higher feature. In alphabetical order, long texts would keep only t to z.
    number = "(dense_rank() OVER (ORDER BY hash(lemma), lemma) - 1)::INTEGER AS feature"
    if language is None:
        return work.table(
            f"""SELECT word, {number}, texts::INTEGER AS users, true AS is_commonest
                FROM (SELECT *, word AS lemma FROM {words})"""
        )
    lemmas = work.mapped(f"SELECT word FROM {words}", language.lemma)
    return work.table(
        f"""SELECT word, {number}, (sum(texts) OVER (PARTITION BY lemma))::INTEGER AS users,
                   row_number() OVER (PARTITION BY lemma ORDER BY texts DESC, word) = 1
                       AS is_commonest
            FROM (SELECT *, lower(mapped) AS lemma FROM {words} JOIN {lemmas} ON text = word)"""
    )


def _heaviest(counts: WordCounts, known: Columns, texts: int) -> Columns:
    """Return the rows to keep of one batch. `known` has the feature and users of its columns.

    Repeating a word helps to get it kept, but adds nothing to its weight.
    """
    parameters, size = tuned(Parameters), int(counts.columns.max(initial=0)) + 1
    features, rarities = np.zeros(size, np.uint32), np.zeros(size, np.float32)
    features[known["number"]] = known["feature"]
    rarities[known["number"]] = rarity(known["users"], texts)
    feature, rare = features[counts.columns], rarities[counts.columns]

    parts = np.arange(2 * IN_DESCRIPTION)  # every combination of them
    in_text = (parts & (IN_BODY | IN_HEADING) > 0).astype(np.float32)
    in_heading = (parts & IN_HEADING > 0) * np.float32(parameters.in_heading)
    in_description = (parts & IN_DESCRIPTION > 0) * np.float32(parameters.in_description)

    priorities = (np.sqrt(counts.uses) + (in_heading + in_description)[counts.parts]) * rare
    # Positive floats order as their bits do.
    keys = priorities.view(np.uint32).astype(np.uint64) << np.uint64(32) | feature
    least = np.zeros(len(counts.entities), np.uint64)
    for text, (start, stop) in enumerate(pairwise(counts.starts.tolist())):
        if stop - start > WORDS:
            least[text] = np.partition(keys[start:stop], -WORDS)[-WORDS]
    sizes = np.diff(counts.starts)
    kept = np.flatnonzero((keys >= least.repeat(sizes)) & (rare > 0))
    return {
        "entity": counts.entities.repeat(sizes)[kept],
        "feature": feature[kept],
        "weight": (in_text + in_heading)[counts.parts[kept]] * rare[kept],
        "described": in_description[counts.parts[kept]] * rare[kept],
    }


def _with_descriptions(rows: Table, pages: int) -> Table:
    """Add each word's weight in front matter to that in the text, as far as it tells anything."""
    work = rows.work
    described = work.view(f"FROM {rows} WHERE described > 0")
    if not len(described):
        return rows
    telling = coherence(described, work.view(f"FROM {rows} WHERE described = 0"), pages)
    weighed = work.table(
        f"""SELECT entity, feature, (weight + described * coalesce(coherence, 0))::FLOAT AS weight
            FROM {rows} LEFT JOIN {telling} USING (feature)"""
    )
    rows.drop()
    return weighed
