"""`suggest` beside its peers: with nothing cached, in a long-running process, and as a command."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy import sparse

from benchmarks.measuring import ROUNDS, SUCHLIKE, Cost, Row, command, interleaved, race, require
from benchmarks.peers import read_edges
from benchmarks.setting import Setting
from suchlike.core.names import name_key
from suchlike.graph.snapshot import Snapshot

RANKING = (Path(__file__).parent / "default_ranking.cypher").read_text(encoding="utf-8")
WARMING_PASSES = 4  # over the queries, for each side, until the JVM has compiled both
WARM_ROUNDS = 5


def cold(setting: Setting) -> Iterator[Row]:
    """Every question fetches the graph's version, its names and its lists anew."""
    with setting.connect(setting.taxonomy, cache_mb=0) as kb, setting.driver.session() as session:
        kb.database.read(kb.graph, lambda graph: _put_profiles_on_nodes(setting, graph))

        def ours(examples: list[str]) -> list[tuple[str, float]]:
            return [(it.name, it.score) for it in kb.suggest(examples)]

        def peer(examples: list[str]) -> list[list]:
            keys = list(map(name_key, examples))
            return session.run(RANKING, graph=kb.graph, keys=keys, limit=10).values()

        queries = setting.examples
        for query in queries:
            own, theirs = ([score for _, score in side(query)] for side in (ours, peer))
            # A short list of ours goes on with a tail, which the peer is spared.
            equal = 0 < len(theirs) <= len(own) and np.allclose(own[: len(theirs)], theirs, 1e-3)
            require(equal, f"the scores for {query} are {own} and {theirs}")
        interleaved([ours, peer], queries * WARMING_PASSES)
        own, theirs = zip(*(_mean_costs([ours, peer], queries) for _ in range(ROUNDS)), strict=True)
    yield race("suggest, nothing cached", own, "the same ranking in Cypher", theirs)


def _mean_costs(sides: list[Callable], queries: list[list[str]]) -> list[Cost]:
    return [Cost(fmean(taken)) for taken in interleaved(sides, queries)]


def _put_profiles_on_nodes(setting: Setting, graph: Snapshot) -> None:
    """The peer gets every total precomputed, as properties."""
    everything = np.arange(int(graph.live.totals["entities"]))
    about = graph.describe(everything.tolist())
    for lists in graph.concepts(everything), graph.members(everything):
        records = lists.records[np.unique(lists.records["id"], return_index=True)[1]]
        fields = records.dtype.names[2:]
        rows = [
            (about[row[0]].key, dict(zip(fields, row[2:], strict=True))) for row in records.tolist()
        ]
        for start in range(0, len(rows), 20_000):
            setting.driver.execute_query(
                """UNWIND $rows AS row
                   MATCH (entity:SuchlikeEntity {key: row[0], graph: $graph})
                   SET entity += row[1]""",
                rows=rows[start : start + 20_000],
                graph=graph.name,
            )


class BayesianSets:
    """Ghahramani and Heller (2005) on the 0/1 matrix, with all that is constant precomputed."""

    def __init__(self, path: Path) -> None:
        pairs = [(name_key(e), name_key(c)) for e, c, _ in read_edges(str(path))]
        entities, concepts = zip(*(pair for pair in pairs if pair[0] != pair[1]), strict=True)
        names, rows = np.unique(np.array(entities, object), return_inverse=True)
        columns = np.unique(np.array(concepts, object), return_inverse=True)[1]
        self.names, self.rows = names, {name: row for row, name in enumerate(names)}
        self.matrix = sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, columns))).sign()
        mean = np.asarray(self.matrix.mean(axis=0)).ravel()
        self.alpha, self.beta = 2 * mean, 2 * (1 - mean)
        self.prior = np.log(self.beta / self.alpha)

    def suggest(self, examples: list[str]) -> list[str]:
        rows, (starts, columns) = (
            [self.rows[name_key(it)] for it in examples],
            (self.matrix.indptr, self.matrix.indices),
        )
        sums = np.zeros_like(self.alpha)
        for row in rows:
            sums[columns[starts[row] : starts[row + 1]]] += 1
        scores = self.matrix @ (
            self.prior + np.log((self.alpha + sums) / (self.beta + len(rows) - sums))
        )
        scores[rows] = -np.inf
        best = np.argpartition(scores, -10)[-10:]
        return self.names[best[np.argsort(-scores[best])]].tolist()


def warm(setting: Setting) -> Iterator[Row]:
    """Each timed query is asked once, of a connection that has only answered others.

    The two models differ, so their answers are not compared.
    """
    peer = BayesianSets(setting.hearst)

    def one_round() -> list[Cost]:
        with setting.connect(setting.taxonomy) as kb:
            for name in peer.names[:20]:
                kb.suggest(name)
                peer.suggest([name])
            time.sleep(5)  # while the cache fills
            return _mean_costs([kb.suggest, peer.suggest], setting.examples)

    own, theirs = zip(*(one_round() for _ in range(WARM_ROUNDS)), strict=True)
    yield race("suggest, long-running", own, "Bayesian Sets in SciPy", theirs, "(another model)")


def command_line(setting: Setting) -> Iterator[Row]:
    # Without NEO4J_URI, so that finding the managed server counts.
    question = ["env", "-u", "NEO4J_URI", *SUCHLIKE, "suggest", "--graph", setting.taxonomy]
    costs = [
        (command(*question, *examples), command(sys.executable, "-c", "import neo4j, numpy"))
        for examples in setting.examples[::16]
    ]
    own, theirs = zip(*costs, strict=True)
    yield race("one command-line question", own, "import neo4j, numpy", theirs)
