from fractions import Fraction as F
from itertools import product
from math import log, prod

import pytest
from hypothesis import example, given, settings

from craps_core import Dice, Rules, solve_hand
from tests.core.reference import CASINO, FAIR, FLATS, any_dice, any_rules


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
    assert solve_hand(dice).median_throws is None


@settings(max_examples=30)
@given(any_dice, any_rules)
@example(FAIR, CASINO)
@example(Dice([1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 1]), Rules((), (), {4, 7}))
def test_the_median_is_the_first_length_that_half_of_the_hands_end_within(dice, rules):
    hand = solve_hand(dice, rules)
    if (median := hand.median_throws) and median < 200:
        assert hand.at_least(median + 1) <= F(1, 2) < hand.at_least(median)


def test_the_median_of_fair_dice_and_of_hands_too_long_to_step_through():
    assert solve_hand().median_throws == 6
    # The end of such a hand is a rare event, so its length is exponential.
    hand = solve_hand(Dice([10**9, 0, 0, 0, 0, 0], [10**9, 0, 1, 0, 0, 10**9]))
    assert hand.median_throws == pytest.approx(hand.mean_throws * log(2), rel=1e-6)
    assert hand.median_throws > 10**8
