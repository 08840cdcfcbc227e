"""Which runs share their random numbers, and seed 1, which is every newcomer's first run."""

import numpy as np
import pytest

from craps_core import Dice, simulate, solve
from craps_core.estimates import expected_band
from craps_core.simulation.run import first_games
from tests.core.reference import FAIR, FLATS

NEARLY_FAIR = Dice([1.001, 1, 1, 1, 1, 1])


def correlation(first, second):
    """Of the wins of two runs over many seeds. By chance alone it is within about ±0.1."""
    wins = [
        [simulate(dice, games=100, seed=seed, stream=stream).wins for seed in range(400)]
        for dice, stream in (first, second)
    ]
    return np.corrcoef(wins)[0, 1]


@pytest.mark.parametrize("other", [(NEARLY_FAIR, 0), (FAIR, 1)])
def test_a_run_to_compare_is_independent_of_the_fair_one(other):
    assert abs(correlation((FAIR, 0), other)) < 0.15


def test_a_small_change_of_loaded_dice_changes_the_run_little():
    assert correlation((NEARLY_FAIR, 0), (Dice([1.002, 1, 1, 1, 1, 1]), 0)) > 0.9


def test_the_first_games_are_those_of_the_runs_own_stream():
    for dice, stream in ((FAIR, 0), (FAIR, 1), (FLATS, 0), (FLATS, 7)):
        run = simulate(dice, games=777, seed=3, stream=stream)
        games = first_games(run)
        assert (games.won.sum(), games.throws.sum()) == (run.wins, run.total_throws)


@pytest.mark.parametrize(("dice", "stream"), [(FAIR, 0), (FAIR, 1), (FLATS, 0)])
def test_the_opening_run_is_typical(dice, stream):
    exact, trace = solve(dice), simulate(dice, games=10**12, stream=stream).trace
    assert [at for at, wins in trace if not expected_band(exact.win, at).covers(wins / at)] == []
    for games in (100, 1_000, 10_000, 100_000, 10**6):
        run = simulate(dice, games=games, stream=stream)
        assert run.win.covers(exact.win)
        assert run.at_least(10).covers(exact.at_least(10))
        assert run.mean_throws.covers(exact.mean_throws)


def test_the_opening_games_show_the_four_ways_to_end():
    games = first_games(simulate(games=4))
    endings = list(zip(games.won.tolist(), (games.throws > 1).tolist(), strict=True))
    assert endings == [(True, False), (False, False), (True, True), (False, True)]
