"""Running contests, and keeping what they found."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

import suchlike
from benchmarks.scoreboard import confidence, graphs
from benchmarks.scoreboard.contests import MEANS, Contest, matching
from benchmarks.scoreboard.measures import Figures, Result
from suchlike.core import tuning
from suchlike.core.progress import SILENT
from suchlike.knowledge_base import KnowledgeBase

SUCHLIKE = "suchlike"
PREFIX, TRIAL_PREFIX = "scoreboard-", "scoreboard-trial-"  # of the names of graphs


class Board:
    """The results of one run."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.results: dict[str, list[Result]] = defaultdict(list)  # by contest; suchlike's first
        self.outcomes: dict[str, list[confidence.Outcome]] = defaultdict(list)  # by kind of data
        self.losses: dict[str, dict[str, Figures]] = defaultdict(dict)  # by step, then contest
        # The names of the classes of tuned numbers that each contest, and each load, has read.
        self._read_by_contest: dict[str, set[str]] = {}
        self._read_by_load: dict[str, set[str]] = defaultdict(set)

    @contextmanager
    def opened(
        self, graph: str, reload: bool = False, prefix: str = PREFIX
    ) -> Iterator[KnowledgeBase]:
        """Connect anew, so that nothing is left that was computed with other tuned numbers."""
        with suchlike.connect(progress=SILENT) as connection:
            tuning.take_used()
            kb = connection.using(prefix + graph)
            graphs.load(kb, graph, self.data, reload)
            self._read_by_load[graph] |= tuning.take_used()
            yield kb

    def run(self, contest: Contest, reload: bool) -> Result:
        with self.opened(contest.graph, reload) as kb:
            result = Result(SUCHLIKE, self._figures(contest, kb))
            self._read_by_contest[contest.name] = tuning.take_used()
        self.results[contest.name].append(result)
        return result

    def run_peers(self, contest: Contest, cache: Path | None) -> Iterator[Result]:
        from benchmarks.scoreboard.peers import peer_results  # which imports gensim and the like

        with self.opened(contest.graph) as kb:
            for result in peer_results(contest, self.data, kb, cache):
                self.results[contest.name].append(result)
                yield result

    def check_confidence(self, contest: Contest) -> None:
        for kind in confidence.KINDS:
            if contest in matching(kind):
                with self.opened(contest.graph) as kb:
                    product, cases = contest.product(kb), contest.cases(self.data)
                    self.outcomes[kind] += confidence.held_out_outcomes(product, cases)

    def turn_off_steps(self, graph: str, contests: list[Contest], pattern: str) -> None:
        """Run one graph's contests without each step that they or its load have read."""
        for step, off in tuning.steps().items():
            group = step.rpartition(".")[0]
            at_load = group in self._read_by_load[graph]
            affected = [it for it in contests if at_load or group in self._read_by_contest[it.name]]
            if affected and fnmatch(step, pattern):
                # What a load stores without the step goes into a graph that no run reuses.
                prefix = TRIAL_PREFIX if at_load else PREFIX
                with tuning.overridden({step: off}), self.opened(graph, at_load, prefix) as kb:
                    for contest in affected:
                        with_it = self.results[contest.name][0].figures
                        loss = np.subtract(with_it, self._figures(contest, kb))
                        self.losses[step][contest.name] = Figures(*loss)

    def add_means(self) -> list[str]:
        """Add the mean of each group of which every contest has run, and return those groups."""
        whole = [it for it in MEANS if all(each.name in self.results for each in matching(it))]
        for group in whole:
            names = [contest.name for contest in matching(group)]
            self.results[group] = [
                Result(results[0].contestant, _mean([it.figures for it in results]))
                for results in zip(*(self.results[name] for name in names), strict=True)
            ]
            for losses in self.losses.values():
                if losses.keys() & names:
                    losses[group] = _mean([losses.pop(name, Figures(0, 0, 0)) for name in names])
        return whole

    def _figures(self, contest: Contest, kb: KnowledgeBase) -> Figures:
        return contest.measure.figures(contest.product(kb), contest.cases(self.data))


def _mean(figures: list[Figures]) -> Figures:
    return Figures(*np.mean(figures, axis=0))
