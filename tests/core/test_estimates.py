from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from scipy import stats

from craps_core.estimates import Estimate, difference, expected_band, mean, proportion
from craps_core.inference.accuracy import games_to_detect, games_to_tell_apart


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (10, 10), (3, 10), (4929, 10_000)])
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


def test_the_gap_has_newcombes_interval():
    gap = difference(proportion(436, 1000), proportion(481, 1000))
    assert (gap.value, gap.low, gap.high) == pytest.approx((-0.045, -0.08843, -0.00133), abs=5e-6)


def ends(estimates):
    return np.array([(each.low, each.high) for each in estimates]).T


@pytest.mark.parametrize("trials", [*range(1, 16), 30, 100, 10**5, 10**12])
def test_a_shares_range_holds_any_chance_nine_times_in_ten(trials):
    hits = np.arange(min(trials, 200) + 1)
    low, high = ends(proportion(int(count), trials) for count in hits)
    # Coverage is lowest just outside the end of some count's range.
    chances = np.r_[low[1:101] * (1 - 1e-9), high[:-1][:100] * (1 + 1e-9)][:, None]
    held = stats.binom.pmf(hits, trials, chances) * ((low <= chances) & (chances <= high))
    assert held.sum(axis=1).min() >= 0.9


@pytest.mark.parametrize("games", [1, 2, 3, 5, 10, 40])
def test_the_gaps_range_holds_nine_times_in_ten(games):
    hits = np.arange(games + 1)
    shares = [proportion(int(count), games) for count in hits]
    low, high = ends(difference(first, second) for first in shares for second in shares)
    chances = [0, 0.001, 0.02, 0.17 / games, 0.2, 0.439, 244 / 495, 0.59, 0.9, 1]
    for first in chances:
        for second in chances:
            both = np.outer(*(stats.binom.pmf(hits, games, each) for each in (first, second)))
            holds = (low <= first - second) & (first - second <= high)
            assert both.ravel() @ holds >= 0.9, (first, second)


def chance_of_a_gap(games, first, second):
    """The exact chance that two independent runs give an interval without 0."""
    spans = [stats.binom.interval(1 - 1e-5, games, chance) for chance in (first, second)]
    ones, others = (range(int(low), int(high) + 1) for low, high in spans)
    shares = {hits: proportion(hits, games) for hits in (*ones, *others)}
    found = [[not difference(shares[a], shares[b]).covers(0) for b in others] for a in ones]
    return stats.binom.pmf(ones, games, first) @ found @ stats.binom.pmf(others, games, second)


def test_the_games_that_tell_two_runs_apart_do_so_as_often_as_promised():
    fair, loaded = F(244, 495), F(2269, 5168)
    assert games_to_detect(fair, loaded, 0.95, 0.8) == 673
    assert games_to_tell_apart(fair, loaded, 0.95, 0.8) == 1345
    assert games_to_tell_apart(fair, fair, 0.95, 0.8) is None
    found = [chance_of_a_gap(games, float(fair), float(loaded)) for games in (1345, 673)]
    assert found == pytest.approx([0.802, 0.517], abs=0.001)


def test_equal_chances_give_a_false_alarm_one_time_in_twenty():
    assert chance_of_a_gap(1000, 244 / 495, 244 / 495) == pytest.approx(0.05, abs=0.003)


@pytest.mark.parametrize("games", [1, 2, 5, 10, 100, 10**4, 10**9])
def test_the_band_holds_about_95_percent_of_runs_or_more(games):
    for chance in [F(244, 495), F(9, 10), *(F(n, 100 * games) for n in range(1, 100, 3))]:
        band, runs = expected_band(chance, games), stats.binom(games, float(chance))
        held = runs.cdf(np.floor(band.high * games)) - runs.cdf(np.ceil(band.low * games) - 1)
        assert held >= 0.94


def test_the_band_is_no_wider_than_it_must_be():
    band = expected_band(F(244, 495), 10_000)
    assert (np.ceil(band.low * 10_000), np.floor(band.high * 10_000)) == (4831, 5027)
    assert expected_band(F(1), 10) == Estimate(1, 1, 1)
