from itertools import product

import numpy as np
import pytest
from scipy import stats

from craps_core import read_rolls
from craps_core.dice import FACES, TOTALS
from craps_core.inference.fairness import FairnessTest, examine
from craps_core.rolls import sevens_log, tally_log
from tests.core.reference import WOLF

WOLF_COUNTS = [list(map(int, die)) for die in (WOLF.first, WOLF.second)]
WAYS = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])


def pairs_log(pairs):
    return read_rolls("\n".join(f"{a}-{b}" for a, b in pairs), reading="two-dice")


def test_published_tallies():
    white, red = examine(tally_log(WOLF_COUNTS)).tests
    assert (round(white.statistic, 2), round(red.statistic, 2)) == (270.96, 94.19)
    (test,) = examine(tally_log([[23, 12, 18, 23, 6, 18]])).tests
    assert (round(test.p_value, 6), test.suspicious, test.monte_carlo) == (0.021925, True, False)


def test_scipy_agrees_on_the_totals():
    counts = (12, 15, 35, 40, 44, 52, 61, 38, 30, 24, 9)
    known = stats.chisquare(counts, WAYS * 10)
    test = FairnessTest(TOTALS, counts)
    assert (test.statistic, test.p_value) == pytest.approx((known.statistic, known.pvalue))


def test_small_counts_match_counting_the_cases():
    test = FairnessTest(FACES, (3, 0, 0, 0, 0, 0))
    assert test.monte_carlo
    assert test.p_value == pytest.approx(6 / 216, abs=0.004)
    assert FairnessTest(FACES, (0, 0, 1, 0, 0, 0)).p_value == 1


@pytest.mark.parametrize(
    ("log", "tests"),
    [
        (pairs_log(product(FACES, FACES)), 4),
        (tally_log([[6] * 6] * 2), 2),
        (tally_log(total_counts=WAYS), 2),
        (tally_log([[6] * 6]), 1),
        (sevens_log(6, 36), 1),
    ],
)
def test_the_tests_of_a_log_share_one_false_alarm_rate(log, tests):
    found = examine(log).tests
    assert [test.p_value for test in found] == pytest.approx([1] * tests)
    assert [test.threshold for test in found] == pytest.approx([0.05 / tests] * tests)


@pytest.mark.parametrize("rolls", [30, 240])
def test_fair_totals_raise_a_false_alarm_at_most_one_time_in_twenty(rolls):
    logs = np.random.default_rng(1).multinomial(rolls, WAYS / 36, 600)
    alarms = [
        any(test.suspicious for test in examine(tally_log(total_counts=counts)).tests)
        for counts in logs
    ]
    assert 0.02 < np.mean(alarms) < 0.06


@pytest.mark.parametrize("rolls", [8, 30, 240, 6000, 10**9])
@pytest.mark.parametrize(
    ("values", "ways", "threshold"),
    [(FACES, np.ones(6), 0.05), (FACES, np.ones(6), 0.0125), (TOTALS, WAYS, 0.0125)],
    ids=["one die", "a die of a pair", "totals"],
)
def test_the_stated_bias_is_caught_four_times_in_five(values, ways, threshold, rolls):
    stated = FairnessTest(values, (rolls, *[0] * (len(ways) - 1)), threshold).could_miss
    chances = ways * (1 - stated) / (ways.sum() - ways[5])
    chances[5] = stated
    logs = np.random.default_rng(rolls).multinomial(rolls, chances, 3000).tolist()
    caught = [FairnessTest(values, tuple(counts), threshold).suspicious for counts in logs]
    assert np.mean(caught) == pytest.approx(0.8, abs=0.025)


def test_two_rolls_could_miss_anything():
    assert FairnessTest(FACES, (2, 0, 0, 0, 0, 0)).could_miss == 1
