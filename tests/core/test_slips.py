from fractions import Fraction as F

import numpy as np
import pytest

from craps_core import Dice, Rules, solve
from craps_core.result_check import Claim
from craps_core.slips import common_slips, fitting_games, fitting_slips

SLIPS = {slip.name: slip for slip in common_slips(solve())}
GAMES = 400_000


def fitting(claim):
    return [slip.name for slip in fitting_slips(claim, SLIPS.values())]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("No loss on a first 2, 3 or 12", 0.514755),
        ("11 also loses after the point", 0.448588),
        ("No loss on a first 2, 3 or 12, and 11 also loses after the point", 0.465872),
        ("One draw from 2 to 12 in place of two dice", 5 / 11),
        ("Only first-throw wins are counted", 2 / 9),
        ("Wins divided by losses", 244 / 251),
        ("Losses are counted as wins", 251 / 495),
        ("Whole-number division", 0),
        ("One draw is used for both dice", 2 / 3),
    ],
)
def test_the_values_of_the_slips(name, value):
    assert float(SLIPS[name].value) == pytest.approx(value, abs=5e-7)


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
def test_a_program_with_wrong_dice_settles_where_its_slip_says(name, die):
    rng = np.random.default_rng(1)
    first = die(rng.random((2, GAMES))).sum(axis=0)
    wins, points = np.isin(first, [7, 11]).sum(), first[~np.isin(first, [2, 3, 7, 11, 12])]
    while points.size:
        totals = die(rng.random((2, points.size))).sum(axis=0)
        wins += (totals == points).sum()
        points = points[(totals != points) & (totals != 7)]
    assert wins / GAMES == pytest.approx(float(SLIPS[name].value), abs=0.0025)


def test_a_slip_that_changes_nothing_is_not_listed():
    assert 1 not in [slip.value for slip in common_slips(solve(Dice([0, 0, 1, 0, 0, 0])))]


def test_slips_that_fit():
    assert fitting(Claim.from_wins(100_000, 22_200)) == ["Only first-throw wins are counted"]
    assert fitting(Claim.from_rate(10_000, "0.96")) == ["Wins divided by losses"]
    assert fitting(Claim.from_rate(10_000, "0")) == ["Whole-number division"]
    assert fitting(Claim.from_rate(10_000, "0.0")) == ["Whole-number division"]
    assert fitting(Claim.from_wins(100_000, 70_000)) == []


@pytest.mark.parametrize("slip", SLIPS.values(), ids=list(SLIPS))
def test_the_best_fit_comes_first(slip):
    assert (
        fitting(
            Claim.from_wins(10_000, round(slip.win * 10_000))
            if not slip.per_loss
            else Claim.from_rate(10_000, f"{float(slip.value):.3f}")
        )[0]
        == slip.name
    )


def test_other_dice_and_rules_that_fit():
    abbasi = solve(Dice([2, 1, 1, 1, 1, 2]), Rules.named("seven-eleven"))
    assert fitting_games(Claim.from_wins(10_000, 4_929), abbasi) == [solve()]
    best, *_ = fitting_games(Claim.from_wins(100_000, 46_472), solve())
    assert best.win == F(26981, 57915)
    assert fitting_games(Claim.from_wins(10_000, 7_000), solve()) == []
