"""What each `load` command reads, and how. Readers are imported only when they are needed."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from suchlike.core.errors import InvalidRequestError
from suchlike.core.names import is_url
from suchlike.core.workspace import temporary_workspace
from suchlike.loaders.pipeline import Fill, Pipeline, stem_of
from suchlike.store.publishing import Summary, withdraw
from suchlike.store.staged import StagedSource


class Loader(Pipeline):
    """A method for each `load` command."""

    def edges(self, kind: str, data: Any, columns: Sequence[str] | None, **hints: Any) -> Summary:
        """Load "isa" or "related" edges."""
        from suchlike.loaders.readers.edges import stage_isa, stage_related

        stage = {"isa": stage_isa, "related": stage_related}[kind]
        return self._load_table(kind, data, columns, hints, stage)

    def table(self, data: Any, roles: dict[str, Any], **hints: Any) -> Summary:
        """Load a row for each entity. `roles` is as in `Roles.of`."""
        from suchlike.loaders.readers.entity_table.rows import Roles
        from suchlike.loaders.table import stage_table

        stage = partial(stage_table, roles=Roles.of(**roles), meaning=self.meaning)
        return self._load_table("table", data, None, hints, stage)

    def tables(self, locations: Sequence[str], decimal: str | None, **chosen: Any) -> Summary:
        """Load several tables as one source. `chosen` is as in `TableOptions.of`."""
        from suchlike.loaders.joined_tables import stage_tables
        from suchlike.loaders.readers.joined_tables.options import TableOptions

        options = TableOptions.of(**chosen)

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            common = Path(os.path.commonpath([path.resolve() for path in paths]))
            return stem_of(common) or "tables", lambda work: stage_tables(
                list(paths),
                options,
                work,
                self.progress,
                self.encoding,
                decimal,
                meaning=self.meaning,
            )

        return self.load("tables", _at_least_one(locations), read)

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
                name, table = (
                    stem_of(path),
                    file_table(path, columns, self.encoding, Hints(**hints)),
                )
            else:
                name, table = kind, rows_table(data, columns, Hints(**hints))
            return name, lambda work: stage(table, work=work, progress=self.progress)

        locations = [str(data)] if isinstance(data, str | PathLike) else []
        return self.load(kind, locations, read, sheet=hints.get("sheet"))

    def corpus(self, given: Sequence[Any], terms: bool, vocabulary: Any, **chosen: Any) -> Summary:
        """Load files and folders, or one DataFrame or iterable. `chosen` is as in `Choices`."""
        from suchlike.loaders.features.corpus.build import stage_corpus
        from suchlike.loaders.readers.corpus import open_corpus, open_data
        from suchlike.loaders.readers.documents.choices import Choices
        from suchlike.loaders.readers.vocabulary import read_vocabulary

        choices = Choices(**chosen, source=self.source)
        is_data = any(not isinstance(item, str | PathLike) for item in given)
        if is_data and len(given) > 1:
            raise InvalidRequestError("Give paths, or one collection of texts.", parameter="paths")
        if vocabulary is not None and not terms:
            raise InvalidRequestError(
                "--vocabulary declares terms, so it cannot be given with --no-terms.",
                parameter="vocabulary",
            )
        declared = [] if vocabulary is None else read_vocabulary(vocabulary, self.encoding)

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            if is_data:
                corpus = open_data(given[0], choices)
            else:
                corpus = open_corpus(list(paths), self.encoding, choices)
            return corpus.name, lambda work: stage_corpus(
                corpus,
                work,
                self.progress,
                self.scheduler,
                terms,
                vocabulary=declared,
                meaning=self.meaning,
            )

        locations = [] if is_data else _at_least_one(list(map(str, given)))
        return self.load("corpus", locations, read, sheet=choices.sheet, exclude=choices.exclude)

    def rdf(self, locations: Sequence[str]) -> Summary:
        from suchlike.loaders.rdf import stage_rdf

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            urls = {path: origin for path, origin in paths.items() if is_url(origin)}
            stage = partial(stage_rdf, list(paths), progress=self.progress, encoding=self.encoding)
            return min(map(stem_of, paths)), lambda work: stage(work, urls=urls)

        return self.load("rdf", _at_least_one(locations), read)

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
                meaning=self.meaning,
                **properties,
            )
            return self.load("neo4j", [], lambda _: ("neo4j", stage), f"{selection} of {address}")

    def starter(self, name: str, location: str | None) -> Summary:
        """Load a public taxonomy, from the cache unless its location is given."""
        from suchlike.loaders.readers.starters import starter_named

        starter = starter_named(name)

        def read(paths: dict[Path, str]) -> tuple[str, Fill]:
            (path,) = paths
            return name, lambda work: starter.stage(path, work, self.progress)

        locations = [location or str(starter.fetch(self.progress))]
        return self.load("isa", locations, read, takes_archives=True)

    def drop(self, source: str) -> list[str]:
        with temporary_workspace() as work:
            withdraw(self.gateway, self.graph, source, work, self.progress)
            return work.report.lines()


def _at_least_one(locations: Sequence[str]) -> Sequence[str]:
    if not locations:
        raise InvalidRequestError("Give at least one file.", parameter="paths")
    return locations
