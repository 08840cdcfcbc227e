"""A run told again."""

import pytest

from craps_core import Dice, simulate
from craps_core.simulation.play import replay
from craps_core.simulation.playback import MOST_OPENING_THROWS, first_moments, moments, win_trace

ENDLESS = Dice([1000, 1000, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0])


@pytest.mark.parametrize("dice", [Dice(), Dice([0, 1, 0, 0, 3, 1])])
@pytest.mark.parametrize("seed", range(4))
def test_the_opening_throws_make_the_runs_own_games(dice, seed):
    run = simulate(dice, seed=seed)
    opening = [moment for moment in moments([run])[0] if moment.throw]
    again = replay((moment.throw.total for moment in opening), run.rules)
    shorter = simulate(dice, games=again.games, seed=seed)
    assert (opening[-1].games, opening[-1].wins) == (again.games, again.wins)
    assert again.unfinished_throws == 0
    assert again.length_counts(30) == shorter.length_counts(30).tolist()
    assert all(dice.pair_chances[moment.throw.faces] for moment in opening)


@pytest.mark.parametrize("games", [1, 2, 29, 1000, 10**12])
def test_tables_keep_in_step_and_never_go_back(games):
    runs = [simulate(dice, games=games) for dice in (Dice(), ENDLESS, Dice([1, 0, 0, 0, 0, 0]))]
    told = moments(runs)
    assert len(set(map(len, told))) == 1
    for run, table in zip(runs, told, strict=True):
        counts = [(moment.games, moment.wins) for moment in table]
        assert (counts, counts[-1]) == (sorted(counts), (games, run.wins))
        assert set(counts) - {(0, 0)} <= set(win_trace(run))
        assert sum(moment.throw is not None for moment in table) <= MOST_OPENING_THROWS
    start = first_moments(runs, 8)
    assert 1 <= len(start[0]) <= 8
    assert start == [table[: len(start[0])] for table in told]
