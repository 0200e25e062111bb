"""Whether a suggestion's confidence says how often it is right."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.scoreboard.gold import Case
from benchmarks.scoreboard.product import Product, key_of
from suchlike.results.sets import DOUBTFUL

ANSWERS = 20
EDGES = [0, 0.1, DOUBTFUL, 0.5, 0.75, 1]
# A kind of data for each, as a name or glob of contests whose answers are pooled.
KINDS = [
    "hearst/broad",
    "hearst/tight",
    "text",
    "all-sources",
    "ncbi",
    "codex",
    "tables/suggest",
    "tickets/default/suggest",
    "retail/baskets",
]


class Outcome(NamedTuple):
    confidence: float
    right: bool


class Reliability(NamedTuple):
    answers: list[int]  # in each range between two EDGES
    right: list[int]
    area: float  # under the ROC curve; NaN unless some answers are right and some wrong


def held_out_outcomes(product: Product, cases: Iterable[Case]) -> Iterator[Outcome]:
    for case in cases:
        if case.held_out:
            for suggestion in product.suggestions(case.given, ANSWERS):
                yield Outcome(suggestion.confidence, key_of(suggestion) in case.expected)


def reliability(outcomes: list[Outcome]) -> Reliability:
    right = [it.confidence for it in outcomes if it.right]
    wrong = [it.confidence for it in outcomes if not it.right]
    pairs = len(right) * len(wrong)
    return Reliability(
        np.histogram(right + wrong, EDGES)[0].tolist(),
        np.histogram(right, EDGES)[0].tolist(),
        mannwhitneyu(right, wrong).statistic / pairs if pairs else np.nan,
    )
