"""Students' links are played again from their seeds, and seed 1 is every newcomer's first run."""

import pytest

from craps_core import simulate, solve
from craps_core.estimates import expected_band
from craps_core.simulation.run import first_games
from tests.core.reference import FAIR, FLATS, SLOW

# Dice, seed and games, then the wins, total throws and longest game that release 1.1.0 gave.
RELEASED = [
    (FAIR, 0, 777, 387, 2679, 23),
    (FAIR, 2, 777, 376, 2484, 15),
    (FAIR, 2, 123_456_789, 60_863_651, 416_781_332, 63),
    (FAIR, 2**64 - 1, 123_456_789, 60_851_902, 416_776_916, 62),
    (SLOW, 0, 123_456_789, 150_691, 287_943_570, 12_203),
    (SLOW, 2, 123_456_789, 151_018, 287_510_745, 12_611),
]


@pytest.mark.parametrize(("dice", "seed", "games", "wins", "throws", "longest"), RELEASED)
def test_other_seeds_keep_their_digits(dice, seed, games, wins, throws, longest):
    run = simulate(dice, games=games, seed=seed)
    assert (run.wins, run.total_throws, run.longest) == (wins, throws, longest)


@pytest.mark.parametrize("dice", [FAIR, FLATS])
def test_the_opening_run_is_typical(dice):
    exact, trace = solve(dice), simulate(dice, games=10**12).trace
    assert [at for at, wins in trace if not expected_band(exact.win, at).covers(wins / at)] == []
    for games in (100, 1_000, 10_000, 100_000, 10**6):
        run = simulate(dice, games=games)
        assert run.win.covers(exact.win)
        assert run.at_least(10).covers(exact.at_least(10))
        assert run.mean_throws.covers(exact.mean_throws)


def test_the_opening_games_show_the_four_ways_to_end():
    games = first_games(simulate(games=4))
    endings = list(zip(games.won.tolist(), (games.throws > 1).tolist(), strict=True))
    assert endings == [(True, False), (False, False), (True, True), (False, True)]
