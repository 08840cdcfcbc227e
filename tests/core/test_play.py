from functools import reduce

from craps_core import Dice
from craps_core.play import MOST_THROWS_AT_ONCE, Table, replay
from tests.core.reference import CASINO, FAIR, FLATS, SEVEN_ELEVEN

SCRIPT = [(3, 4), (1, 1), (2, 2), (5, 6), (1, 3), (4, 4), (6, 1), (4, 5)]


def test_scripted_throws_at_the_table():
    table = reduce(Table.after, SCRIPT, Table(FAIR, CASINO, 1))
    assert (table.wins, table.losses, table.point, table.throws) == (2, 2, 9, 8)
    assert [throw.faces for throw in table.latest] == [(4, 5)]


def test_scripted_throws_replayed_under_two_rule_sets():
    casino, other = (replay(map(sum, SCRIPT), rules) for rules in (CASINO, SEVEN_ELEVEN))
    assert (casino.won, casino.lost, casino.unfinished_point) == ({1: 1, 3: 1}, {1: 1, 2: 1}, 9)
    assert (other.won, other.lost, other.unfinished_throws) == ({1: 1}, {3: 2}, 1)
    assert casino.length_counts(2) == [[1, 1], [1, 1]]
    assert casino.mean_throws.value == 7 / 4


def test_playing_uses_the_dice():
    table = Table(FLATS, CASINO, 1)
    for _ in range(60):
        table = table.play(100)
    assert (table.games, table.point) == (6000, None)
    assert abs(table.wins / 6000 - 0.439048) < 0.025


def test_a_game_that_drags_on_hands_control_back():
    table = Table(Dice([10**9, 1, 0, 0, 0, 0]), CASINO, 1).after((2, 2)).play()
    assert (table.point, table.throws) == (4, MOST_THROWS_AT_ONCE + 1)
