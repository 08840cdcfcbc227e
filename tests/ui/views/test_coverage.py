"""The ranges as the pages build them, over many seeds of the real engine.

tests/core works out the worst coverage of each kind of range, for every chance and small size.
"""

import pytest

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
    exact, fair_win, runs = solve(dice), solve().win, []
    for seed in range(SEEDS):
        run, fair = (
            simulate(dice, games=games, seed=seed),
            simulate(games=games, seed=seed),
        )
        mean = mean_throws(run, exact)
        assert mean.has_range == mean_has_range
        gap = Measurement(difference(run.win, fair.win), exact.win - fair_win)
        runs.append(
            [
                Measurement(run.win, exact.win),
                Measurement(run.at_least(10), exact.at_least(10)),
                gap,
                mean,
            ]
        )
    for figures in zip(*runs, strict=True):
        assert sum(figure.misses_by_luck for figure in figures) <= SEEDS / 10
