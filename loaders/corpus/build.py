"""A corpus to staged tables, in three passes over partitions that wait on disk."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.loaders.corpus import mentions, partitions
from suchlike.loaders.corpus.cluster import Cluster
from suchlike.loaders.corpus.neighbours import stage_related
from suchlike.loaders.corpus.pages import Corpus, Piece
from suchlike.loaders.corpus.partitions import Columns
from suchlike.loaders.corpus.sentences import quote
from suchlike.loaders.corpus.spellings import NAMES_PER_TASK, SENSES, Lexicon, Rank, Style, spell
from suchlike.loaders.corpus.taxonomy import stage_taxonomy
from suchlike.loaders.corpus.titles import stage_titles
from suchlike.loaders.corpus.top_k import warm_up
from suchlike.loaders.corpus.vectors import stage_vectors
from suchlike.loaders.corpus.workers import Processes, Workers, cores
from suchlike.loaders.staging import Staging

PIECES_IN_PROCESS = 2  # up to here, starting processes takes longer than the work


def stage_corpus(
    corpus: Corpus, staging: Staging, progress: Progress, scheduler: str | None = None
) -> None:
    """Fill the tables of a source from pages. `scheduler` is the address of a Dask cluster."""
    folder = staging.folder / "partitions"
    folder.mkdir(parents=True)
    first = list(islice(corpus.pieces, PIECES_IN_PROCESS + 1))
    large = len(first) > PIECES_IN_PROCESS
    workers = Workers()
    if scheduler is not None:
        workers = Cluster(scheduler)
    elif large and cores() > 1:
        workers = Processes(folder)
    with closing(workers):
        build = _Build(corpus, staging, progress, workers, folder)
        build.read(chain(first, corpus.pieces))
        if large:
            warm_up()
        with progress.stage("Resolving links"):
            stage_titles(staging, corpus.exact_titles)
            lexicon = build.lexicon()
        build.find_mentions(lexicon)
        with progress.stage("Weighing evidence"):
            stage_taxonomy(staging)
            stage_vectors(staging)
        build.quote()
    shutil.rmtree(folder)
    stage_related(staging, progress)


@dataclass
class _Build:
    """The steps that hand partitions to workers, and store what comes back."""

    corpus: Corpus
    staging: Staging
    progress: Progress
    workers: Workers
    folder: Path
    parts: int = 0

    def read(self, pieces: Iterable[Piece]) -> None:
        self.staging.db.execute(partitions.SCHEMA)
        refused = 0
        with self.progress.stage("Reading pages") as advance:
            for parsed in self.workers.map(partitions.parse, self.corpus.language, pieces):
                self._path(self.parts).write_bytes(parsed.partition)
                for table, rows in parsed.tables.items():
                    self._append(table, rows, None if table == "named_isa" else self.parts)
                self.parts += 1
                refused += parsed.refused
                advance(parsed.pages)
        unusable = f"blank or longer than {limits.NAME_CHARACTERS:,} characters"
        if not self.staging.count("pages"):
            cause = "Check that it is the right file or folder."
            if refused:
                cause = f"Its titles are {unusable}."
            elif self.staging.count("redirects"):
                cause = "It has only redirects: load the pages they lead to with it."
            raise BadFileError(f"{self.corpus.name} has no pages. {cause}")
        if refused:
            self.staging.notes.append(
                f"Pages and aliases whose name is {unusable} were left out: {refused:,}."
            )

    def lexicon(self) -> Lexicon:
        db = self.staging.db
        db.execute(
            "CREATE TABLE spellings (entity INTEGER, spelling VARCHAR, rank INT1, capital INT2)"
        )
        names = f"""SELECT entity, name, {Rank.TITLE} AS rank FROM entities
                    UNION ALL SELECT entity, name, {Rank.ALIAS} FROM aliases"""
        style = Style(self.corpus.language, self.corpus.exact_titles)
        for rows in self.workers.map(spell, style, self.staging.batches(names, NAMES_PER_TASK)):
            self._append("spellings", rows)
        senses = self.staging.batches(SENSES)
        db.execute("DROP TABLE spellings")
        return Lexicon.of(senses)

    def find_mentions(self, lexicon: Lexicon) -> None:
        def entities(table: str, part: int) -> partitions.Integers:
            return self._fetch(f"SELECT entity FROM {table} WHERE part = {part}")["entity"]

        self.staging.db.execute(mentions.SCHEMA)
        jobs = (
            mentions.Resolved(
                data, entities("page_entities", part), entities("target_entities", part)
            )
            for part, data in self._partitions()
        )
        with self.progress.stage("Finding mentions", self.parts) as advance:
            for part, rows in enumerate(self.workers.map(mentions.find_mentions, lexicon, jobs)):
                self._append("sightings", rows, part)
                advance(1)
        self.staging.db.execute("DROP TABLE target_entities")

    def quote(self) -> None:
        jobs = (
            (data, self._fetch(f"FROM quotes WHERE part = {part}"))
            for part, data in self._partitions()
        )
        with self.progress.stage("Quoting sentences", self.parts) as advance:
            for rows in self.workers.map(quote, None, jobs):
                self._append("mentions", rows)
                advance(1)
        self.staging.db.execute("DROP TABLE quotes; DROP TABLE page_entities")

    def _path(self, part: int) -> Path:
        return self.folder / str(part)

    def _partitions(self) -> Iterator[tuple[int, bytes]]:
        return ((part, self._path(part).read_bytes()) for part in range(self.parts))

    def _fetch(self, query: str) -> Columns:
        found = self.staging.db.execute(query).fetchnumpy()
        return {name: np.asarray(column) for name, column in found.items()}

    def _append(self, table: str, rows: Columns, part: int | None = None) -> None:
        if rows and part is not None:
            rows = rows | {"part": np.full(len(next(iter(rows.values()))), part)}
        if rows:
            self.staging.append(table, **rows)
