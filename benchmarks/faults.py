"""Kill the loader or Neo4j at seeded moments, while readers check every answer.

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

import psutil

import suchlike
from benchmarks.generators import write_corpus, write_taxonomy
from benchmarks.peers import read_edges
from benchmarks.setting import Setting
from suchlike.knowledge_base import KnowledgeBase
from tests.graphs import remains

GRAPH = "faults"
COLUMNS = ["entity", "concept", "count"]
SHARE_OF_NEO4J = 0.2

# The command line, which says when its imports are done, so that the moments fall in the load.
COMMAND = """
import suchlike.loaders.loading, suchlike.loaders.edges, suchlike.loaders.corpus.build
from suchlike.cli.main import main
print(flush=True)
main()
"""


class Trial:
    """One source of a graph moves between states: absent, two taxonomies, and a corpus."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.kb, folder = setting, setting.connect(GRAPH), setting.folder
        base = write_taxonomy(folder / "base.tsv", 1_000)
        self.commands: dict[str, list] = {"absent": ["drop", "changing"]}
        for name, edges in ("small", 6_000), ("large", 12_000):
            file = write_taxonomy(folder / f"{name}.tsv", edges)
            self.commands[name] = ["load", "isa", file, "--columns", ",".join(COLUMNS)]
        self.commands["corpus"] = ["load", "corpus", write_corpus(folder / "corpus.jsonl", 60)]
        self.kb.load_isa(base, columns=COLUMNS)
        common = Counter(entity for entity, *_ in read_edges(str(base))).most_common(3)
        examples = [name for name, _ in common]
        self.questions: list[Callable[[KnowledgeBase], object]] = [
            lambda kb: kb.suggest(examples, limit=30),
            lambda kb: kb.entity(examples[0]),
            lambda kb: kb.why(*examples[:2], paths=2),
            lambda kb: kb.search(examples[0][:2]),
        ]
        self.answers, self.seconds = {}, {}
        for state in [*reversed(self.commands)] * 2:
            with self.start(state) as process:
                start = time.monotonic()
                process.communicate()
                self.seconds[state] = time.monotonic() - start
            self.answers[state] = self.ask_anew()
        self.allowed = {"absent"}
        self.counts: Counter[str] = Counter()

    def start(self, state: str) -> subprocess.Popen:
        source = [] if state == "absent" else ["--source", "changing"]
        arguments = map(str, [*self.commands[state], *source, "--graph", GRAPH])
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen([sys.executable, "-c", COMMAND, *arguments], **pipes)
        process.stdout.readline()
        return process

    def ask_anew(self) -> list[object]:
        with self.setting.connect(GRAPH, cache_mb=0) as kb:
            return [question(kb) for question in self.questions]

    def keep_asking(self, kb: KnowledgeBase, done: threading.Event) -> None:
        while not done.wait(0.03):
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

    def strike(self, chance: random.Random, victim: str) -> None:
        (old,) = self.allowed
        new = chance.choice([state for state in self.commands if state != old])
        self.allowed = {old, new}
        with self.start(new) as process:
            time.sleep(chance.uniform(0, self.seconds[new]))
            running = process.poll() is None
            if running and victim == "Neo4j":
                psutil.Process(self.setting.server.start().pid).kill()
            elif running:
                process.send_signal(signal.SIGKILL if victim == "loader" else signal.SIGINT)
            said = process.communicate(timeout=120)[1]
        self.setting.server.start()

        answers = self.ask_anew()
        now = [state for state in (old, new) if answers == self.answers[state]]
        if len(now) != 1:
            raise SystemExit(f"FAULT: from {old} to {new}, the graph is neither")
        if "Traceback" in said or ("Nothing was loaded" in said and now == [new]):
            self.counts[f"FAULT: the loader said {said[-400:]}"] += 1
        self.kb.load_isa([("unrelated", "bystander")], source="next")
        self.kb.drop("next")
        if left := remains(self.cypher, GRAPH):
            self.counts[f"FAULT: remains {left}"] += 1
        time.sleep(0.5)  # until every reader has had to look at the version again
        self.allowed = set(now)
        if running:
            self.counts[victim] += 1
            self.counts[f"{victim}: {'new' if now == [new] else 'old'} version live"] += 1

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
                        trial.strike(chance, victim)
                    print(dict(sorted(trial.counts.items())), flush=True)
                done.set()
                suchlike.connect(url, graph=GRAPH).sources()  # the service has recovered by itself
        finally:
            with suppress(suchlike.SuchlikeError):
                setting.server.stop()
    sys.exit(any(name.startswith("FAULT") for name in trial.counts))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
