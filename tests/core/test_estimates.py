from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from scipy import stats

from craps_core.estimates import Estimate, difference, expected_band, mean, proportion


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


def test_a_gap_holds_zero_just_when_the_two_ranges_overlap():
    assert difference(Estimate(5, 4, 7), Estimate(2, 1, 4)) == Estimate(3, 0, 6)
    assert not difference(Estimate(5, 4, 7), Estimate(2, 1, 3.9)).covers(0)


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


@pytest.mark.parametrize("games", [100, 10_000, 10**7])
@pytest.mark.parametrize("chance", [0.05, 0.439, 244 / 495, 0.9])
def test_the_gaps_range_holds_even_if_the_two_runs_always_err_in_opposite_ways(games, chance):
    luck, fair = (np.arange(400) + 0.5) / 400, 244 / 495
    wins = zip(
        stats.binom.ppf(luck, games, chance), stats.binom.ppf(1 - luck, games, fair), strict=True
    )
    gaps = [difference(proportion(int(a), games), proportion(int(b), games)) for a, b in wins]
    assert 0.935 <= np.mean([gap.covers(chance - fair) for gap in gaps]) <= 0.965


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
