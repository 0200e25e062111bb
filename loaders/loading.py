"""A whole load: files to staged tables to Neo4j. Readers are imported only when they are needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from suchlike.core.errors import InvalidRequestError, SuchlikeError
from suchlike.core.progress import Progress
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.head import read_head
from suchlike.loaders.files import is_url, local_path, origin_of, uncompressed
from suchlike.loaders.staged import StagedSource
from suchlike.loaders.staging import Staging, temporary_staging
from suchlike.loaders.store.versions import NewSource, Summary, publish, settled_name, withdraw

Fill = Callable[[Staging], StagedSource | None]
# Given the local files and their origins, a reader names the source, and says how to stage it.
Reader = Callable[[dict[Path, str]], tuple[str, Fill]]


@dataclass(frozen=True)
class Loader:
    """Loads into one graph. `source` is the name that the user gave, if any."""

    gateway: Gateway
    graph: str
    progress: Progress
    source: str | None = None
    encoding: str = "utf-8"

    def table(self, kind: str, data: Any, columns: Sequence[str] | None, **hints: Any) -> Summary:
        """Load "isa" or "related" edges from a file, a URL, rows or a DataFrame."""
        from suchlike.loaders.edges import stage_isa, stage_related
        from suchlike.loaders.tables import Hints, file_table, rows_table

        stage = {"isa": stage_isa, "related": stage_related}[kind]

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            if paths:
                (path,) = paths
                name, table = _stem(path), file_table(path, columns, self.encoding, Hints(**hints))
            else:
                name, table = kind, rows_table(data, columns, Hints(**hints))
            return name, lambda staging: stage(table, staging.work, self.progress)

        return self._load(kind, [str(data)] if isinstance(data, str | Path) else [], read)

    def corpus(self, given: Sequence[Any], scheduler: str | None, **chosen: Any) -> Summary:
        """Load files and folders, or one DataFrame or iterable. `chosen` is as in `Choices`."""
        from suchlike.loaders.corpus.build import stage_corpus
        from suchlike.loaders.corpus.formats.choices import Choices
        from suchlike.loaders.corpus.formats.reading import open_corpus, open_data

        choices = Choices(**chosen, source=self.source)
        is_data = any(not isinstance(item, str | PathLike) for item in given)
        if is_data and len(given) > 1:
            raise InvalidRequestError("Give paths, or one collection of texts.", parameter="paths")

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            if is_data:
                corpus = open_data(given[0], choices)
            else:
                corpus = open_corpus(list(paths), self.encoding, choices)
            return corpus.name, lambda tables: stage_corpus(
                corpus, tables.work, self.progress, scheduler
            )

        return self._load("corpus", [] if is_data else _at_least_one(list(map(str, given))), read)

    def rdf(self, locations: Sequence[str]) -> Summary:
        from suchlike.loaders.rdf import stage_rdf

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            urls = {path: origin for path, origin in paths.items() if is_url(origin)}
            stage = partial(stage_rdf, list(paths), progress=self.progress, encoding=self.encoding)
            return min(map(_stem, paths)), lambda tables: stage(tables.work, urls=urls)

        return self._load("rdf", _at_least_one(locations), read)

    def starter(self, name: str, location: str | None) -> Summary:
        """Load a public taxonomy, from the cache unless its location is given."""
        from suchlike.loaders.starters import starter_named

        starter = starter_named(name)

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            (path,) = paths
            return name, lambda staging: starter.stage(path, staging.work, self.progress)

        return self._load("isa", [location or str(starter.fetch(self.progress))], read)

    def drop(self, source: str) -> list[str]:
        with temporary_staging() as staging:
            withdraw(self.gateway, self.graph, source, staging, self.progress)
            return staging.notes

    def _load(self, kind: str, locations: Sequence[str], read: Reader) -> Summary:
        try:
            head = read_head(self.gateway, self.graph)
            # A file that is named twice is read once.
            origins = {origin_of(location): location for location in locations}
            with temporary_staging() as staging:
                paths = {
                    local_path(location, staging.folder / f"download{at}", self.progress): origin
                    for at, (origin, location) in enumerate(origins.items())
                }
                name, fill = read(paths)
                # Rows have no path to tell a reload from other data, so only a name replaces them.
                origin = _storable(", ".join(sorted(origins))) or None
                new = NewSource(
                    self.source or _storable(name), kind, origin, self.source is not None
                )
                settled_name(head, self.graph, new)  # before the long part; publish checks again
                if staged := fill(staging):
                    staging.take(staged)
                staging.notes += staging.work.report.lines()
                return publish(self.gateway, self.graph, new, staging, self.progress)
        except SuchlikeError as error:
            if not error.details.get("in_doubt"):
                error.message += " Nothing was loaded."
                error.args = (error.message,)
            raise


def _stem(path: Path) -> str:
    return uncompressed(path).stem


def _storable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="backslashreplace").decode()


def _at_least_one(locations: Sequence[str]) -> Sequence[str]:
    if not locations:
        raise InvalidRequestError("Give at least one file.", parameter="paths")
    return locations
