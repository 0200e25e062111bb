"""A corpus to a staged source: the stages in their order."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.loaders.features.corpus.cluster import Cluster
from suchlike.loaders.features.corpus.lexicon import Style, make_lexicon, names_of
from suchlike.loaders.features.corpus.mentions import find_mentions, quote_mentions
from suchlike.loaders.features.corpus.missing_links import find_missing_links
from suchlike.loaders.features.corpus.neighbours import find_neighbours
from suchlike.loaders.features.corpus.parsing import parse_corpus
from suchlike.loaders.features.corpus.partitions import Partitions
from suchlike.loaders.features.corpus.taxonomy import find_taxonomy
from suchlike.loaders.features.corpus.templates import find_templates
from suchlike.loaders.features.corpus.titles import resolve_titles
from suchlike.loaders.features.corpus.top_k import warm_up
from suchlike.loaders.features.corpus.vectors import default_vectors, links_of, published_vectors
from suchlike.loaders.features.corpus.word_counts import count_page_words
from suchlike.loaders.features.corpus.words import weigh_words
from suchlike.loaders.features.corpus.workers import Processes, Workers, cores
from suchlike.loaders.features.meaning.options import NO_MEANING, MeaningOptions
from suchlike.loaders.features.meaning.pages import add_meaning_of_pages
from suchlike.loaders.features.terms.stage import (
    StagedTerms,
    read_terms,
    stage_terms,
    with_usual_names,
)
from suchlike.loaders.readers.pages import Corpus
from suchlike.store.staged import StagedSource

PIECES_IN_PROCESS = 2  # up to here, starting processes takes longer than the work


def stage_corpus(
    corpus: Corpus,
    work: Workspace,
    progress: Progress,
    scheduler: str | None = None,
    terms: bool = False,
    vocabulary: Sequence[str] = (),
    meaning: MeaningOptions = NO_MEANING,
) -> StagedSource:
    """Turn pages into a source's tables.

    `scheduler` is the address of a Dask cluster. `vocabulary` has terms that the user listed.
    """
    folder = work.folder / "partitions"
    folder.mkdir(parents=True)
    first = list(islice(corpus.pieces, PIECES_IN_PROCESS + 1))
    corpus = replace(corpus, pieces=chain(first, corpus.pieces))
    is_large = len(first) > PIECES_IN_PROCESS
    with closing(_workers(scheduler, is_large, folder)) as workers:
        parsed = parse_corpus(corpus, work, workers, folder, progress)
        if is_large:
            warm_up()
        with progress.stage("Resolving links"):
            titles = resolve_titles(parsed, corpus.exact_titles)
            entities, aliases = titles.entities, titles.aliases
            style = Style(corpus.language, corpus.exact_titles)
            lexicon = make_lexicon(names_of(titles), style, workers)
        partitions = Partitions(parsed.files, titles.page_entities, workers, progress)
        templates = find_templates(partitions)
        words = weigh_words(partitions.map("Counting words", count_page_words, templates), work)
        mentions = find_mentions(partitions, titles, lexicon, words.stop_words)
        text = read_terms(partitions, work, vocabulary) if terms else None
        with progress.stage("Finding concepts"):
            statements = (
                with_usual_names(parsed.statements, text, titles) if text else parsed.statements
            )
            taxonomy = find_taxonomy(statements, titles.categories, entities, aliases)
        with progress.stage("Weighing evidence"):
            default = default_vectors(mentions, taxonomy.types, words, titles.pages)
        related, factors = find_neighbours(default.features, default.confidences, titles, progress)
        quoted = quote_mentions(partitions, mentions, default.mentions)
        mentions.drop()
        links = links_of(quoted)
        missing = find_missing_links(partitions, titles, style, links.rows, related)
        of_terms = stage_terms(text, partitions, titles) if text else StagedTerms([], {})
    source = StagedSource(
        entities,
        work.table(
            f"""(FROM {aliases} UNION FROM {titles.lookup_names})
                EXCEPT SELECT entity, name, key FROM {entities}"""
        ),
        isa=taxonomy.isa,
        types=taxonomy.types,
        subtypes=taxonomy.subtypes,
        mentions=quoted,
        related=related,
        features=[
            *default.features,
            factors,
            words.vocabulary,
            *published_vectors(quoted, links),
            links,
            *missing.features,
            *of_terms.features,
        ],
        details={"path": titles.paths, "language": titles.languages}
        | missing.details
        | of_terms.details,
    )
    add_meaning_of_pages(source, partitions, templates, meaning)
    shutil.rmtree(folder)
    return source


def _workers(scheduler: str | None, is_large: bool, folder: Path) -> Workers:
    if scheduler is not None:
        return Cluster(scheduler)
    return Processes(folder) if is_large and cores() > 1 else Workers()
