"""How well sets are completed on a graph that is loaded, on each half of some gold lists.

    python -m benchmarks.set_quality QUERIES --graph GRAPH [--measures ...] [--facts FILE]

With the lists' names sorted, the first, third and so on are the tuning half.
"""

import argparse
import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import sparse, stats
from xopen import xopen

import suchlike
from suchlike.core.names import name_key
from suchlike.evaluation import metrics
from suchlike.knowledge_base import KnowledgeBase
from suchlike.results.sets import DOUBTFUL

ANSWERS = 50
ROUNDS, JUDGED_IN_A_ROUND, LONG_LIST = 10, 5, 20
ODD_CASES = 1_000
CONFIDENCE_STEPS = [0, 0.1, DOUBTFUL, 0.5, 1]


class Gold(NamedTuple):
    title: str  # of its list
    held_out: bool
    examples: list[str]
    expected: set[str]  # keys


def read_gold(path: Path) -> list[Gold]:
    queries = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    lists = sorted({query["list"] for query in queries})
    return [
        Gold(
            query["list"],
            lists.index(query["list"]) % 2 == 1,
            query["examples"],
            set(map(name_key, query["expected"])) - set(map(name_key, query["examples"])),
        )
        for query in queries
    ]


def by_half(title: str, queries: list[Gold], measure: Callable[[Gold], float]) -> str:
    values = [(query.held_out, measure(query)) for query in queries]
    tuning, held_out, both = (
        fmean([value for half, value in values if half in halves] or [np.nan])
        for halves in ([False], [True], [False, True])
    )
    return f"{title}: tuning {tuning:.3f}, held out {held_out:.3f}, all {both:.3f}"


def suggested(kb: KnowledgeBase, examples: list[str], **options) -> list:
    try:
        return kb.suggest(examples, reasons=0, **options).results
    except suchlike.UnknownNameError:
        return []


def precision(query: Gold, names: list[str]) -> float:
    return metrics.average_precision(list(map(name_key, names)), query.expected, ANSWERS)


def mean_precision(kb: KnowledgeBase, queries: list[Gold], model: str) -> Iterator[str]:
    def measure(query: Gold) -> float:
        return precision(
            query, [it.name for it in suggested(kb, query.examples, limit=ANSWERS, model=model)]
        )

    yield by_half(f"MAP@{ANSWERS}, {model}", queries, measure)


def verdicts(kb: KnowledgeBase, queries: list[Gold], model: str) -> Iterator[str]:
    """The first five answers are judged, ten times. Those accepted become examples."""

    def found(query: Gold, teaching: bool) -> float:
        accepted, rejected = [], []
        for _ in range(ROUNDS):
            negatives, hidden = (rejected, []) if teaching else ([], rejected)
            limit = JUDGED_IN_A_ROUND + len(hidden)
            answer = suggested(
                kb, query.examples + accepted, negatives=negatives, limit=limit, model=model
            )
            for name in [it.name for it in answer if it.name not in hidden][:JUDGED_IN_A_ROUND]:
                (accepted if name_key(name) in query.expected else rejected).append(name)
        return len(accepted)

    long = [query for query in queries if len(query.expected) >= LONG_LIST]
    title = f"Members in {ROUNDS * JUDGED_IN_A_ROUND} verdicts"
    yield by_half(title, long, lambda query: found(query, teaching=True))
    yield by_half(f"{title}, rejections only hidden", long, lambda it: found(it, teaching=False))


def confidence(kb: KnowledgeBase, queries: list[Gold], model: str) -> Iterator[str]:
    """How well confidence, score and rank tell members from others, on the held-out half."""
    rows = [
        (name_key(it.name) in query.expected, it.confidence, it.score, -rank)
        for query in queries
        if query.held_out
        for rank, it in enumerate(suggested(kb, query.examples, limit=ANSWERS, model=model))
    ]
    right, *signs = np.array(rows).T
    for name, sign in zip(["confidence", "score", "rank"], signs, strict=True):
        members, others = sign[right == 1], sign[right == 0]
        area = stats.mannwhitneyu(members, others).statistic / len(members) / len(others)
        yield f"Area under the ROC curve, by {name}: {area:.2f}"
    counts, _ = np.histogram(signs[0], CONFIDENCE_STEPS)
    hits, _ = np.histogram(signs[0], CONFIDENCE_STEPS, weights=right)
    for step, (count, hit) in enumerate(zip(counts, hits, strict=True)):
        low, high = CONFIDENCE_STEPS[step : step + 2]
        yield f"Confidence {low} to {high}: {hit / (count or 1):.0%} of {count:,} are on the list"


def odd(kb: KnowledgeBase, queries: list[Gold], model: str) -> Iterator[str]:
    """Four members of a list, with none, one or two names from other lists."""
    chance, members = random.Random(0), {}
    for query in queries:
        members.setdefault(query.title, sorted(query.expected | set(map(name_key, query.examples))))
    lists = [names for names in members.values() if len(names) >= 4]
    for strangers in 0, 1, 2:
        last, named = [], []
        for _ in range(ODD_CASES // 3):
            own, *others = chance.sample(lists, 1 + strangers)
            strange = {chance.choice(names) for names in others} - set(own)
            try:
                answer = kb.odd([*chance.sample(own, 4), *sorted(strange)])
            except suchlike.SuchlikeError:
                continue
            if len(answer) == 4 + strangers and not answer.read_as:
                last.append({name_key(it.name) for it in answer[:strangers]} == strange)
                named.append(set(map(name_key, answer.outliers)) == strange)
        yield (
            f"Odd, {strangers} strangers in {len(named)} cases: they fit least in "
            f"{fmean(last):.0%}, and just they stand out in {fmean(named):.0%}"
        )


def bayesian_sets_on_facts(path: Path, queries: list[Gold]) -> Iterator[str]:
    """Ghahramani and Heller (2005) on N-Triples. An entity is named by the end of its address."""
    with xopen(path, encoding="utf-8") as lines:
        triples = (re.fullmatch(r"<.*/(.+)> <(.+)> <.*/(.+)> \.\s*", line) for line in lines)
        facts = [(name_key(it[1]), it[2], name_key(it[3])) for it in triples if it]
    forward = [(subject, f"{predicate} {value}") for subject, predicate, value in facts]
    backward = [(value, f"{subject} {predicate}") for subject, predicate, value in facts]
    for title, pairs in ("one way", forward), ("both ways", forward + backward):
        (names, rows), (_, columns) = (
            np.unique(it, return_inverse=True) for it in zip(*pairs, strict=True)
        )
        matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns))).sign()
        alpha = 2 * matrix.mean(axis=0)

        def measure(query: Gold, names=names, matrix=matrix, alpha=alpha) -> float:
            (given,) = np.isin(names, list(map(name_key, query.examples))).nonzero()
            seen, beta = matrix[given].sum(axis=0), 2 - alpha
            scores = matrix @ (np.log1p(seen / alpha) - np.log1p((len(given) - seen) / beta))
            scores[given] = -np.inf
            return precision(query, names[np.argsort(-scores, kind="stable")[:ANSWERS]].tolist())

        yield by_half(f"MAP@{ANSWERS}, Bayesian Sets on the facts, read {title}", queries, measure)


MEASURES = {"map": mean_precision, "verdicts": verdicts, "confidence": confidence, "odd": odd}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.set_quality", description=__doc__)
    parser.add_argument("queries", type=Path, help="JSON Lines of list, examples and expected")
    parser.add_argument("--graph", default="default")
    parser.add_argument("--measures", nargs="*", choices=MEASURES, default=["map"])
    parser.add_argument("--models", nargs="*", default=["default"])
    parser.add_argument("--facts", type=Path, help="the graph's N-Triples, for Bayesian Sets")
    options = parser.parse_args()
    queries = read_gold(options.queries)
    with suchlike.connect(graph=options.graph) as kb:
        for measure in options.measures:
            for model in options.models:
                print(*MEASURES[measure](kb, queries, model), sep="\n", flush=True)
    if options.facts:
        print(*bayesian_sets_on_facts(options.facts, queries), sep="\n")


if __name__ == "__main__":
    main()
