import pytest

from craps_core import Dice, simulate
from craps_core.simulation.length_trace import length_trace
from craps_core.simulation.run import first_games
from tests.core.reference import FAIR, SLOW


@pytest.mark.parametrize(
    ("dice", "games", "bins", "tail"),
    [
        (FAIR, 1, 20, 10),
        (FAIR, 31, 1, 1),
        (FAIR, 100_000, 20, 10),
        (FAIR, 345_678, 5, 12),
        (SLOW, 200_000, 1001, 1000),
        (Dice([1, 0, 0, 0, 0, 0]), 10**6, 20, 2),
    ],
)
def test_each_entry_is_the_run_of_that_many_games(dice, games, bins, tail):
    run = simulate(dice, games=games)
    trace = length_trace(run, bins, tail)
    assert [entry.games for entry in trace] == [each.games for each in run.trace]
    for played, counts, long_games in trace[:3] + trace[3:-5:7] + trace[-5:]:
        shorter = simulate(dice, games=played)
        assert counts.tolist() == shorter.length_counts(bins).tolist()
        assert long_games == shorter.games_of_at_least(tail)


def test_a_few_first_games_are_the_start_of_them_all():
    run = simulate(games=20_000)
    assert first_games(run, 30).throws.tolist() == first_games(run).throws[:30].tolist()
