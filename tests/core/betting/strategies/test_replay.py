"""Scripted throws, settled by hand."""

import numpy as np
import pytest

from craps_core import InputError, Rules
from craps_core.betting.strategies import Line, Strategy, follow_strategy, replay_strategy


def rolls(script):
    """Totals, or two faces such as 4-4."""
    return [tuple(map(int, r.split("-"))) if "-" in r else int(r) for r in script.split()]


def nets(lines, script, rules="casino", **stops):
    played = replay_strategy(Strategy(lines), rolls(script), Rules.named(rules), **stops)
    return [cents / 100 for cents in played]


@pytest.mark.parametrize(
    ("line", "script", "expected"),
    [
        (Line({"pass": 10}), "7 2 8 2 8 5 7", [10, 0, 0, 0, 10, 10, 0]),
        (Line({"pass": 10}, odds="1x"), "4 11 4", [0, 0, 30]),
        (Line({"pass": 10}, odds="3-4-5x"), "6 7 9 9", [0, -60, -60, 10]),
        (Line({"pass": 10}, odds="3x"), "6 7 4 4", [0, -40, -40, 30]),
        (Line({"dont-come": 10}, odds="3x"), "6 4 7", [0, 0, 40]),
        (Line({"pass": 1}, odds="100x"), "10 10", [0, 201]),
        (Line({"dont-pass": 10}), "12 3 11", [0, 10, 0]),
        (Line({"dont-pass": 10}, odds="1x"), "4 7 4 4", [0, 20, 20, -10]),
        # No come bet on the come-out. There its odds are off, and come back after a 7.
        (Line({"come": 10}, odds="2x"), "7 6 4 6 7", [0, 0, 0, 0, -10]),
        (Line({"come": 10}, odds="2x"), "6 4 6 4", [0, 0, 0, 10]),
        (Line({"come": 10}, odds="2x"), "6 4 11 4 11", [0, 0, 0, 50, 60]),
        (Line({"come": 10}, most=2), "6 4 7", [0, 0, 0]),
        (Line({"come": 10}, most=2), "6 4 5 9 7", [0, 0, 0, 0, -20]),
        (Line({"come": 10}, most=2), "6 4 4 4", [0, 0, 10, 20]),
        (Line({"dont-come": 10}, odds="1x"), "6 4 6 7", [0, 0, 0, 20]),
        (Line({"place-6": 12}), "6 6 7 5 7", [0, 14, 14, 14, 2]),
        (Line({"place-6": 1}), "4 6", [0, 1.16]),
        (Line({"place-6": 12, "buy-4": 20}, skip_point=True), "6 4 6 4 7", [0, 39, 39, 39, 27]),
        (Line({"lay-4": 40}), "7 4", [19, -21]),
        (Line({"put-6": 10}), "6 7", [10, 0]),
        (Line({"hard-8": 5}), "4-4 4-4 3-1 2-6", [0, 45, 45, 40]),
        (Line({"hop-2-5": 1}), "5-2 3-4", [15, 14]),
        (Line({"world": 5}), "7 12", [0, 26]),
        (Line({"field": 5}, when="point"), "2 4 2 7", [0, 0, 10, 5]),
        (Line({"any-craps": 1}, when="come-out"), "2 4 2", [7, 6, 6]),
        (Line({"field": 1}, {"field": 5}), "3 3 3 5 3", [1, 6, 11, 6, 7]),
        (Line({"field": 1}, {"field": 5}, at_end="restart"), "3 3 3", [1, 6, 7]),
        (Line({"field": 1}, {"field": 5}, on_loss="stay"), "3 5 5", [1, -4, -9]),
        # Up twice, and then back a step at a time, but never below the first.
        (
            Line({"field": 1}, {"field": 2}, {"field": 5}, on_win="back", on_loss="next"),
            "5 5 3 3 3 3",
            [-1, -3, 2, 4, 5, 6],
        ),
        (Line({"field": 1}, {"field": 2}, {"field": 5}, on_loss="back"), "3 3 5 5", [1, 3, -2, -4]),
        # Down until the next shooter: a made point and a 7 on the come-out do not bring it back.
        (Line({"field": 1}, at_end="down"), "4 4 7 9 7 3", [1, 1, 1, 1, 1, 2]),
        (
            Line({"pass": 1}, {"pass": 2}, on_win="restart", on_loss="next"),
            "2 2 7 7",
            [-1, -3, -1, 0],
        ),
        (Line({"fire": 1}), "4 4 4 4 5 5 7 6 6 8 8 9 7", [0] * 12 + [24]),
        (Line({"fire": 1}), "4 4 5 5 6 6 9 7 4 7", [0] * 7 + [-1, -1, -2]),
        (Line({"fire": 1}), "4 4 5 5 6 6 8 8 9 9 10 10 4 7", [0] * 11 + [999] * 3),
        (Line({"small": 1}), "7 2 3 4 5 6 2 7 7", [-1, -1, -1, -1, -1, 29, 29, 29, 28]),
        (Line({"all": 1}), "2 3 4 5 6 8 9 10 11 12", [0] * 9 + [150]),
    ],
)
def test_scripted_throws(line, script, expected):
    assert nets([line], script) == expected


def test_the_crapless_table():
    assert nets([Line({"pass": 10}, odds="1x")], "2 2 11 7", "crapless") == [0, 70, 70, 50]
    assert nets([Line({"place-3": 4})], "12 3", "crapless") == [0, 11]


def test_a_player_who_cannot_cover_the_bets_lets_the_rest_play_out():
    line = [Line({"pass": 10}, odds="2x")]
    assert nets(line, "4 4 4 4", bankroll=25) == [0, 10, 10, 60]
    assert nets(line, "4 7 7", bankroll=15) == [0, -10]
    assert nets(line, "7", bankroll=5) == []


def test_a_player_at_the_goal_makes_no_new_bets_even_after_falling_back():
    lines = [Line({"pass": 10}, odds="2x"), Line({"field": 10}, when="point")]
    followed = list(follow_strategy(Strategy(lines), rolls("6 3 3 7 7"), bankroll=100, goal=110))
    expected = [(0, True), (10_00, True), (10_00, False), (0, False)]
    assert [(t.net, t.betting) for t in followed] == expected


def test_a_throw_in_full():
    *_, throw = follow_strategy(Strategy.named("three-point-molly"), [(3, 3), (1, 3), (5, 2)])
    assert (throw.faces, throw.point, throw.point_after, throw.sevens_out) == ((5, 2), 6, 0, True)
    assert [(w.bet.kind, w.stage.point, w.stake, w.odds, gain) for w, gain in throw.paid] == [
        ("pass", 6, 10_00, 20_00, -30_00),
        ("come", 4, 10_00, 20_00, -30_00),
        ("come", 0, 10_00, 0, 10_00),
    ]


def test_throws_can_come_from_numpy():
    assert replay_strategy(Strategy.named("pass"), np.array([[3, 4], [1, 1]])) == [10_00, 0]


@pytest.mark.parametrize(
    ("throws", "message"),
    [
        ([8], "both faces"),
        ([(0, 4)], "A face"),
        ([(1, 2, 3)], "two faces"),
        ("34", "must be a list"),
    ],
)
def test_bad_throws_are_refused(throws, message):
    with pytest.raises(InputError, match=message):
        replay_strategy(Strategy([Line({"hard-8": 1})]), throws)
