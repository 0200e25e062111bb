"""Kill a load, an edit, a migration or Neo4j at seeded moments, while readers check every answer.

python -m benchmarks.faults [KILLS [INTERRUPTS]]
"""

import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

import suchlike
from benchmarks.generators import write_corpus, write_taxonomy
from benchmarks.peers import read_edges
from benchmarks.setting import Setting
from suchlike.core.progress import SILENT
from suchlike.index.version import Version, read_version
from suchlike.knowledge_base import KnowledgeBase
from suchlike.store.change import wait_for_loads
from tests.graphs import remains
from tests.recordings import answers as answers_of
from tests.recordings import restore

GRAPH = "faults"
COLUMNS = ["entity", "concept", "count"]
OLD_GRAPH = "format-1"
BASE_EDGES = 12_000
SHARE_OF_NEO4J, SHARE_OF_MIGRATIONS, SHARE_OF_EDITS = 0.2, 0.15, 0.3

DELETE_GRAPH = """
MATCH (node) WHERE node.graph = $graph OR node:SuchlikeBlock AND split(node.key, "/")[0] IN $owners
   OR EXISTS { (:SuchlikeGraph {name: $graph})-[:HAS_SOURCE*0..1]->(node) }
WITH collect(node) AS nodes UNWIND nodes AS node DETACH DELETE node
"""

# The command line, which says when its imports are done, so that the moments fall in the load.
COMMAND = """
import suchlike.loaders.loading, suchlike.loaders.readers.edges
import suchlike.loaders.features.corpus.build
import suchlike.store.migration, suchlike.cli.main
from suchlike.__main__ import main
print(flush=True)
main()
"""


class State(NamedTuple):
    source: str  # a key of `Trial.loads`
    edited: bool


class Trial:
    """A source is absent, one of two taxonomies or a corpus, and an edit comes and goes.

    The smaller taxonomy goes into the overlay, and the larger one brings a compaction.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting, self.kb, folder = setting, setting.connect(GRAPH), setting.folder
        base = write_taxonomy(folder / "base.tsv", BASE_EDGES)
        self.loads: dict[str, list] = {"absent": ["drop", "changing"]}
        for name, edges in ("small", BASE_EDGES // 20), ("large", BASE_EDGES // 3):
            file = write_taxonomy(folder / f"{name}.tsv", edges, seed=1)
            self.loads[name] = ["load", "isa", file, "--columns", ",".join(COLUMNS)]
        corpus = write_corpus(folder / "corpus.jsonl", 30)
        self.loads["corpus"] = ["load", "corpus", corpus, "--no-terms"]
        self.kb.load_isa(base, columns=COLUMNS)
        common = Counter(entity for entity, *_ in read_edges(str(base))).most_common(4)
        *examples, self.merged = [name for name, _ in common]
        self.into = examples[0]
        self.kb.edit.remove(examples[1], self.kb.entity(examples[1]).concepts[0].name)
        # These have one right answer, whether or not the overlay has been compacted.
        self.questions: list[Callable[[KnowledgeBase], object]] = [
            lambda kb: [it.name for it in kb.suggest(examples, limit=30, model="prm+pp+no")],
            lambda kb: kb.entity(examples[0], limit=50).concepts,
            lambda kb: [path.names for path in kb.why(*examples[:2], paths=2).paths],
            lambda kb: kb.entity(self.merged, limit=50).concepts,
            lambda kb: [(it.name, it.counts) for it in kb.sources()],
        ]
        self.answers, self.seconds = {}, {}
        self.state = State("absent", False)
        for source in reversed(self.loads):
            for edited in self.state.edited, not self.state.edited:
                new = State(source, edited)
                self.seconds[self.job(new)] = self.run(self.command(new))
                self.state, self.answers[new] = new, self.ask_anew()
        self.allowed = {self.state}
        self.counts: Counter[str] = Counter()

    def job(self, new: State) -> str:
        return new.source if new.source != self.state.source else "edit"

    def command(self, new: State) -> list:
        if new.source != self.state.source:
            source = [] if new.source == "absent" else ["--source", "changing"]
            return [*self.loads[new.source], *source, "--graph", GRAPH]
        if new.edited:
            return ["edit", "merge", self.merged, self.into, "--graph", GRAPH]
        return ["edit", "undo", self.kb.edit.list()[-1].id, "--graph", GRAPH]

    def start(self, command: list) -> subprocess.Popen:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen([sys.executable, "-c", COMMAND, *map(str, command)], **pipes)
        process.stdout.readline()
        return process

    def run(self, command: list) -> float:
        with self.start(command) as process:
            start = time.monotonic()
            process.stdout.readline()  # the answer is printed when the work is done
            seconds = time.monotonic() - start
            said = process.communicate()[1]
            if process.returncode:
                raise SystemExit(f"FAULT: {command} said {said}")
        return seconds

    def ask_anew(self) -> list[object]:
        with self.setting.connect(GRAPH, cache_mb=0) as kb:
            return [question(kb) for question in self.questions]

    def keep_asking(self, kb: KnowledgeBase, done: threading.Event) -> None:
        while not done.wait(0.1):
            for index, question in enumerate(self.questions):
                allowed = set(self.allowed)
                try:
                    answer = question(kb)
                except suchlike.UnavailableError:
                    self.counts["answers: unavailable"] += 1
                    continue
                except Exception as error:
                    answer = error
                right = any(answer == self.answers[it][index] for it in allowed | self.allowed)
                self.counts["answers: whole" if right else f"FAULT: wrong answer {index}"] += 1
                if not right:
                    print(allowed, repr(answer), file=sys.stderr)

    def interrupt(
        self, job: str, command: list, chance: random.Random, victim: str
    ) -> tuple[bool, str]:
        """Strike a command at some moment. Gives whether it still ran, and what it said."""
        with self.start(command) as process:
            time.sleep(seconds := chance.uniform(0, self.seconds[job]))
            running = process.poll() is None
            if not running:  # it has become quicker since it was timed
                self.seconds[job] = seconds
            if running and victim == "Neo4j":
                psutil.Process(self.setting.server.start().pid).kill()
            elif running:
                process.send_signal(signal.SIGKILL if victim == "loader" else signal.SIGINT)
            said = process.communicate(timeout=120)[1]
        self.setting.server.start()
        if "Traceback" in said:
            self.counts[f"FAULT: the command said {said[-400:]}"] += 1
        return running, said

    def strike_a_change(self, chance: random.Random, victim: str) -> None:
        old = self.state
        new = old._replace(source=chance.choice([it for it in self.loads if it != old.source]))
        if chance.random() < SHARE_OF_EDITS:
            new = old._replace(edited=not old.edited)
        self.allowed, job, base = {old, new}, self.job(new), self.version().base
        running, said = self.interrupt(job, self.command(new), chance, victim)

        answers = self.ask_anew()
        now = [state for state in (old, new) if answers == self.answers[state]]
        if len(now) != 1:
            raise SystemExit(f"FAULT: from {old} to {new}, the graph is neither")
        if "Nothing was loaded" in said and now == [new]:
            self.counts[f"FAULT: the loader said {said[-400:]}"] += 1
        if job != "edit":
            compacts = self.version().base != base or "large" in (old.source, new.source)
            job = "compaction" if compacts else "load or drop"
        self.check_after_sweep(self.kb)
        self.state, self.allowed = now[0], set(now)
        if running:
            self.note(victim, job, went_live=now == [new])

    def strike_a_migration(self, chance: random.Random, victim: str) -> None:
        recorded, command = restore(self.cypher, OLD_GRAPH), ["sources", "--graph", OLD_GRAPH]
        if "migration" not in self.seconds:
            self.seconds["migration"] = self.run(command)
        elif self.interrupt("migration", command, chance, victim)[0]:
            stored = "MATCH (graph:SuchlikeGraph {name: $graph}) RETURN graph.format"
            self.note(victim, "migration", went_live=self.cypher(stored, graph=OLD_GRAPH)[0][0] > 1)
        with self.setting.connect(OLD_GRAPH) as kb:
            if answers_of(kb) != recorded:
                self.counts["FAULT: a migrated graph gave other answers"] += 1
            self.check_after_sweep(kb)
            owners = kb.database.read(OLD_GRAPH, lambda graph: graph.live.owners)
        self.cypher(DELETE_GRAPH, graph=OLD_GRAPH, owners=list(map(str, owners)))

    def check_after_sweep(self, kb: KnowledgeBase) -> None:
        wait_for_loads(kb.gateway, kb.graph, SILENT, patience=60)
        if left := remains(self.cypher, kb.graph):
            self.counts[f"FAULT: remains {left}"] += 1
        if not (checked := kb.check()).agrees:
            self.counts[f"FAULT: {checked}"] += 1

    def note(self, victim: str, job: str, went_live: bool) -> None:
        self.counts[victim] += 1
        self.counts[f"{job}: {'new' if went_live else 'old'} version live"] += 1

    def version(self) -> Version:
        return read_version(self.kb.gateway, GRAPH)

    def cypher(self, query: str, **parameters: object) -> list:
        return self.setting.driver.execute_query(query, parameters).records


def main(kills: int = 100, interrupts: int = 10) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    chance, done = random.Random(0), threading.Event()
    of_neo4j = round(SHARE_OF_NEO4J * kills)
    victims = {"loader": kills - of_neo4j, "Neo4j": of_neo4j, "Ctrl-C": interrupts}
    with tempfile.TemporaryDirectory() as folder:
        setting = Setting(Path(folder))
        try:
            trial = Trial(setting)
            with setting.service() as url:
                for kb in setting.connect(GRAPH, cache_mb=0), suchlike.connect(url, graph=GRAPH):
                    threading.Thread(target=trial.keep_asking, args=[kb, done], daemon=True).start()
                for victim, wanted in victims.items():
                    while trial.counts[victim] < wanted:
                        migrates = chance.random() < SHARE_OF_MIGRATIONS
                        strike = trial.strike_a_migration if migrates else trial.strike_a_change
                        strike(chance, victim)
                    print(dict(sorted(trial.counts.items())), flush=True)
                done.set()
                suchlike.connect(url, graph=GRAPH).sources()  # the service has recovered by itself
        finally:
            with suppress(suchlike.SuchlikeError):
                setting.server.stop()
    sys.exit(any(name.startswith("FAULT") for name in trial.counts))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
