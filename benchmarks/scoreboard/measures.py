"""What is measured of a contestant's answers, on each half of the cases."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.scoreboard.gold import Case, keys
from suchlike.evaluation.metrics import average_precision, precision_at
from suchlike.evaluation.pairs import spearman

ANSWERS = 50
FILLED_ROWS = 10
LOOK_ALIKES = 10
ROUNDS, JUDGED_IN_A_ROUND = 10, 5


class Figures(NamedTuple):
    tuning: float
    held_out: float
    all: float


class Result(NamedTuple):
    contestant: str
    figures: Figures
    setting: str = ""  # the one that a peer chose on the tuning half


class Measure(NamedTuple):
    title: str
    observe: Callable[[Any, Case], Any]  # asks a contestant about one case
    summarise: Callable[[list], float] = fmean

    def value(self, contestant: Any, cases: Sequence[Case]) -> float:
        return self.summarise([self.observe(contestant, case) for case in cases])

    def figures(self, contestant: Any, cases: Sequence[Case]) -> Figures:
        halves: tuple[list, list] = [], []
        for case in cases:
            halves[case.held_out].append(self.observe(contestant, case))
        tuning, held_out = halves
        return Figures(*map(self.summarise, (tuning, held_out, tuning + held_out)))


def _suggest_precision(contestant, case: Case) -> float:
    return average_precision(contestant.suggest(case.given, ANSWERS), case.expected, ANSWERS)


def _related_precision(contestant, case: Case) -> float:
    """Ask with the first example, and expect the rest of its set."""
    first, *others = case.given
    expected = case.expected | keys(others)
    return average_precision(contestant.related(first, ANSWERS), expected, ANSWERS)


def _precision_at_20(contestant, case: Case) -> float:
    return precision_at(contestant.suggest(case.given, 20), case.expected, 20)


def _share_accepted(contestant, case: Case) -> float:
    """The first few answers are judged, round after round. Accepted ones become examples."""
    accepted, rejected = [], []
    for _ in range(ROUNDS):
        for name in contestant.suggest_but(case.given + accepted, rejected, JUDGED_IN_A_ROUND):
            (accepted if name in case.expected else rejected).append(name)
    return len(accepted) / (ROUNDS * JUDGED_IN_A_ROUND)


def _strangers_fit_least(contestant, case: Case) -> bool:
    oddest_first, _ = contestant.odd(case.given)
    return set(oddest_first[: len(case.expected)]) == case.expected


def _strangers_named(contestant, case: Case) -> bool:
    _, outliers = contestant.odd(case.given)
    return outliers == case.expected


def _own_folder(contestant, case: Case) -> float:
    return precision_at(contestant.related_pages(*case.given, 5), case.expected, 5)


def _rating_and_score(contestant, case: Case) -> tuple[float, float]:
    return case.expected, contestant.relatedness(*case.given)


def _correlation(observations: list[tuple[float, float]]) -> float:
    return spearman(*map(list, zip(*observations, strict=True)))


def _later_overlap(contestant, case: Case) -> float:
    """The mean Jaccard overlap of later purchases with the look-alikes. An empty place is 0."""
    (customer,), later = case.given, case.expected
    own = later[customer]
    found = contestant.related(customer, LOOK_ALIKES, within=later)
    return sum(len(own & later[it]) / len(own | later[it]) for it in found) / LOOK_ALIKES


class Cells(NamedTuple):
    """Counts for one filled column."""

    right: int
    written: int
    missing: int  # the members that were left to write


def _cells(contestant, case: Case) -> Cells:
    written = set(contestant.fill(case.given, FILLED_ROWS))
    return Cells(len(written & case.expected), len(written), len(case.expected))


def _share_that_belong(columns: list[Cells]) -> float:
    return sum(it.right for it in columns) / max(sum(it.written for it in columns), 1)


def _share_of_members(columns: list[Cells]) -> float:
    return sum(it.right for it in columns) / sum(it.missing for it in columns)


SUGGEST = Measure("MAP@50", _suggest_precision)
RELATED = Measure("MAP@50", _related_precision)
PRECISION = Measure("Precision at 20", _precision_at_20)
VERDICTS = Measure("Accepted, of 50", _share_accepted)
STRANGER_FIRST = Measure("Stranger first", _strangers_fit_least)
OUTLIERS = Measure("Exact outliers", _strangers_named)
OWN_FOLDER = Measure("Own folder, of 5", _own_folder)
AGREEMENT = Measure("Spearman", _rating_and_score, _correlation)
LATER_OVERLAP = Measure("Later overlap", _later_overlap)
CELLS_THAT_BELONG = Measure("Cells that belong", _cells, _share_that_belong)
MEMBERS_WRITTEN = Measure("Members written", _cells, _share_of_members)
