"""A whole load: files to staged tables to Neo4j. Readers are imported only when they are needed."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, SuchlikeError
from suchlike.core.names import is_url
from suchlike.core.progress import Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Workspace, temporary_workspace
from suchlike.cypher.gateway import Gateway
from suchlike.loaders import fingerprints
from suchlike.loaders.export.carrying import PAGES, TRIPLES, find_export
from suchlike.loaders.readers.files import local_path, origin_of, uncompressed
from suchlike.store.change import current_version
from suchlike.store.publishing import Summary, publish, withdraw
from suchlike.store.source_names import NewSource, settle_name
from suchlike.store.staged import StagedSource

EXPORTED_FORMS = {"corpus": PAGES, "rdf": TRIPLES}

Fill = Callable[[Workspace], StagedSource]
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

    def edges(self, kind: str, data: Any, columns: Sequence[str] | None, **hints: Any) -> Summary:
        """Load "isa" or "related" edges."""
        from suchlike.loaders.readers.edges import stage_isa, stage_related

        stage = {"isa": stage_isa, "related": stage_related}[kind]
        return self._load_table(kind, data, columns, hints, stage)

    def table(self, data: Any, roles: dict[str, Any], **hints: Any) -> Summary:
        """Load a row for each entity. `roles` is as in `Roles.of`."""
        from suchlike.loaders.readers.entity_table.rows import Roles
        from suchlike.loaders.table import stage_table

        stage = partial(stage_table, roles=Roles.of(**roles))
        return self._load_table("table", data, None, hints, stage)

    def tables(self, locations: Sequence[str], decimal: str | None, **chosen: Any) -> Summary:
        """Load several tables as one source. `chosen` is as in `TableOptions.of`."""
        from suchlike.loaders.joined_tables import stage_tables
        from suchlike.loaders.readers.joined_tables.options import TableOptions

        options = TableOptions.of(**chosen)

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            common = Path(os.path.commonpath([path.resolve() for path in paths]))
            return _stem(common) or "tables", lambda work: stage_tables(
                list(paths), options, work, self.progress, self.encoding, decimal
            )

        return self._load("tables", _at_least_one(locations), read)

    def facts(
        self, data: Any, subject: str, object: str, count: str | None, **hints: Any
    ) -> Summary:
        from suchlike.loaders.joined_tables import stage_facts
        from suchlike.loaders.readers.joined_tables.facts import FactColumns

        stage = partial(stage_facts, columns=FactColumns(subject, object, count))
        return self._load_table("facts", data, None, hints, stage)

    def _load_table(
        self,
        kind: str,
        data: Any,
        columns: Sequence[str] | None,
        hints: dict[str, Any],
        stage: Callable[..., StagedSource],
    ) -> Summary:
        """Load a file, a URL, rows or a DataFrame."""
        from suchlike.loaders.readers.tables import Hints, file_table, rows_table

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            if paths:
                (path,) = paths
                name, table = _stem(path), file_table(path, columns, self.encoding, Hints(**hints))
            else:
                name, table = kind, rows_table(data, columns, Hints(**hints))
            return name, lambda work: stage(table, work=work, progress=self.progress)

        locations = [str(data)] if isinstance(data, str | PathLike) else []
        return self._load(kind, locations, read, sheet=hints.get("sheet"))

    def corpus(
        self, given: Sequence[Any], scheduler: str | None, terms: bool, **chosen: Any
    ) -> Summary:
        """Load files and folders, or one DataFrame or iterable. `chosen` is as in `Choices`."""
        from suchlike.loaders.features.corpus.build import stage_corpus
        from suchlike.loaders.readers.corpus import open_corpus, open_data
        from suchlike.loaders.readers.documents.choices import Choices

        choices = Choices(**chosen, source=self.source)
        is_data = any(not isinstance(item, str | PathLike) for item in given)
        if is_data and len(given) > 1:
            raise InvalidRequestError("Give paths, or one collection of texts.", parameter="paths")

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            if is_data:
                corpus = open_data(given[0], choices)
            else:
                corpus = open_corpus(list(paths), self.encoding, choices)
            return corpus.name, lambda work: stage_corpus(
                corpus, work, self.progress, scheduler, terms
            )

        locations = [] if is_data else _at_least_one(list(map(str, given)))
        return self._load("corpus", locations, read, sheet=choices.sheet, exclude=choices.exclude)

    def rdf(self, locations: Sequence[str]) -> Summary:
        from suchlike.loaders.rdf import stage_rdf

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            urls = {path: origin for path, origin in paths.items() if is_url(origin)}
            stage = partial(stage_rdf, list(paths), progress=self.progress, encoding=self.encoding)
            return min(map(_stem, paths)), lambda work: stage(work, urls=urls)

        return self._load("rdf", _at_least_one(locations), read)

    def neo4j(
        self,
        uri: str | None,
        auth: tuple[str, str] | None,
        labels: Sequence[str],
        query: str | None,
        **properties: Any,
    ) -> Summary:
        from suchlike.loaders.property_graph import stage_neo4j
        from suchlike.loaders.readers.property_graph import Selection, reading_from

        selection = Selection(tuple(labels), query)
        with reading_from(uri, auth, self.gateway) as (gateway, address):
            stage = partial(
                stage_neo4j,
                gateway,
                selection,
                progress=self.progress,
                address=address,
                **properties,
            )
            return self._load("neo4j", [], lambda _: ("neo4j", stage), f"{selection} of {address}")

    def starter(self, name: str, location: str | None) -> Summary:
        """Load a public taxonomy, from the cache unless its location is given."""
        from suchlike.loaders.readers.starters import starter_named

        starter = starter_named(name)

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            (path,) = paths
            return name, lambda work: starter.stage(path, work, self.progress)

        locations = [location or str(starter.fetch(self.progress))]
        return self._load("isa", locations, read, takes_archives=True)

    def drop(self, source: str) -> list[str]:
        with temporary_workspace() as work:
            withdraw(self.gateway, self.graph, source, work, self.progress)
            return work.report.lines()

    def _load(
        self,
        kind: str,
        locations: Sequence[str],
        read: Reader,
        place: str | None = None,
        *,
        takes_archives: bool = False,
        sheet: str | None = None,
        exclude: Sequence[str] = (),
    ) -> Summary:
        """`place` says where data that is not in files came from."""
        try:
            version = current_version(self.gateway, self.graph, self.progress)
            # A file that is named twice is read once.
            origins = {origin_of(location): location for location in locations}
            with temporary_workspace() as work:
                paths = {
                    local_path(
                        location, work.folder / f"download{at}", self.progress, takes_archives
                    ): origin
                    for at, (origin, location) in enumerate(origins.items())
                }
                fill: Fill
                form = EXPORTED_FORMS.get(kind)
                if export := form and find_export(list(paths), form, self.encoding):
                    name, fill = _stem(export.path), partial(export.restore, progress=self.progress)
                else:
                    name, fill = read(paths)
                # Rows have no path to tell a reload from other data, so only a name replaces them.
                origin = _storable(", ".join(sorted(origins))) or place
                name, named = self.source or _storable(name), self.source is not None
                new = NewSource(name, kind, origin, named, sheet=sheet or "")
                if kind == "corpus":
                    new = _with_listing(new, list(origins), exclude)
                    files = fingerprints.corpus_files(list(paths), exclude)
                else:
                    files = fingerprints.data_files(paths)
                # Taken before the reading, so that a file saved meanwhile counts as changed.
                digests = fingerprints.content_digests(files)
                fingerprint = fingerprints.fingerprint(files, digests)
                # Sources of one export may share most of their lines, and still be no copies.
                new = replace(new, fingerprint=fingerprint[:1] if export else fingerprint)
                # A refusal should come before the long part. `publish` settles the name for good.
                settle_name(version, self.graph, new, Report())
                staged = fill(work)
                if new.paths:
                    fingerprints.add_page_digests(staged, digests)
                return publish(self.gateway, self.graph, new, staged, self.progress)
        except SuchlikeError as error:
            if not error.details.get("in_doubt"):
                error.add_sentence("Nothing was loaded.")
            raise


def _with_listing(new: NewSource, origins: list[str], exclude: Sequence[str]) -> NewSource:
    """Record a corpus's files, if they are on this disk, for answers to tell when they change."""
    if not origins or not all(it and not is_url(it) and it == _storable(it) for it in origins):
        return new
    files = fingerprints.corpus_files(list(map(Path, origins)), exclude)
    listing = fingerprints.listing_digest(files) if len(files) <= limits.CHECKED_FILES else ""
    return replace(new, paths=origins, exclude=list(exclude), listing=listing)


def _stem(path: Path) -> str:
    return uncompressed(path).stem


def _storable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="backslashreplace").decode()


def _at_least_one(locations: Sequence[str]) -> Sequence[str]:
    if not locations:
        raise InvalidRequestError("Give at least one file.", parameter="paths")
    return locations
