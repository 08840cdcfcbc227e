from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from craps_core import Dice, InputError, house_edge, simulate, solve
from tests.core.reference import CASINO, any_dice


@pytest.mark.parametrize(
    ("rate", "win", "on_pass", "on_six"),
    [
        (6.5, F(904927, 1807455), -0.1327, -3.6232),
        (7, F(641, 1260), -1.7460, -8.3333),
        (8, F(201917, 384540), -5.0174, -16.6667),
    ],
)
def test_reference_values(rate, win, on_pass, on_six):
    dice = Dice(throws_per_seven=rate)
    assert solve(dice).win == win
    edges = [round(100 * float(house_edge(bet, dice)), 4) for bet in ("pass", "place-6")]
    assert edges == [on_pass, on_six]


def test_one_seven_in_six_is_fair():
    assert Dice(throws_per_seven=6).pair_chances == Dice().pair_chances
    assert (Dice(throws_per_seven=6).is_fair, Dice(throws_per_seven=7).is_fair) == (True, False)


@settings(max_examples=30)
@given(any_dice, st.fractions(1, 50, max_denominator=20))
def test_each_pair_keeps_its_proportion_among_sevens_or_the_rest(plain, rate):
    assume(0 < plain.total_chances[7] < 1)
    dice = Dice(plain.first, plain.second, throws_per_seven=rate)
    pairs = list(product(range(1, 7), repeat=2))
    weights = {(a, b): plain.first[a - 1] * plain.second[b - 1] for a, b in pairs}
    for is_seven, share in ((True, 1 / rate), (False, 1 - 1 / rate)):
        group = {pair: weight for pair, weight in weights.items() if (sum(pair) == 7) == is_seven}
        for pair, weight in group.items():
            assert dice.pair_chances[pair] == share * weight / sum(group.values())
    for total, chance in dice.total_chances.items():
        assert chance == sum(dice.pair_chances[pair] for pair in pairs if sum(pair) == total)


@pytest.mark.parametrize("games", [200_000, 10**9])
def test_the_simulation_follows_it(games):
    dice = Dice([2, 1, 1, 1, 1, 2], throws_per_seven=9)
    exact, run = solve(dice), simulate(dice, CASINO, games, seed=1)
    assert abs(run.win.value - exact.win) < 4 * 0.5 / games**0.5
    assert (
        abs(run.mean_throws.value - exact.mean_throws) < 4 * (exact.variance_throws / games) ** 0.5
    )


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ([1, 1, 1, 0, 0, 0], None, "cannot throw a 7"),
        ([1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1], "nothing but 7"),
    ],
)
def test_dice_with_nothing_to_control_are_refused(first, second, message):
    with pytest.raises(InputError, match=message):
        Dice(first, second, throws_per_seven=7)


@pytest.mark.parametrize("rate", [0, 0.99, -7, "seven", float("nan"), float("inf"), True])
def test_a_bad_rate_is_refused(rate):
    with pytest.raises(InputError, match="throws for each 7 must be a number from 1"):
        Dice(throws_per_seven=rate)
