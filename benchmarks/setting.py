"""The data, the Neo4j and the graphs that the benchmarks share."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import neo4j

import suchlike
from benchmarks.measuring import SUCHLIKE, Cost, NoResultError, command
from suchlike.core.progress import SILENT
from suchlike.cypher.connection import managed_gateway
from suchlike.cypher.server.managed import ManagedServer
from suchlike.knowledge_base import KnowledgeBase


@dataclass
class Setting:
    folder: Path
    data_folder: Path | None = None  # laid out as docs/quality.md says
    released: Path | None = None  # an earlier release's command

    @property
    def data(self) -> Path:
        if not self.data_folder:
            raise NoResultError("it needs the folder of real data")
        return self.data_folder

    @property
    def hearst(self) -> Path:
        return self.data / "hearst/hearst_counts.txt.gz"

    @property
    def queries(self) -> Path:
        return self.data / "gold/egoset-queries.jsonl"

    @property
    def wikispeedia(self) -> Path:
        return self.data / "wikispeedia/articles.jsonl.gz"

    @property
    def dumps(self) -> list[Path]:
        return sorted((self.data / "dumps").iterdir())

    @cached_property
    def server(self) -> ManagedServer:
        """Started, with the environment pointing at it."""
        server = ManagedServer(self.folder / "home")
        managed_gateway(server).close()
        access = server.start()
        os.environ.update(
            SUCHLIKE_HOME=str(server.home),
            NEO4J_URI=access.uri,
            NEO4J_USERNAME=access.username,
            NEO4J_PASSWORD=access.password,
        )
        return server

    @cached_property
    def driver(self) -> neo4j.Driver:
        access = self.server.start()
        auth = access.username, access.password
        return neo4j.GraphDatabase.driver(access.uri, auth=auth, notifications_min_severity="OFF")

    def connect(self, graph: str, cache_mb: int | None = None) -> KnowledgeBase:
        uri = self.server.start().uri
        return suchlike.connect(uri, graph=graph, cache_mb=cache_mb, progress=SILENT)

    def run(self, graph: str, *arguments: object) -> Cost:
        self.server.start()
        return command(*SUCHLIKE, *arguments, "--graph", graph)

    def load_isa(self, file: Path, graph: str) -> Cost:
        return self.run(graph, "load", "isa", file, "--columns", "entity,concept,count")

    def has(self, graph: str) -> bool:
        with self.connect(graph) as kb:
            return graph in [it.name for it in kb.graphs()]

    @cached_property
    def taxonomy(self) -> str:
        """The graph of the Hearst taxonomy."""
        if not self.has("hearst"):
            self.load_isa(self.hearst, "hearst")
        return "hearst"

    @cached_property
    def wiki(self) -> str:
        """The graph of Wikispeedia, with DBpedia's types and relations."""
        if not self.has("wiki"):
            self.run("wiki", "load", "corpus", self.wikispeedia)
            self.run("wiki", "load", "rdf", *sorted((self.data / "dbpedia").iterdir()))
        return "wiki"

    @cached_property
    def examples(self) -> list[list[str]]:
        """The distinct sets of examples in the gold queries, each once."""
        lines = self.queries.read_text(encoding="utf-8").splitlines()
        return [list(it) for it in dict.fromkeys(tuple(json.loads(n)["examples"]) for n in lines)]

    @contextmanager
    def service(self) -> Iterator[str]:
        self.server.start()
        serve = [*SUCHLIKE, "serve", "--port", "0"]
        with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as process:
            try:
                urls = (re.search(r"http://localhost:\d+", line) for line in process.stderr)
                yield next(filter(None, urls))[0].replace("localhost", "127.0.0.1")
            finally:
                process.terminate()
