"""Clocks, peak memory, and the rows that every benchmark reports."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from subprocess import PIPE, STDOUT
from typing import Any, NamedTuple

import psutil

SUCHLIKE = [str(Path(sys.executable).with_name("suchlike"))]
PEERS = [sys.executable, "-m", "benchmarks.peers"]
ROUNDS = 3
HEADING = "| Job | suchlike | Peer | Its time | Ratio | Spread | Remark |\n" + "|---" * 7 + "|"


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None  # the peak of a command and its children together, less Neo4j


@dataclass
class Row:
    job: str
    ours: Cost
    peer_name: str = ""
    peer: Cost | None = None
    remark: str = ""
    ratios: Sequence[float] = ()  # of each round, where there were several
    same_job: bool = True  # if not, the peer is only a yardstick, and the chart leaves it out

    @property
    def ratio(self) -> float | None:
        return self.peer.seconds / self.ours.seconds if self.peer else None

    def __str__(self) -> str:
        """A row of a Markdown table with the titles HEADING."""
        peer = [self.peer_name, _shown(self.peer), f"{self.ratio:.2f}"] if self.peer else [""] * 3
        spread = f"{min(self.ratios):.2f}–{max(self.ratios):.2f}" if len(self.ratios) > 1 else ""
        remarks = filter(None, ["" if self.same_job else "not the same job", self.remark])
        return f"| {' | '.join([self.job, _shown(self.ours), *peer, spread, '; '.join(remarks)])} |"


class NoResultError(Exception):
    """A job cannot run, or its result would mean nothing."""


def race(
    job: str,
    ours: Sequence[Cost],
    peer_name: str,
    theirs: Sequence[Cost],
    remark: str = "",
    same_job: bool = True,
) -> Row:
    """The median of each side's rounds, and the spread of the rounds' ratios."""
    ratios = [peer.seconds / own.seconds for own, peer in zip(ours, theirs, strict=True)]
    return Row(job, _typical(ours), peer_name, _typical(theirs), remark, ratios, same_job)


def _typical(costs: Sequence[Cost]) -> Cost:
    return Cost(median(it.seconds for it in costs), max(it.megabytes or 0 for it in costs))


def require(agree: bool, finding: str) -> None:
    """A race means nothing unless both sides did the same job."""
    if not agree:
        raise NoResultError(f"the results differ: {finding}")


def _shown(cost: Cost) -> str:
    time = f"{cost.seconds:.2f} s" if cost.seconds >= 1 else f"{1000 * cost.seconds:.2f} ms"
    return time + (f", {cost.megabytes:,.0f} MB" if cost.megabytes else "")


def _watched(job: Callable[[], Any], root: int) -> tuple[Cost, Any]:
    """Run a job, while sampling the memory of a process and its children other than Neo4j."""
    peak, finished = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.25):
            with suppress(psutil.Error):
                parent = psutil.Process(root)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(it.memory_info().rss for it in family if it.name() != "java"))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    outcome = job()
    seconds = time.perf_counter() - start
    finished.set()
    return Cost(seconds, peak / 2**20), outcome


def in_process(job: Callable[[Any], Any], argument: Any) -> tuple[Cost, Any]:
    """A call's cost and outcome. Its memory is what it added to this process."""
    before = psutil.Process().memory_info().rss / 2**20
    cost, outcome = _watched(lambda: job(argument), os.getpid())
    return Cost(cost.seconds, max(cost.megabytes - before, 0)), outcome


def command(*arguments: Any) -> Cost:
    process = subprocess.Popen(list(map(str, arguments)), stdout=PIPE, stderr=STDOUT, text=True)
    cost, (output, _) = _watched(process.communicate, process.pid)
    if process.returncode:
        raise RuntimeError(f"{arguments} failed:\n{output}")
    return cost


def times(job: Callable[[Any], Any], inputs: Iterable[Any]) -> list[float]:
    taken = []
    for item in inputs:
        start = time.perf_counter()
        job(item)
        taken.append(time.perf_counter() - start)
    return taken


def interleaved(jobs: Sequence[Callable[[Any], Any]], inputs: Sequence[Any]) -> list[list[float]]:
    """Each job's times. They take turns, so that a noisy moment falls on all alike."""
    taken: list[list[float]] = [[] for _ in jobs]
    for start in range(0, len(inputs), 16):
        for own, job in zip(taken, jobs, strict=True):
            own += times(job, inputs[start : start + 16])
    return taken


def mean_costs(jobs: Sequence[Callable[[Any], Any]], inputs: Sequence[Any]) -> list[Cost]:
    return [Cost(fmean(taken)) for taken in interleaved(jobs, inputs)]


def percentile(taken: Sequence[float], part: float) -> float:
    return sorted(taken)[min(int(part * len(taken)), len(taken) - 1)]
