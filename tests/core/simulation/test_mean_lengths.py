"""A run's mean lengths by outcome and by point."""

import numpy as np
import pytest
from scipy import stats

from craps_core import Dice, InputError, simulate, solve
from craps_core.simulation.run import first_games
from tests.core.reference import FAIR, SLOW

# Most games with a point pass 1,000 throws, and they are won and lost alike.
ENDLESS = Dice([1, 0, 0, 0, 0, 0], [3000, 0, 1, 0, 0, 1])


def means(source, point=4):
    return source.mean_throws_if_won, source.mean_throws_if_lost, source.mean_throws_from(point)


@pytest.mark.parametrize("dice", [FAIR, SLOW])
def test_they_are_the_means_of_the_listed_games(dice):
    run = simulate(dice, games=45_678, seed=3)
    games = first_games(run)
    for found, chosen in zip(
        means(run), (games.won, ~games.won, games.first_throw == 4), strict=True
    ):
        known = stats.ttest_1samp(games.throws[chosen], 0).confidence_interval()
        assert (found.value, found.high) == pytest.approx((games.throws[chosen].mean(), known.high))


@pytest.mark.parametrize(
    ("dice", "games", "engine"), [(FAIR, 3000, "throws"), (ENDLESS, 10**8, "batches")]
)
def test_their_ranges_hold_and_have_the_right_width(dice, games, engine):
    runs = [simulate(dice, games=games, seed=seed, engine=engine) for seed in range(2, 42)]
    for exact, *measured in zip(means(solve(dice)), *map(means, runs), strict=True):
        assert all(each.trusted for each in measured)
        scores = [1.96 * (each.value - exact) / (each.high - each.value) for each in measured]
        assert abs(np.mean(scores)) < 0.55
        assert 0.65 < np.std(scores) < 1.35
    for run in runs:
        won, lost, _ = means(run)
        assert won.value * run.wins + lost.value * run.losses == pytest.approx(
            run.total_throws, abs=0.5
        )


def test_no_trust_where_games_that_were_not_met_carry_the_mean():
    dice = Dice([1000, 1, 1, 0, 0, 1])
    lost = simulate(dice, games=100, seed=2).mean_throws_if_lost
    assert not lost.covers(solve(dice).mean_throws_if_lost)
    assert not lost.trusted
    assert not simulate(games=100).mean_throws_from(4).trusted


def test_games_that_were_not_played_have_no_mean():
    first_game = simulate(games=1)  # A 7.
    assert (first_game.mean_throws_if_won.value, *means(first_game)[1:]) == (1, None, None)
    with pytest.raises(InputError, match="the point must be 4, 5"):
        first_game.mean_throws_from(7)
