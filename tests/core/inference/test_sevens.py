from fractions import Fraction as F
from math import comb

import numpy as np
import pytest
from scipy import stats

from craps_core import InputError
from craps_core.inference.sevens import SevensTest, throws_to_show


def caught(share, rolls, threshold):
    """The exact power, by ranking every possible count by its chance with fair dice."""
    counts = np.arange(rolls + 1)
    fair = stats.binom.pmf(counts, rolls, 1 / 6)
    ranked = np.argsort(fair)
    return stats.binom.pmf(ranked[fair[ranked].cumsum() < threshold], rolls, share).sum()


def test_reference_values():
    assert round(SevensTest(300, 2100).p_value, 4) == 0.0031
    assert round(SevensTest(74, 500).p_value, 3) == 0.280
    assert (SevensTest(300, 2100).suspicious, SevensTest(74, 500).suspicious) == (True, False)
    assert throws_to_show(7) == 1854


def test_the_p_value_counts_the_cases_on_both_sides():
    ways = [comb(20, sevens) * 5 ** (20 - sevens) for sevens in range(21)]
    for sevens, own in enumerate(ways):
        known = sum(other for other in ways if other <= own) / 6**20
        assert SevensTest(sevens, 20).p_value == pytest.approx(known)


@pytest.mark.parametrize("rolls", [1, 5, 11, 36, 500, 10**6, 11 * 10**9])
def test_scipy_agrees_at_any_size(rolls):
    near = rolls / 6 + np.linspace(-5, 5, 21) * (rolls * 5 / 36) ** 0.5
    for sevens in {0, rolls, *near.clip(0, rolls).astype(int).tolist()}:
        known = stats.binomtest(sevens, rolls, 1 / 6).pvalue
        assert SevensTest(sevens, rolls).p_value == pytest.approx(known, rel=1e-3)


@pytest.mark.parametrize("rolls", [30, 240, 2100])
@pytest.mark.parametrize("threshold", [0.05, 0.0125])
def test_the_stated_shooter_is_caught_four_times_in_five(rolls, threshold):
    stated = SevensTest(0, rolls, threshold).could_miss
    assert 0 < stated < 1 / 6
    assert caught(stated, rolls, threshold) == pytest.approx(0.8, abs=0.001)


def test_a_short_log_cannot_show_too_few_sevens():
    test = SevensTest(0, 12)
    assert (test.suspicious, test.could_miss, test.throws_per_seven) == (False, 0, None)


@pytest.mark.parametrize("claim", [1, 2, 5, 6.5, 7, 8, 12, 100, 1000])
@pytest.mark.parametrize("threshold", [0.05, 0.0125])
def test_the_throws_needed_show_a_true_claim(claim, threshold):
    throws = throws_to_show(claim, threshold)
    assert caught(1 / claim, throws, threshold) >= 0.77
    assert caught(1 / claim, throws // 2, threshold) < 0.77


def test_a_fair_claim_cannot_be_shown():
    assert throws_to_show("6.0") is None


@pytest.mark.parametrize("claim", ["0.5", "6.001", "1001", "seven", "", "nan"])
def test_a_bad_claim_is_refused(claim):
    with pytest.raises(InputError, match="from 1 to 1,000 with at most 2 decimal places"):
        throws_to_show(claim)


def test_the_counted_rate():
    assert SevensTest(300, 2100).throws_per_seven == 7
    assert SevensTest(74, 500).throws_per_seven == F("6.7568")
