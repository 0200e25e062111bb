"""The terms of a corpus as part of a staged source: the steps in their order."""

import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from suchlike.core import limits
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.index import kinds
from suchlike.index.words import Cause, word_labels
from suchlike.loaders.features.corpus.partitions import Columns, Partition, Partitions
from suchlike.loaders.features.corpus.sentences import quotations
from suchlike.loaders.features.corpus.titles import Titles
from suchlike.loaders.features.corpus.top_k import SparseMatrix
from suchlike.loaders.features.terms.contexts import RECIPES, Recipe, Weighed, weigh
from suchlike.loaders.features.terms.declared import NEVER_USED, Declared
from suchlike.loaders.features.terms.naming import (
    PhraseSpellings,
    Terms,
    name_terms,
    spellings_of,
    usual_names,
)
from suchlike.loaders.features.terms.passes import Findings, read_text
from suchlike.loaders.features.terms.peers import (
    Peers,
    find_peers,
    matrices,
    profiles_of,
    with_mutual_weights,
)
from suchlike.store.staged import Features

FEW_WORDS = 20_000  # in a shorter text, few terms recur
KINDS_AT_ONCE = 2  # each takes up to about a gigabyte while it is weighed

_LABELS = "feature INTEGER, label VARCHAR, subject INTEGER"
_ROWS = "entity INTEGER, feature INTEGER, weight FLOAT"


class StagedTerms(NamedTuple):
    features: list[Features]
    details: dict[str, Table]


class TextTerms(NamedTuple):
    """The terms of a text before they are entities."""

    found: Findings
    spellings: PhraseSpellings


def read_terms(
    partitions: Partitions, work: Workspace, vocabulary: Sequence[str] = ()
) -> TextTerms:
    """Find the terms of a text. Each line of `vocabulary` that the text uses is one."""
    with tempfile.TemporaryDirectory(dir=work.folder) as folder:
        found = read_text(partitions, Declared(vocabulary), Path(folder), work.report)
    spellings = spellings_of(found)
    for phrase, name in enumerate(found.declared):
        if phrase not in spellings.usual:
            work.report.count(NEVER_USED, f'"{name}"')
    return TextTerms(found, spellings)


def with_usual_names(statements: Table, text: TextTerms, titles: Titles) -> Table:
    """Rename the members of isA statements, other than pages, as their terms will be named.

    So "DM is a disorder" makes no entity beside myotonic dystrophy.
    """
    work, usual = statements.work, usual_names(*text)
    keys = work.mapped(f"SELECT entity FROM {statements}", name_key)
    unknown = f"""SELECT text FROM {keys} WHERE mapped NOT IN
                  (SELECT key FROM {titles.entities} UNION ALL SELECT key FROM {titles.aliases})"""
    names = work.mapped(unknown, lambda name: usual.get(name_key(name), name))
    return work.view(
        f"""SELECT coalesce(mapped, entity) AS entity, concept, count
            FROM {statements} LEFT JOIN {names} ON text = entity"""
    )


def stage_terms(text: TextTerms, partitions: Partitions, titles: Titles) -> StagedTerms:
    """Add the terms to the entities and aliases of `titles`."""
    found, work = text.found, titles.entities.work
    with partitions.progress.stage("Naming terms"):
        terms = name_terms(*text, titles)
        words = _words(found, work)
    _report(work, found, terms)
    if not terms.names:
        return StagedTerms([words], {})
    quoted = _quote(partitions, found, terms, work)
    features = _features(found, terms, work, partitions.progress)
    return StagedTerms([*features, words], {"sentence": quoted})


def _words(found: Findings, work: Workspace) -> Features:
    """Store every word of the text, with the cause that it would have for being no term."""
    vocabulary = found.vocabulary
    spellings = np.array(vocabulary.spellings, object)
    is_simple = np.array([spelling.isalnum() for spelling in spellings])
    is_used = vocabulary.counts[vocabulary.words] > 0
    recurs = vocabulary.counts >= found.least_uses
    recurs[found.left_out[found.left_out[:, 1] < 0, 0]] = False
    forms = {
        Cause.WORD_CLASS: spellings[
            is_simple & is_used & ~vocabulary.may_be_term[vocabulary.words]
        ],
        Cause.IN_PHRASES: spellings[recurs[vocabulary.words]],
        Cause.RARE: found.forms.examples,
    }
    labels = word_labels({cause: " ".join(spelled) for cause, spelled in forms.items()})
    table = work.empty(_LABELS)
    table.append(feature=np.array(list(labels)), label=list(labels.values()))
    return Features(kinds.USED_WORD, work.empty(_ROWS), table)


def _report(work: Workspace, found: Findings, terms: Terms) -> None:
    words = found.vocabulary.word_count
    if words < FEW_WORDS:
        work.report.say(
            f"The text is too small to learn much from: it has {words:,} words, in which "
            f"{len(terms.names):,} terms recur. Sets from text take about {FEW_WORDS:,} or more."
        )
    else:
        work.report.say(
            f"Found {len(terms.names):,} terms that are used {found.least_uses} times or more."
        )
    if len(found.left_out):
        first = found.left_out[:1]
        forms = np.where(first < 0, -1, found.vocabulary.usual_forms[first])
        work.report.count(
            f"Terms beyond the commonest {limits.TERMS:,} were left out",
            f'"{found.vocabulary.spell(forms)[0]}"',
            len(found.left_out),
        )


def _features(found: Findings, terms: Terms, work: Workspace, progress: Progress) -> list[Features]:
    def prepared(recipe: Recipe) -> tuple[Weighed, tuple[SparseMatrix, SparseMatrix]]:
        rows = weigh(recipe, found, terms)
        return rows, matrices(recipe, rows, len(terms.names))

    # Questions start from a term's peers, so none needs the holders of a feature.
    no_holders = work.empty(_ROWS)
    entities = terms.entities.astype(np.int32)
    features, pairs = [], []
    with progress.stage("Weighing contexts"), ThreadPoolExecutor(KINDS_AT_ONCE) as pool:
        profiles = pool.submit(profiles_of, found, terms)
        for recipe, (rows, pair) in zip(RECIPES, pool.map(prepared, RECIPES), strict=True):
            table = work.empty(_ROWS)
            numbers = entities[rows.features] if rows.labels is None else rows.features
            table.append(entity=entities[rows.terms], feature=numbers, weight=rows.weights)
            features.append(Features(recipe.kind, table, _labels(work, rows.labels), no_holders))
            pairs.append(pair)
    runs, done = [], 0
    with progress.stage("Finding peers", len(entities)) as advance:
        for run in find_peers(RECIPES, pairs, profiles.result()):
            runs.append(run)
            advance((reached := int(run.terms.max(initial=done))) - done)
            done = reached
    one_way = Peers(*map(np.concatenate, zip(*runs, strict=True)))
    del runs, pairs, pair, rows  # the next step needs the most memory of the whole load
    best = with_mutual_weights(one_way, len(entities))
    peers = work.empty(_ROWS)
    peers.append(entity=entities[best.terms], feature=entities[best.peers], weight=best.weights)
    return [*features, Features(kinds.PEER, peers, holders=no_holders)]


def _labels(work: Workspace, labels: list[str] | None) -> Table | None:
    if labels is None:
        return None
    table = work.empty(_LABELS)
    table.append(feature=np.arange(len(labels)), label=labels)
    return table


def _quote(partitions: Partitions, found: Findings, terms: Terms, work: Workspace) -> Table:
    """Quote a sentence for each term, with its name in it and not only an abbreviation."""
    parts, starts, stops = (column[terms.phrases] for column in found.places)
    spans = work.empty("part INTEGER, entity INTEGER, start INTEGER, stop INTEGER")
    spans.append(part=parts, entity=terms.entities, start=starts, stop=stops)
    quoted = work.empty("entity INTEGER, text VARCHAR")
    for entities, texts in partitions.map_with_rows("Quoting terms", _sentences, None, spans):
        quoted.append(entity=entities, text=texts)
    spans.drop()
    return quoted


def _sentences(_: None, partition: Partition, spans: Columns) -> tuple[np.ndarray, list[str]]:
    starts, stops = spans["start"].astype(np.int64), spans["stop"].astype(np.int64)
    return spans["entity"], quotations(partition, starts, stops)
