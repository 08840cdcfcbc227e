from math import inf

import pytest
from scipy import stats

from craps_core.estimates import Estimate, difference, mean, proportion


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 1), (3, 10), (4929, 10_000)])
def test_wilson_matches_scipy(hits, trials):
    estimate = proportion(hits, trials)
    known = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(tuple(known))


def test_the_mean_matches_scipy():
    sample = [1, 4, 2, 9, 3]
    estimate = mean(sum(sample), sum(x * x for x in sample), len(sample))
    known = stats.ttest_1samp(sample, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(tuple(known))


def test_one_observation_sets_no_upper_limit():
    assert mean(4, 16, 1, floor=1) == Estimate(4, 1, inf)


def test_the_difference_matches_newcombes_worked_example():
    estimate = difference(proportion(56, 70), proportion(48, 80))
    assert (round(estimate.low, 4), round(estimate.high, 4)) == (0.0524, 0.3339)
