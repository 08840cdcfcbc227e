from fractions import Fraction as F

import pytest
from scipy import stats

from craps_core import Dice, InputError, solve
from craps_core.result_check import Claim, common_slips, usual_wins

WIN = F(244, 495)


def fitting(claim):
    return [slip.name for slip in common_slips(solve()) if slip.fits(claim)]


def test_the_usual_range_of_wins():
    assert usual_wins(10_000, WIN) == (4831, 5027)
    assert (usual_wins(10**12, F(0)), usual_wins(7, F(1))) == ((0, 0), (7, 7))
    low, high = usual_wins(10**12, WIN)
    assert high - low == pytest.approx(2 * 1.96 * 499_950, rel=1e-4)


def test_the_values_of_the_slips():
    values = [slip.value for slip in common_slips(solve())]
    assert [round(float(value), 6) for value in values[:3]] == [0.514755, 0.448588, 0.465872]
    assert values[3:] == [F(5, 11), F(2, 9), F(244, 251)]


def test_a_slip_that_changes_nothing_is_not_listed():
    assert 1 not in [slip.value for slip in common_slips(solve(Dice([0, 0, 1, 0, 0, 0])))]


def test_the_p_value_is_binomial():
    known = 2 * stats.binom.cdf(4800, 10_000, float(WIN))
    assert Claim.from_wins(10_000, "4,800").p_value(WIN) == pytest.approx(known)


def test_slips_that_fit():
    assert fitting(Claim.from_wins(100_000, 22_200)) == ["Only first-throw wins are counted"]
    assert fitting(Claim.from_rate(10_000, "0.96")) == ["Wins divided by losses"]
    assert fitting(Claim.from_wins(100_000, 70_000)) == []


@pytest.mark.parametrize("text", ["0.493", "49.3%", "49.3", " 49,3 % ", "4.93e-1"])
def test_a_rounded_rate_is_not_held_against_the_program(text):
    claim = Claim.from_rate(10**12, text)
    assert claim.rate == F(493, 1000)
    assert claim.p_value(WIN) == 1


def test_a_rate_is_held_to_the_digits_it_shows():
    assert Claim.from_rate(10**12, "0.49300").p_value(WIN) < 1e-9
    assert Claim.from_rate(1000, "0").p_value(WIN) < 1e-9


@pytest.mark.parametrize("text", ["", "abc", "nan", "-0.1", "1.002", "101%", "1e999999999"])
def test_a_rate_must_be_a_rate(text):
    with pytest.raises(InputError, match="from 0 to 1"):
        Claim.from_rate(100, text)


def test_more_wins_than_games():
    with pytest.raises(InputError, match=r"more wins \(11\) than games \(10\)"):
        Claim.from_wins(10, 11)
