from collections import Counter
from functools import reduce
from itertools import islice

import pytest
from scipy import stats

from craps_core import Dice, simulate
from craps_core.play import MOST_THROWS_AT_ONCE, THROWS_REMEMBERED, Scoreboard, replay, with_faces
from tests.core.reference import CASINO, FAIR, FLATS, SEVEN_ELEVEN

SCRIPT = [(3, 4), (1, 1), (2, 2), (5, 6), (1, 3), (4, 4), (6, 1), (4, 5)]


def test_scripted_throws_at_the_table():
    table = reduce(Scoreboard.after, SCRIPT, Scoreboard(FAIR, CASINO, 1))
    assert (table.wins, table.losses, table.point, table.throws) == (2, 2, 9, 8)
    assert [throw.faces for throw in table.latest] == [(4, 5)]


def test_scripted_throws_replayed_under_two_rule_sets():
    casino, other = (replay(map(sum, SCRIPT), rules) for rules in (CASINO, SEVEN_ELEVEN))
    assert (casino.won, casino.lost, casino.unfinished_point) == ({1: 1, 3: 1}, {1: 1, 2: 1}, 9)
    assert (other.won, other.lost, other.unfinished_throws) == ({1: 1}, {3: 2}, 1)
    assert casino.length_counts(2) == [[1, 1], [1, 1]]
    assert casino.mean_throws.value == 7 / 4


def test_playing_uses_the_dice():
    table = Scoreboard(FLATS, CASINO, 1)
    for _ in range(60):
        table = table.play(100)
    assert (table.games, table.point) == (6000, None)
    assert abs(table.wins / 6000 - 0.439048) < 0.025


def test_a_game_that_drags_on_hands_control_back():
    table = Scoreboard(Dice([10**9, 1, 0, 0, 0, 0]), CASINO, 1).after((2, 2)).play()
    assert (table.point, table.throws) == (4, MOST_THROWS_AT_ONCE + 1)


def test_a_long_game_keeps_the_throw_that_set_its_point():
    table = reduce(Scoreboard.after, [(3, 4), (4, 6), *[(2, 3)] * 30], Scoreboard(FAIR, CASINO, 1))
    assert [throw.number for throw in table.latest] == [1, *range(21, 32)]
    assert (table.latest[0].faces, len(table.latest)) == ((4, 6), THROWS_REMEMBERED)


def test_playing_follows_dice_control():
    table = Scoreboard(Dice(throws_per_seven=1), CASINO, 1).play(200)
    assert (table.wins, table.throws) == (200, 200)


@pytest.mark.parametrize(
    ("dice", "rules"),
    [(FAIR, CASINO), (Dice([1, 2, 3, 4, 5, 6], throws_per_seven=9), SEVEN_ELEVEN)],
)
def test_faces_agree_with_the_run_and_with_the_dice(dice, rules):
    run = simulate(dice, rules, games=5000)
    throws = [throw for _, throw in with_faces(run, 5000)]
    games = replay((throw.total for throw in throws), rules)
    assert games.length_counts(30) == run.length_counts(30).tolist()
    assert (len(throws), games.unfinished_throws) == (run.total_throws, 0)
    seen = Counter(throw.faces for throw in throws)
    expected = [float(chance) * len(throws) for chance in dice.pair_chances.values()]
    assert stats.chisquare([seen[pair] for pair in dice.pair_chances], expected).pvalue > 0.01


def test_faces_come_one_at_a_time_and_the_same_each_time():
    run = simulate(games=10**9)
    assert list(islice(with_faces(run, 1000), 50)) == list(with_faces(run, 60))[:50]
