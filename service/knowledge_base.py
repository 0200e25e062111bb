"""The Python interface: one graph, in Neo4j or behind a suchlike service."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Protocol, Self

from suchlike.core.errors import InvalidRequestError, SuchlikeError
from suchlike.core.progress import SILENT, Progress
from suchlike.cypher.gateway import Gateway, Rows
from suchlike.cypher.procedures import PROCEDURES
from suchlike.database import Database
from suchlike.graph.announcements import announce_change
from suchlike.graph.snapshot import Snapshot
from suchlike.methods import QUESTIONS as QUESTIONS
from suchlike.methods import WRITES as WRITES
from suchlike.methods import Editor, method_for
from suchlike.questions import catalogue, gazetteer, links, names, related, saved_lists, sets, why
from suchlike.questions.all_lists import ListsRequest, all_related
from suchlike.questions.aspects import By, Ignore
from suchlike.questions.parameters import checked_label
from suchlike.questions.question import Question, Result
from suchlike.results import (
    AllRelated,
    Checked,
    Difference,
    Loaded,
    Reindexed,
    SavedLists,
    Suggestions,
    WrittenLists,
)
from suchlike.results.sets import LIKELY

if TYPE_CHECKING:
    from suchlike.fill import Filled
    from suchlike.loaders.loading import Loader
    from suchlike.patching.patch import Patch
    from suchlike.store.publishing import Summary

Location = str | Path


class Backend(Protocol):
    def answer(self, graph: str, question: Question[Result], arguments: dict[str, Any]) -> Result:
        """Answer a question whose arguments have been checked."""

    def close(self) -> None: ...


class KnowledgeBase:
    """One graph. `suchlike.connect` makes it, and threads may share it."""

    def __init__(self, backend: Backend, graph: str, progress: Progress = SILENT) -> None:
        self.graph = checked_label(graph, "graph")
        self._backend = backend
        self._progress = progress

    suggest = method_for(saved_lists.taking_a_saved_list(sets.suggest))
    concepts = method_for(sets.concepts)
    odd = method_for(sets.odd)
    expand = method_for(sets.expand)
    gazetteer = method_for(saved_lists.taking_a_saved_list(gazetteer.gazetteer))
    related = method_for(related.related)
    why = method_for(why.why)
    links = method_for(links.links)
    search = method_for(names.search)
    entity = method_for(names.entity)
    sources = method_for(catalogue.sources)
    graphs = method_for(catalogue.graphs)
    lists = method_for(saved_lists.lists)
    save_list = method_for(saved_lists.lists_save, writes=True)
    apply_list = method_for(saved_lists.lists_apply, writes=True)
    rename_list = method_for(saved_lists.lists_rename, writes=True)
    delete_list = method_for(saved_lists.lists_delete, writes=True)

    @property
    def edit(self) -> Editor:
        """Corrections: `add`, `remove`, `hide`, `merge`, `list` and `undo`."""
        return Editor(self)

    def ask(self, question: Question[Result], arguments: dict[str, Any]) -> Result:
        return self._backend.answer(self.graph, question, question.parse(arguments))

    def using(self, graph: str) -> "KnowledgeBase":
        """Another graph over the same connection."""
        return KnowledgeBase(self._backend, graph, self._progress)

    def related_all(
        self,
        *,
        limit: int = 10,
        unlinked: bool = False,
        source: str | None = None,
        type: str | None = None,
        by: By = (),
        ignore: Ignore = (),
    ) -> AllRelated:
        """Every page's most related pages or, in a graph with no corpus, every entity's.

        With `type`, only entities of that type are listed, and only among each other.
        """
        request = _lists_request(
            source, limit=limit, unlinked=unlinked, type=type, by=by, ignore=ignore
        )
        return self.database.read(
            self.graph, lambda graph: all_related(graph, request, self._progress)
        )

    def write_related(
        self,
        relationship: str,
        *,
        limit: int = 10,
        type: str | None = None,
        source: str | None = None,
        by: By = (),
        ignore: Ignore = (),
        auth: tuple[str, str] | None = None,
    ) -> WrittenLists:
        """Write each node's list, as relationships, into the Neo4j database that it came from."""
        from suchlike.questions.written_lists import WriteRequest, write_related

        lists = _lists_request(source, limit=limit, unlinked=False, type=type, by=by, ignore=ignore)
        request = WriteRequest(checked_label(relationship, "relationship"), lists, auth)
        return self.database.read(
            self.graph, lambda graph: write_related(graph, self.gateway, request, self._progress)
        )

    def links_diff(self, page: str | None = None, *, limit: int = 50) -> "Patch":
        """A patch that adds the links which `links` lists. The files themselves are only read."""
        from suchlike.patching.patch import patch_for

        checked = QUESTIONS["links"].parse({"page": page, "limit": limit})
        return self.database.read(self.graph, lambda graph: patch_for(graph, **checked))

    def fill(
        self,
        file: Location,
        output: Location | None = None,
        *,
        rows: int = 10,
        header: bool | None = None,
        concept: str | None = None,
        confidence: float = LIKELY,
        model: str = "default",
        encoding: str = "utf-8",
    ) -> "Filled":
        """Continue the columns of a CSV file or a workbook, into a new file."""
        from suchlike.fill import Sense, Wishes, fill_file

        def suggest(examples: list[str], limit: int, concept: str | None = None) -> Suggestions:
            return self.suggest(examples, limit=limit, model=model, concept=concept)

        sense = Sense(concept, partial(suggest, concept=concept)) if concept else None
        wishes = Wishes(rows, header, confidence, sense)
        return fill_file(Path(file), Path(output) if output else None, suggest, wishes, encoding)

    def load_isa(
        self,
        data: Any,
        *,
        columns: Sequence[str] | None = None,
        sheet: str | None = None,
        header_row: int | None = None,
        decimal: str | None = None,
        meaning: bool | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
    ) -> Loaded:
        """Load isA edges from a path, a URL, a DataFrame or rows of (entity, concept[, count])."""
        hints = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
        return self._load(
            source, encoding, lambda it: it.edges("isa", data, columns, **hints), meaning
        )

    def load_related(
        self,
        data: Any,
        *,
        columns: Sequence[str] | None = None,
        sheet: str | None = None,
        header_row: int | None = None,
        decimal: str | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
    ) -> Loaded:
        """Load pairs from a path, a URL, a DataFrame or rows of (source, target, weight)."""
        hints = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
        return self._load(source, encoding, lambda it: it.edges("related", data, columns, **hints))

    def load_table(
        self,
        data: Any,
        name: str,
        *,
        id: str | None = None,
        split: str | Sequence[str] | None = None,
        text: str | Sequence[str] | None = None,
        ignore: str | Sequence[str] | None = None,
        sheet: str | None = None,
        header_row: int | None = None,
        decimal: str | None = None,
        vector: str | None = None,
        meaning: bool | None = None,
        scheduler: str | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
    ) -> Loaded:
        """Load each row as an entity, called by the column `name`. Other cells are attributes."""
        roles = {
            "name": name,
            "id": id,
            "split": split,
            "text": text,
            "ignore": ignore,
            "vector": vector,
        }
        hints = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
        return self._load(
            source, encoding, lambda loader: loader.table(data, roles, **hints), meaning, scheduler
        )

    def load_tables(
        self,
        *paths: Location,
        ref: str | Sequence[str] | None = None,
        name: str | Sequence[str] | None = None,
        split: str | Sequence[str] | None = None,
        text: str | Sequence[str] | None = None,
        ignore: str | Sequence[str] | None = None,
        decimal: str | None = None,
        meaning: bool | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
    ) -> Loaded:
        """Load files, a folder, a workbook, or a SQLite or DuckDB database as joined tables.

        Columns are named as "TABLE.COLUMN", and a `ref` is "TABLE.COLUMN=TABLE.COLUMN".
        """
        chosen = {"ref": ref, "name": name, "split": split, "text": text, "ignore": ignore}
        locations = list(map(str, paths))
        return self._load(
            source, encoding, lambda it: it.tables(locations, decimal, **chosen), meaning
        )

    def load_facts(
        self,
        data: Any,
        subject: str,
        object: str,
        *,
        count: str | None = None,
        sheet: str | None = None,
        header_row: int | None = None,
        decimal: str | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
    ) -> Loaded:
        """Load a table whose rows each join two things, from the columns `subject` and `object`."""
        hints = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
        return self._load(
            source, encoding, lambda it: it.facts(data, subject, object, count, **hints)
        )

    def load_corpus(
        self,
        *paths: Any,
        text: str | None = None,
        title: str | None = None,
        sheet: str | None = None,
        header_row: int | None = None,
        exclude: str | Sequence[str] = (),
        namespaces: str | Sequence[str] = (),
        terms: bool = True,
        vocabulary: Location | Sequence[str] | None = None,
        meaning: bool | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
        scheduler: str | None = None,
    ) -> Loaded:
        """Load pages from paths or URLs, or from one DataFrame or iterable of strings.

        `text` and `title` name columns, `exclude` has globs, and `namespaces` are a wiki's.
        With `terms=False`, the names and phrases in the text do not become entities.
        `vocabulary` declares more of them: a file with one on each line, or a list.
        """
        chosen = {
            "text": text,
            "title": title,
            "sheet": sheet,
            "header_row": header_row,
            "exclude": _as_list(exclude),
            "namespaces": _as_list(namespaces),
        }
        return self._load(
            source,
            encoding,
            lambda it: it.corpus(paths, terms, vocabulary, **chosen),
            meaning,
            scheduler,
        )

    def watch_corpus(
        self, *paths: Location, stop: Event | None = None, **options: Any
    ) -> Iterator[Loaded | SuchlikeError]:
        """Load a corpus as `load_corpus` does, and again whenever its files change, until `stop`.

        Yields each load's summary, or the error that kept a later load from going live.
        """
        from suchlike.watching import watch_corpus

        load = partial(self.load_corpus, *paths, **options)
        places = [Path(path).expanduser() for path in paths]
        return watch_corpus(load, places, _as_list(options.get("exclude", ())), stop)

    def load_rdf(
        self,
        *paths: Location,
        meaning: bool | None = None,
        source: str | None = None,
        encoding: str = "utf-8",
    ) -> Loaded:
        """Load types, their hierarchy and relations from N-Triples, Turtle or RDF/XML."""
        return self._load(
            source, encoding, lambda loader: loader.rdf(list(map(str, paths))), meaning
        )

    def load_neo4j(
        self,
        uri: str | None = None,
        *,
        label: str | Sequence[str] | None = None,
        query: str | None = None,
        id: str | Sequence[str] | None = None,
        auth: tuple[str, str] | None = None,
        vector: str | None = None,
        meaning: bool | None = None,
        source: str | None = None,
    ) -> Loaded:
        """Load your own nodes, from this database or the one at `uri`, without changing them."""
        labels, ids = _as_list(label), _as_list(id)
        return self._load(
            source,
            "utf-8",
            lambda it: it.neo4j(
                uri, auth, labels, query, id_properties=ids, vector_property=vector
            ),
            meaning,
        )

    def load_starter(
        self,
        name: str,
        path: Location | None = None,
        *,
        meaning: bool | None = None,
        source: str | None = None,
    ) -> Loaded:
        """Download and load "wordnet" or "hearst". With a path, read that copy instead."""
        location = None if path is None else str(path)
        return self._load(source, "utf-8", lambda loader: loader.starter(name, location), meaning)

    def load_lists(self, file: Location) -> SavedLists:
        """Load the saved lists that `export` wrote, after its sources."""
        load = Question(saved_lists.load_lists, writes=True)
        return self.database.answer(self.graph, load, {"file": Path(file)})

    def drop(self, source: str) -> list[str]:
        """Remove a source, and with its last one the graph. Returns notes, if any are due."""
        with self._loader(None, "utf-8") as loader:
            return loader.drop(checked_label(source, "source"))

    def export(self, folder: Location) -> list[Path]:
        """Write each source into a new or empty folder, as files that load back the same."""
        from suchlike.loaders.export.graph import export_graph

        def write(graph: Snapshot) -> list[Path]:
            return export_graph(self.graph, graph, Path(folder), self._progress)

        return self.database.read(self.graph, write)

    def check(self) -> Checked:
        """Compare the index with the real nodes and relationships."""
        from suchlike.store.checking import check_index

        found = self.database.read(self.graph, lambda it: check_index(it.name, it, self._progress))
        return Checked([Difference(*finding) for finding in found], self.graph, agrees=not found)

    def reindex(self) -> Reindexed:
        """Rebuild the index from the real nodes and relationships."""
        from suchlike.store.reindexing import reindex

        self.database.read(self.graph, lambda graph: graph.live)  # an unknown graph is an error
        try:
            return Reindexed(self.graph, *reindex(self.gateway, self.graph, self._progress))
        finally:
            announce_change()

    def call(self, procedure: str, **parameters: Any) -> Rows:
        """Run the query of a `custom.suchlike` procedure, whether or not it is installed."""
        if procedure not in PROCEDURES:
            raise InvalidRequestError(
                f"The procedures are: {', '.join(PROCEDURES)}.", parameter="procedure"
            )
        parameters = PROCEDURES[procedure].defaults | parameters
        return self.database.read(
            self.graph, lambda graph: graph.traverse(f"browser/{procedure}", **parameters)
        )

    @property
    def database(self) -> Database:
        if not isinstance(self._backend, Database):
            raise InvalidRequestError(
                "A suchlike service only answers questions. For this, connect to Neo4j itself.",
                parameter="target",
            )
        return self._backend

    @property
    def gateway(self) -> Gateway:
        return self.database.gateway

    def close(self) -> None:
        self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<suchlike graph {self.graph!r}>"

    def _load(
        self,
        source: str | None,
        encoding: str,
        run: "Callable[[Loader], Summary]",
        meaning: bool | None = None,
        scheduler: str | None = None,
    ) -> Loaded:
        start = time.monotonic()
        with self._loader(source, encoding, meaning, scheduler) as loader:
            summary = run(loader)
        return Loaded(graph=self.graph, seconds=time.monotonic() - start, **summary._asdict())

    @contextmanager
    def _loader(
        self,
        source: str | None,
        encoding: str,
        meaning: bool | None = None,
        scheduler: str | None = None,
    ) -> "Iterator[Loader]":
        from suchlike.loaders.loading import Loader

        name = None if source is None else checked_label(source, "source")
        try:
            yield Loader(
                self.gateway, self.graph, self._progress, name, encoding, meaning, scheduler
            )
        finally:
            announce_change()


def _as_list(given: str | Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _lists_request(source: str | None, **options: Any) -> ListsRequest:
    """Check `options` as `related` would."""
    checked = QUESTIONS["related"].parse({"entities": "any", **options})
    return ListsRequest(source, **{name: checked[name] for name in options})
