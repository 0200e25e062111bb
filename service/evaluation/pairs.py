"""Measures of relatedness side by side on rated pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from suchlike.display import PlainData, Results
from suchlike.evaluation.gold import RatedPair
from suchlike.graph.lookup import RELATEDNESS, look_up
from suchlike.graph.relatedness import closest_pair
from suchlike.graph.snapshot import Snapshot


@dataclass
class MeasureQuality(PlainData):
    name: str
    spearman: float | None  # the mean over groups; None where too few pairs are covered
    covered: int  # pairs of which both entities are known
    coverage: float


@dataclass(repr=False)
class PairsEvaluation(Results[MeasureQuality]):
    pairs: int

    def heading(self) -> str:
        return f"{self.pairs:,} pairs"

    def remarks(self) -> list[str]:
        unscored = any(result.spearman is None for result in self)
        return ["Too few pairs are covered for a correlation."] if unscored else []


def evaluate_pairs(
    graph: Snapshot, groups: list[list[RatedPair]], measures: Sequence[str]
) -> PairsEvaluation:
    names = list({name for group in groups for pair in group for name in pair[:2]})
    entries = zip(names, look_up(graph, names, RELATEDNESS), strict=True)
    known = {name: entry.id for name, entry in entries if entry}
    covered = [[pair for pair in group if {pair.a, pair.b} <= known.keys()] for group in groups]
    count, total = sum(map(len, covered)), sum(map(len, groups))

    def relatedness(pair: RatedPair, measure: str) -> float:
        if known[pair.a] == known[pair.b]:
            return 1.0
        closest = closest_pair(graph, known[pair.a], known[pair.b], measure)
        return closest.score if closest else 0.0

    def quality(measure: str) -> MeasureQuality:
        correlations = [
            spearman([pair.score for pair in group], [relatedness(pair, measure) for pair in group])
            for group in covered
            if len(group) > 2
        ]
        mean = fmean(correlations) if correlations else None
        return MeasureQuality(measure, mean, count, count / max(total, 1))

    return PairsEvaluation(list(map(quality, measures)), total)


def spearman(ratings: list[float], scores: list[float]) -> float:
    """Spearman's correlation, taken as 0 where one side does not vary.

    >>> round(spearman([1, 2, 3], [10, 30, 20]), 2)
    0.5
    """
    from scipy.stats import spearmanr

    varies = len(set(ratings)) > 1 and len(set(scores)) > 1
    return float(spearmanr(ratings, scores).statistic) if varies else 0.0
