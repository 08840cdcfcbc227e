"""Each mistake's value against a published one, or against a program that makes that mistake."""

import random
from fractions import Fraction as F
from itertools import count, islice, takewhile

import numpy as np
import pytest

from craps_core import Dice, Rules, solve
from craps_core.inference.mistakes import all_mistakes, common_mistakes
from craps_core.rules import RULE_NAMES

MISTAKES = {mistake.name: mistake for mistake in all_mistakes(solve())}
GAMES = 200_000
NEAR = 0.004  # 3.6 standard errors.


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("No loss on a first 2, 3 or 12", 0.514755),
        ("11 also loses after the point", 0.448588),
        ("No loss on a first 2, 3 or 12, and 11 also loses after the point", 0.465872),
        ("One draw from 2 to 12 in place of two dice", 5 / 11),
        ("One draw from 1 to 12 in place of two dice", 11 / 24),
        ("A point is never lost", 8 / 9),
        ("Only first-throw wins are counted", 2 / 9),
        ("Wins divided by losses", 244 / 251),
        ("Losses are counted as wins", 251 / 495),
        ("Whole-number division", 0),
        ("No win is counted", 0),
        ("Every game is counted as a win", 1),
        ("One draw is used for both dice", 2 / 3),
        ("The point stays at 4 for all later games", 1 / 3),
        ("The point stays at 6 for all later games", 5 / 11),
        ("Don't pass is played, with a first 12 as a push", 949 / 1980),
        ("Don't pass is played, with a first 12 left out", 949 / 1925),
        ("A loss is counted, but the point loop runs on", 4 / 9),
        ("One draw from 2 to 12 in place of two dice, and a point is never lost", 8 / 11),
        ("A first 11 does not win", 244 / 495 - 2 / 36 * 3 / 4),
    ],
)
def test_a_known_value(name, value):
    assert float(MISTAKES[name].value) == pytest.approx(value, abs=5e-7)


def two(die):
    return lambda rng, size: die(rng.random((2, size))).sum(axis=0)


def played(throw=None, also_wins=(), loses=(7,), throws=1000):
    """The games that a program won, lost and left open."""
    throw = throw or two(lambda u: np.floor(6 * u) + 1)
    rng = np.random.default_rng(1)
    first = throw(rng, GAMES)
    wins, points = np.isin(first, [7, 11]).sum(), first[~np.isin(first, [2, 3, 7, 11, 12])]
    while points.size and throws:
        totals = throw(rng, points.size)
        won = (totals == points) | np.isin(totals, also_wins)
        wins, points, throws = wins + won.sum(), points[~won & ~np.isin(totals, loses)], throws - 1
    return wins / GAMES, 1 - (wins + points.size) / GAMES, points.size / GAMES


def near(name):
    return pytest.approx(float(MISTAKES[name].value), abs=NEAR)


@pytest.mark.parametrize(
    ("name", "die"),
    [
        ("Dice drawn from 0 to 5", lambda u: np.floor(6 * u)),
        ("Dice drawn from 1 to 5", lambda u: np.floor(5 * u) + 1),
        ("Dice drawn from 0 to 6", lambda u: np.floor(7 * u)),
        ("Dice drawn from 1 to 7", lambda u: np.floor(7 * u) + 1),
        ("Dice made by rounding a number from 1 to 6", lambda u: np.round(5 * u + 1)),
        ("Dice made by rounding a number from 0 to 6", lambda u: np.round(6 * u)),
        ("Dice made by rounding a number from 1 to 7", lambda u: np.round(6 * u + 1)),
    ],
)
def test_a_program_with_wrong_dice(name, die):
    assert played(two(die))[0] == near(name)


@pytest.mark.parametrize(
    ("low", "high"),
    [*((low, high) for low in (0, 1, 2) for high in (10, 11, 12, 13)), (1, 6), (0, 5), (0, 6)],
)
def test_a_program_with_one_draw(low, high):
    ends = f"{low} to {high}"
    (name,) = (
        name
        for name, mistake in MISTAKES.items()
        if name.endswith("of two dice") and f" {ends}" in name + mistake.hint.partition(". ")[2]
    )
    assert played(lambda rng, size: rng.integers(low, high + 1, size))[0] == near(name)


def test_programs_that_mishandle_the_point():
    assert played(loses=())[0] == near("A point is never lost")
    assert played(loses=(2, 3, 7, 12))[0] == near("2, 3 or 12 also loses after the point")
    reused = played(also_wins=(7, 11), loses=(2, 3, 12))
    assert reused[0] == near("The first throw's tests are used after the point too")
    won, lost, _ = played(throws=0)
    assert won / (won + lost) == near("A point is dropped, and a new game starts")
    won, lost, missed = played(throws=1)
    assert won == near("The point gets one throw, and a miss loses")
    assert won + missed == near("The point gets one throw, and a miss wins")
    assert won / (won + lost) == near("The point gets one throw, and a miss is not counted")


def test_a_program_whose_loop_runs_on_after_a_win():
    rng, wins, losses = random.Random(1), 0, 0
    throws = (sum(rng.choices(range(1, 7), k=2)) for _ in count())
    for point in islice(throws, 30_000):
        wins, losses = wins + (point in (7, 11)), losses + (point in (2, 3, 12))
        if point not in (2, 3, 7, 11, 12):
            wins, losses = wins + [*takewhile((7).__ne__, throws)].count(point), losses + 1
    value = MISTAKES["A win is counted, but the point loop runs on"].value
    assert wins / (wins + losses) == pytest.approx(value, abs=0.008)


@pytest.mark.parametrize("meant", RULE_NAMES)
def test_every_change_of_one_total_to_any_named_rules_has_a_cause(meant):
    rules, found = Rules.named(meant), {each.value for each in MISTAKES.values()} | {solve().win}
    for total in range(2, 13):
        wins, loses, ends = rules.first_wins, rules.first_loses, rules.point_loses
        changed = (
            Rules(wins ^ {total}, loses - {total}, ends),
            Rules(wins - {total}, loses ^ {total}, ends),
            Rules(wins, loses, ends ^ {total}),
        )
        assert {solve(rules=each).win for each in changed} <= found | {solve(rules=rules).win}


@pytest.mark.parametrize("weights", [[1] * 6, [1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [1, 2] * 3])
@pytest.mark.parametrize(
    "rules", [*map(Rules.named, ("seven-eleven", "crapless")), Rules([], [], []), solve().rules]
)
def test_any_game_lists_only_mistakes_that_change_it_and_each_once(weights, rules):
    exact = solve(Dice(weights), rules)
    mistakes = all_mistakes(exact)
    assert {*common_mistakes(exact)} <= {*mistakes}
    assert all(isinstance(each.win, F) and each.value != exact.win for each in mistakes)
    assert len({each.name for each in mistakes}) == len(mistakes) > 0
