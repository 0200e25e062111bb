"""`suggest` beside its peers: with nothing cached, in a long-running process, and as a command.

The models differ, so each race also reports the quality of both sides.
"""

import sys
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import ROUNDS, SUCHLIKE, Cost, Row, command, mean_costs, race, require
from benchmarks.recipes.cypher import ConceptVotes
from benchmarks.recipes.features import BayesianSets
from benchmarks.scoreboard import contests, datasets
from benchmarks.scoreboard.gold import Case
from benchmarks.scoreboard.measures import SUGGEST
from benchmarks.scoreboard.product import Product
from benchmarks.setting import Setting
from suchlike.knowledge_base import KnowledgeBase

ANSWERS = 10
WARMING_PASSES = 4  # over the queries, for each side, until the JVM has compiled both
WARM_ROUNDS = 5
FILLING_SECONDS = 5  # for a connection's cache to fill
# Each kind of list, with the strength of the prior that the scoreboard chose for Bayesian Sets.
LISTS = {"broad": (contests.BROAD, 10), "tight": (contests.TIGHT, 0.5)}
# The peers give no reasons, so only the first is the same job as theirs.
REASONS = {"names only": 0, "with reasons": 5}


def quality(kb: KnowledgeBase, peer: object, cases: list[Case]) -> str:
    own, theirs = (SUGGEST.value(side, cases) for side in (Product(kb), peer))
    finding = f"MAP@50 {own:.2f} against {theirs:.2f}"
    require(own >= theirs > 0, finding)
    return finding


def distinct_examples(cases: list[Case]) -> list[list[str]]:
    return list({frozenset(case.given): case.given for case in cases}.values())


def cold(setting: Setting) -> Iterator[Row]:
    """Every question fetches the graph's version, its names and its lists anew."""
    cases = contests.BROAD(setting.data)
    queries = distinct_examples(cases)
    with setting.connect(setting.taxonomy, cache_mb=0) as kb, setting.driver.session() as session:
        peer = ConceptVotes(session, setting.hearst)
        remark = quality(kb, peer, cases)
        sides = [partial(kb.suggest, reasons=0), partial(peer.suggest, limit=ANSWERS)]
        mean_costs(sides, queries * WARMING_PASSES)
        own, theirs = zip(*(mean_costs(sides, queries) for _ in range(ROUNDS)), strict=True)
    yield race("suggest, nothing cached", own, "concept votes in Cypher", theirs, remark)


def warm(setting: Setting) -> Iterator[Row]:
    for lists, (read_cases, strength) in LISTS.items():
        cases = read_cases(setting.data)
        peer = BayesianSets(datasets.hearst(setting.data), strength)
        with setting.connect(setting.taxonomy) as kb:
            remark = quality(kb, peer, cases)
        for wording, reasons in REASONS.items():
            rounds = [_warm_round(setting, peer, cases, reasons) for _ in range(WARM_ROUNDS)]
            own, theirs = zip(*rounds, strict=True)
            job = f"suggest on {lists} lists, {wording}"
            yield race(job, own, "Bayesian Sets in NumPy", theirs, remark, same_job=not reasons)


def _warm_round(
    setting: Setting, peer: BayesianSets, cases: list[Case], reasons: int
) -> list[Cost]:
    """Each timed query is asked once, of a connection that has only answered others."""
    others = [peer.names[start : start + 2 + start % 2].tolist() for start in range(20)]
    with setting.connect(setting.taxonomy) as kb:
        sides = [partial(kb.suggest, reasons=reasons), partial(peer.suggest, limit=ANSWERS)]
        mean_costs(sides, others)
        time.sleep(FILLING_SECONDS)
        return mean_costs(sides, distinct_examples(cases))


def command_line(setting: Setting) -> Iterator[Row]:
    # Without NEO4J_URI, so that finding the managed server counts.
    question = ["env", "-u", "NEO4J_URI", *SUCHLIKE, "suggest", "--graph", setting.taxonomy]
    costs = [
        (command(*question, *examples), command(sys.executable, "-c", "import neo4j, numpy"))
        for examples in setting.examples[::16]
    ]
    own, theirs = zip(*costs, strict=True)
    yield race("one command-line question", own, "import neo4j, numpy", theirs, same_job=False)
