"""The ranges as the pages build them, over many seeds of the real engine.

tests/core works out the worst coverage of each kind of range, for every chance and small size.
"""

import pytest
from scipy import stats

from craps_core import Dice, simulate, solve
from craps_core.estimates import difference
from craps_ui.shared.run_tables import mean_throws
from craps_ui.text.formats import Measurement

SEEDS = 200


@pytest.mark.parametrize(
    ("weights", "games", "mean_has_range"),
    [([1] * 6, 5, False), ([1] * 6, 100, True), ([1000, 30, 3, 1, 1, 1], 100, False)],
)
def test_ranges_hold_nine_times_in_ten_or_are_not_shown(weights, games, mean_has_range):
    dice = Dice(weights)
    exact, runs = solve(dice), []
    for seed in range(SEEDS):
        run = simulate(dice, games=games, seed=seed)
        mean, tail = mean_throws(run, exact), Measurement(run.at_least(10), exact.at_least(10))
        assert mean.has_range == mean_has_range
        runs.append([Measurement(run.win, exact.win), tail, mean])
    for figures in zip(*runs, strict=True):
        assert sum(figure.misses_by_luck for figure in figures) <= SEEDS / 10


def test_the_gaps_range_misses_one_time_in_twenty_and_no_less():
    seeds, fair_win = range(2, 502), solve().win
    fewest, most = stats.binom.interval(0.999, len(seeds), 0.05)
    fair = [simulate(games=100, seed=seed).win for seed in seeds]
    # Had they the fair dice's luck, the first two would hardly ever miss.
    for weight, stream in ((1, 1), (1.01, 0), (2, 0)):
        dice = Dice([weight, 1, 1, 1, 1, weight])
        others = (simulate(dice, games=100, seed=seed, stream=stream).win for seed in seeds)
        exact_gap = solve(dice).win - fair_win
        misses = sum(not gap.covers(exact_gap) for gap in map(difference, others, fair))
        assert fewest <= misses <= most, weight
