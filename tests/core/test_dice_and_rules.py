from dataclasses import FrozenInstanceError
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_core import Dice, InputError, Rules, solve
from craps_core.checks import exact_number, number_text, whole_number
from craps_core.rules import Outcome


def test_decimals_are_read_as_written():
    dice = Dice([0.1, "0.2", "1/6", np.int64(1), np.float64(0.3), "1e-3"])
    assert dice.first == (F(1, 10), F(1, 5), F(1, 6), 1, F(3, 10), F(1, 1000))


@pytest.mark.parametrize("weight", [0.1667, 1 / 6, 10**9, "1e-20"])
def test_weights_need_not_sum_to_one(weight):
    dice = Dice([weight] * 6)
    assert dice.is_fair
    assert solve(dice).win == F(244, 495)


@pytest.mark.parametrize(
    "weight",
    [
        -1,
        "x",
        "",
        None,
        True,
        float("nan"),
        float("inf"),
        "1e999999999",
        "1e-999999999",
        "1/0",
        10**9 + 1,
        "1e-21",
        "1" * 5000,
        pytest.param(10**5000, id="huge"),
        1j,
        [1],
    ],
)
def test_a_bad_weight_names_its_face_and_the_limits(weight):
    with pytest.raises(InputError, match=r"face 3 .* 1,000,000,000 .* 20 decimal places"):
        Dice([1, 1, weight, 1, 1, 1])


@pytest.mark.parametrize(
    ("weights", "message"),
    [([0] * 6, "All six"), ([1] * 5, "has 5"), ([1] * 7, "has 7"), ("111111", "list"), (6, "list")],
)
def test_a_bad_die_is_refused(weights, message):
    with pytest.raises(InputError, match=message):
        Dice([1] * 6, weights)


def test_the_message_on_weights_tells_which_fractions_may_be_written():
    assert Dice(["1/999", "0.0002", F(1, 5000), 1, 1, 1]).first[:3] == (
        F(1, 999),
        *[F(1, 5000)] * 2,
    )
    with pytest.raises(InputError, match=r"three digits after the slash, but it is .1/5000"):
        Dice(["1/5000", 1, 1, 1, 1, 1])


@pytest.mark.parametrize(
    "written",
    [
        "Dice()",
        "Dice([2, 1, 1, 1, 1, 2])",
        "Dice([1, 1, 1, 1, 1, 1], [0.1, 2.5, 0, 1000000000, 1, 1])",
        "Dice([Fraction(1, 6), '0.12345678901234567891', 1, 1, 1, 1])",
        "Dice(throws_per_seven=7)",
        "Dice([2, 1, 1, 1, 1, 2], throws_per_seven=6.5)",
    ],
)
def test_dice_read_as_they_were_written(written):
    assert repr(eval(written, {"Dice": Dice, "Fraction": F})) == written


def test_dice_control_sets_the_chance_of_7_and_keeps_the_other_proportions():
    plain, set_ = Dice([2, 1, 1, 1, 1, 2]), Dice([2, 1, 1, 1, 1, 2], throws_per_seven=7)
    assert set_.total_chances[7] == F(1, 7)
    for pair, chance in plain.pair_chances.items():
        scale = F(1, 7) / F(3, 16) if sum(pair) == 7 else F(6, 7) / F(13, 16)
        assert set_.pair_chances[pair] == chance * scale


def test_dice_are_frozen_values():
    assert {Dice(), Dice([1] * 6, [1.0] * 6)} == {Dice()}
    with pytest.raises(FrozenInstanceError):
        Dice().first = ()


@given(st.fractions(0, 10**9, max_denominator=9) | st.decimals(0, 10**9, places=20).map(F))
def test_a_number_survives_being_written(number):
    assert exact_number(number_text(number)) == number


@pytest.mark.parametrize("text", ["2500000", "2,500,000", "2 500 000", "2.5e6", "2.5 Million"])
def test_counts_are_read_as_people_write_them(text):
    assert whole_number(text, "It", 1, 10**7) == 2_500_000


@pytest.mark.parametrize("text", ["10.000", "1,5", "2.5", "0", "many", "1e8"])
def test_unclear_or_out_of_range_counts_are_refused(text):
    with pytest.raises(InputError, match="from 1 to 10,000,000"):
        whole_number(text, "It", 1, 10**7)


def test_named_rules_are_plain_data():
    assert Rules.named("casino") == Rules({7, 11}, {2, 3, 12}, {7})


def test_making_the_point_is_checked_before_losing():
    rules = Rules({11}, set(), {6, 7})
    assert rules.outcome(7, point=7) is Outcome.WON
    assert rules.outcome(6, point=7) is Outcome.LOST


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules({7}, {2, 7}, {7}), "7 cannot both win and lose"),
        (lambda: Rules({13}, {2}, {7}), "from 2 to 12"),
        (lambda: Rules(7, {2}, {7}), "set of totals"),
        (lambda: Rules.named("vegas"), "casino, seven-eleven, crapless"),
        (lambda: solve(Dice(), "casino"), "Rules.named"),
        (lambda: solve([1] * 6), "Dice"),
    ],
)
def test_bad_rules_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
