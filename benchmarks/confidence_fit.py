"""Fit the weights of confidence on the tuning half of the scoreboard's lists, and print them.

    python -m benchmarks.confidence_fit DATA

Each kind of data weighs the same. Examples that are drawn from three different lists, for which no
answer is right, weigh half as much.
"""

import argparse
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from random import Random

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from benchmarks.scoreboard.board import Board
from benchmarks.scoreboard.confidence import ANSWERS, KINDS
from benchmarks.scoreboard.contests import FOR_TEXT, TIGHT, Contest, matching
from benchmarks.scoreboard.gold import Case
from benchmarks.scoreboard.product import key_of
from suchlike.core.tuning import overridden
from suchlike.ranking.confidence import Parameters

SIGNALS = [it.name for it in fields(Parameters) if it.name != "intercept"]
MOST_CASES = 60  # of one contest
NO_SET_WEIGHT = 0.5
# Gold lists on other graphs than the scoreboard asks them of.
FURTHER = [
    Contest("wordnet/broad", "wordnet", FOR_TEXT),
    Contest("wordnet/tight", "wordnet", TIGHT),
    Contest("text/tight", "text", TIGHT),
]


def no_sets(cases: list[Case]) -> list[Case]:
    """Return cases whose examples come from cases that expect nothing in common."""
    random, mixed = Random(0), []
    for _ in cases:
        one, other, third = drawn = random.sample(cases, 3)
        if not (one.expected & other.expected or third.expected & (one.expected | other.expected)):
            mixed.append(Case([case.given[0] for case in drawn], frozenset(), False))
    return mixed


def observed(product, cases: list[Case]) -> np.ndarray:
    """Return a row for each answer: whether it is right, and then its signals.

    With a weight of 1 for one signal and 0 for the rest, the log odds are that signal.
    """
    columns = []
    for signal in SIGNALS:
        weights = {f"confidence.{it.name}": float(it.name == signal) for it in fields(Parameters)}
        with overridden(weights):
            answers = [
                (it, case) for case in cases for it in product.suggestions(case.given, ANSWERS)
            ]
        columns.append(logit([it.confidence for it, _ in answers]))
    rows = np.column_stack([[key_of(it) in case.expected for it, case in answers], *columns])
    return rows[np.isfinite(rows).all(axis=1)]  # the tail of a short list has no confidence


def samples(board: Board, contests: list[Contest]) -> Iterator[tuple[np.ndarray, float]]:
    """Yield the observations of one kind of data, in parts, each with its weight."""
    for contest in contests:
        cases = [case for case in contest.cases(board.data) if not case.held_out]
        cases = Random(0).sample(cases, min(len(cases), MOST_CASES))
        with board.opened(contest.graph) as kb:
            product = contest.product(kb)
            yield observed(product, cases), 1 / len(contests)
            if len(mixed := no_sets(cases)) > 1:
                yield observed(product, mixed[: len(cases) // 2]), NO_SET_WEIGHT / len(contests)


def fit(parts: list[tuple[np.ndarray, float]]) -> dict[str, float]:
    rows = np.concatenate([part for part, _ in parts])
    weights = np.concatenate([np.full(len(it), weight / (len(it) or 1)) for it, weight in parts])
    model = LogisticRegression(C=np.inf, max_iter=1_000).fit(rows[:, 1:], rows[:, 0], weights)
    return dict(zip(["intercept", *SIGNALS], [*model.intercept_, *model.coef_[0]], strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.confidence_fit", description=__doc__
    )
    parser.add_argument("data", type=Path, help="the folder of the data sets and `gold`")
    board = Board(parser.parse_args().data)
    kinds = [*map(matching, [*KINDS, "tickets/words/suggest"]), *([it] for it in FURTHER)]
    for name, weight in fit([part for it in kinds for part in samples(board, it)]).items():
        print(f"{name}: {weight:.2f}")


if __name__ == "__main__":
    main()
