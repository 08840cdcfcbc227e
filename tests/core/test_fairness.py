import numpy as np
import pytest
from scipy import stats

from craps_core.fairness import fairness_tests, win_chance_range
from tests.core.reference import CASINO, WOLF

WOLF_COUNTS = [list(map(int, die)) for die in (WOLF.first, WOLF.second)]


def test_published_tallies():
    white, red = fairness_tests(WOLF_COUNTS, None, 1)
    assert (round(white.statistic, 2), round(red.statistic, 2)) == (270.96, 94.19)
    (test,) = fairness_tests([[23, 12, 18, 23, 6, 18]], None, 1)
    assert (round(test.p_value, 6), test.suspicious, test.monte_carlo) == (0.021925, True, False)


def test_small_counts_match_counting_the_cases():
    (test,) = fairness_tests([[3, 0, 0, 0, 0, 0]], None, 1)
    assert test.monte_carlo
    assert test.p_value == pytest.approx(6 / 216, abs=0.004)


def test_three_tests_share_one_false_alarm_rate():
    tests = fairness_tests([[6] * 6] * 2, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 1)
    assert [test.p_value for test in tests] == pytest.approx([1, 1, 1])
    assert sum(test.threshold for test in tests) == pytest.approx(0.05)


def test_the_stated_bias_is_caught_four_times_in_five():
    (test,) = fairness_tests([[1000] * 6], None, 1)
    chances = [test.could_miss, *[(1 - test.could_miss) / 5] * 5]
    trials = np.random.default_rng(1).multinomial(6000, chances, 4000)
    assert (stats.chisquare(trials, axis=1).pvalue < 0.05).mean() == pytest.approx(0.8, abs=0.03)


def test_the_win_range_covers_the_true_dice():
    rng = np.random.default_rng(1)
    ranges = [
        win_chance_range(rng.multinomial(300, np.array([2, 1, 1, 1, 1, 2]) / 8, 2), CASINO, seed)
        for seed in range(200)
    ]
    assert 180 <= sum(estimate.covers(0.439048) for estimate in ranges) < 200


def test_the_win_range_narrows_with_more_rolls():
    many, few = (win_chance_range(c, CASINO, 1) for c in (WOLF_COUNTS, [[3, 3, 3, 3, 4, 4]] * 2))
    assert round(many.value, 6) == 0.489915
    assert few.high - few.low > 20 * (many.high - many.low)
