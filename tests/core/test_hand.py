from fractions import Fraction as F
from itertools import product
from math import prod

import pytest

from craps_core import Dice, solve_hand
from tests.core.reference import FLATS


def test_published_values():
    assert solve_hand().mean_throws == F(1671, 196)
    assert round(1 / solve_hand().at_least(154)) == 5_590_264_072
    assert round(float(solve_hand(FLATS).mean_throws), 6) == 8.011054


@pytest.mark.parametrize("throws", [2, 101, 1000])
@pytest.mark.parametrize("dice", [FLATS, Dice([10**9, "1e-20", 1, 0, 0, "1e-20"])])
def test_the_rounded_chance_keeps_the_digits_of_both_outcomes(dice, throws):
    exact, rounded = solve_hand(dice).at_least(throws), solve_hand(dice).nearly_at_least(throws)
    assert abs(rounded - exact) <= min(exact, 1 - exact) / 10**50


def test_against_every_sequence_of_four_throws():
    def survives(totals):
        point = None
        for total in totals:
            if point and total == 7:
                return False
            if point is None and total in (4, 5, 6, 8, 9, 10):
                point = total
            elif total == point:
                point = None
        return True

    sequences = filter(survives, product(range(2, 13), repeat=4))
    chance = sum(prod(FLATS.total_chances[total] for total in totals) for totals in sequences)
    assert solve_hand(FLATS).at_least(5) == chance
    lengths = solve_hand(FLATS).length_chances(5)
    assert (lengths[0], lengths[-1], sum(lengths)) == pytest.approx((0, chance, 1))


@pytest.mark.parametrize(
    "dice", [Dice([1, 1, 1, 0, 0, 0]), Dice([1, 0, 0, 0, 0, 0], [0] * 5 + [1])]
)
def test_a_hand_that_never_ends(dice):
    assert (solve_hand(dice).mean_throws, solve_hand(dice).at_least(500)) == (None, 1)
