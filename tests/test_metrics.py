import numpy as np
import pytest
from scipy.stats import ttest_rel

from suchlike.evaluation import metrics

pytestmark = pytest.mark.filterwarnings("error")

RANKED, EXPECTED = ["a", "x", "b", "y", "z"], {"a", "b", "c", "d"}


def test_the_measures_of_a_list_are_those_of_their_definitions():
    assert metrics.precision(RANKED, EXPECTED) == 2 / 5
    assert metrics.recall(RANKED, EXPECTED) == 1 / 2
    assert metrics.f_score(RANKED, EXPECTED) == pytest.approx(2 / (5 / 2 + 2))
    assert metrics.precision_at(RANKED, EXPECTED, 2) == 1 / 2
    assert metrics.precision_at(RANKED, EXPECTED, 10) == 2 / 10
    assert metrics.average_precision(RANKED, EXPECTED, 50) == pytest.approx((1 + 2 / 3) / 4)
    assert metrics.average_precision(RANKED, EXPECTED, 2) == 1 / 2
    assert metrics.ndcg(RANKED, EXPECTED, 3) == pytest.approx(1.5 / (1 + 0.63093 + 0.5))


def test_a_repeated_answer_is_right_once():
    assert metrics.average_precision(["a", "a"], ["a", "a"], 10) == 1
    assert metrics.precision(["a", "a"], ["a"]) == 1 / 2


@pytest.mark.parametrize(("ranked", "expected"), [([], ["a"]), (["a"], []), ([], [])])
def test_empty_lists_score_zero(ranked, expected):
    for measure in metrics.precision, metrics.recall, metrics.f_score:
        assert measure(ranked, expected) == 0
    for measure in metrics.precision_at, metrics.average_precision, metrics.ndcg:
        assert measure(ranked, expected, 5) == 0


def test_the_paired_test_agrees_with_scipy():
    first, second = np.random.default_rng(0).random((2, 20))
    assert metrics.paired_p_value(first, second) == pytest.approx(ttest_rel(first, second).pvalue)


def test_the_paired_test_has_an_answer_where_t_has_none():
    assert metrics.paired_p_value([0.5, 1], [0.5, 1]) == 1
    assert metrics.paired_p_value([1], [0]) == 1
    assert metrics.paired_p_value([1, 1], [0, 0]) == 0
