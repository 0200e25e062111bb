"""What a newcomer waits for after Neo4j starts, beside an earlier release's `suchlike` command."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import suchlike
from benchmarks.measuring import SUCHLIKE, Cost, NoResultError, Row, command, race
from benchmarks.setting import Setting
from suchlike.cypher.server.downloads import cache_folder
from suchlike.cypher.server.jars import fetch, listed_jars

ROUNDS = 3
READING_SECONDS = 10  # between one answer and the next command
SAMPLE = Path(suchlike.__file__).parent / "sample"
SUGGEST = ["suggest", "China", "India", "Brazil"]


class Newcomer:
    """One release with a home and a cache of its own. The jars are already downloaded."""

    def __init__(self, program: list[str], folder: Path) -> None:
        fetch(listed_jars())
        (folder / "cache").mkdir(parents=True)
        (folder / "cache" / "jars").symlink_to(cache_folder("jars"))
        self._home = folder / "home"
        places = [f"SUCHLIKE_HOME={self._home}", f"SUCHLIKE_CACHE={folder / 'cache'}"]
        self._program = ["env", "-u", "NEO4J_URI", *places, *program]
        self.costs: dict[str, list[Cost]] = defaultdict(list)
        self.processor_seconds: dict[str, list[float]] = defaultdict(list)

    def first_day(self) -> None:
        load = ["load", "isa", SAMPLE / "taxonomy.csv"]
        self._timed("from an empty home to a first answer", load, SUGGEST)
        command(*self._program, "load", "corpus", SAMPLE / "pages.jsonl")
        while self._processes_at_home("python"):  # the archive of classes is being made
            time.sleep(1)
        self.stop()

    def later_day(self, number: int) -> None:
        self._timed("from a stopped database to a first answer", SUGGEST)
        time.sleep(READING_SECONDS)
        self._timed("the first why after a start", ["why", "Brad Pitt", "Backstreet Boys"])
        time.sleep(READING_SECONDS)
        load = ["load", "isa", SAMPLE / "taxonomy.csv", "--graph", f"day{number}"]
        self._timed("the first load after a start", load)
        self.stop()

    def stop(self) -> None:
        command(*self._program, "db", "stop")

    def _timed(self, job: str, *commands: list) -> None:
        before = self._processor_seconds()
        seconds = sum(command(*self._program, *words).seconds for words in commands)
        self.costs[job].append(Cost(seconds))
        self.processor_seconds[job].append(self._processor_seconds() - before)

    def _processor_seconds(self) -> float:
        """Of the commands that have ended, and of Neo4j and whatever runs beside it."""
        commands = os.times().children_user + os.times().children_system
        return commands + sum(sum(it.cpu_times()[:2]) for it in self._processes_at_home(""))

    def _processes_at_home(self, name: str) -> list[psutil.Process]:
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if Path(process.cwd()) == self._home / "neo4j" and name in process.name():
                    found.append(process)
        return found


def compare(setting: Setting) -> Iterator[Row]:
    if not setting.released:
        raise NoResultError("it needs --released")
    with TemporaryDirectory() as folder:
        ours = Newcomer(SUCHLIKE, Path(folder, "ours").resolve())
        released = Newcomer([str(setting.released)], Path(folder, "released").resolve())
        try:
            for newcomer in ours, released:
                newcomer.first_day()
            for number in range(ROUNDS):
                for newcomer in ours, released:
                    newcomer.later_day(number)
        finally:
            ours.stop()
            released.stop()
    for job, costs in ours.costs.items():
        own, theirs = (median(it.processor_seconds[job]) for it in (ours, released))
        remark = f"processor time: {own:.1f} s against {theirs:.1f} s"
        yield race(job, costs, "the earlier release", released.costs[job], remark, same_job=False)
