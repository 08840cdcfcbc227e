from fractions import Fraction as F

import pytest
from scipy import stats

from craps_core import InputError
from craps_core.inference.result_check import Claim, Verdict, usual_wins, wins_bars

WIN = F(244, 495)


def test_the_usual_range_of_wins():
    assert usual_wins(10_000, WIN) == (4831, 5027)
    assert (usual_wins(10**12, F(0)), usual_wins(7, F(1))) == ((0, 0), (7, 7))
    low, high = usual_wins(10**12, WIN)
    assert high - low == pytest.approx(2 * 1.96 * 499_950, rel=1e-4)


def test_the_p_value_is_binomial():
    known = 2 * stats.binom.cdf(4800, 10_000, float(WIN))
    assert Claim.from_wins(10_000, "4,800").p_value(WIN) == pytest.approx(known)


@pytest.mark.parametrize("text", ["0.493", "49.3%", "49.3", " 49,3 % ", "4.93e-1"])
def test_a_rounded_rate_is_not_held_against_the_program(text):
    claim = Claim.from_rate(10**12, text)
    assert claim.rate == F(493, 1000)
    assert claim.p_value(WIN) == 1


def test_a_rate_is_held_to_the_digits_it_shows():
    assert Claim.from_rate(10**12, "0.49300").p_value(WIN) < 1e-9
    assert Claim.from_rate(1000, "0").p_value(WIN) < 1e-9


@pytest.mark.parametrize(
    "text", ["", "#DIV/0!", "see row 1", "abc", "nan", "-0.1", "1.002", "101%", "1e999999999"]
)
def test_a_rate_must_be_a_rate(text):
    with pytest.raises(InputError, match="from 0 to 1"):
        Claim.from_rate(100, text)


def test_more_wins_than_games():
    with pytest.raises(InputError, match=r"more wins \(11\) than games \(10\)"):
        Claim.from_wins(10, 11)


@pytest.mark.parametrize("games", [1, 2, 10, 333, 100_000])
@pytest.mark.parametrize("win", [WIN, F(1, 1000), F(999_999, 10**6)])
def test_the_usual_range_is_scipys(games, win):
    assert usual_wins(games, win) == stats.binom.interval(0.95, games, float(win))


@pytest.mark.parametrize(
    ("games", "rate", "verdict"),
    [
        (10_000, "0.4929", Verdict.FITS),
        (10_000, "0.4831", Verdict.FITS),
        (10_000, "0.4830", Verdict.UNUSUAL),
        (10_000, "0.4765", Verdict.UNUSUAL),
        (10_000, "0.4764", Verdict.ALMOST_NEVER),
        (10, "0.4929", Verdict.NO_SUCH_RATE),
        (10_000, "0.492929", Verdict.NO_SUCH_RATE),
        (10_000, "244/495", Verdict.NO_SUCH_RATE),
        (10_000, "4929/10000", Verdict.FITS),
        (10, "0.5", Verdict.FITS),
        (10_000, "49%", Verdict.FITS),
        (10**6, "0.5", Verdict.TOO_FEW_DIGITS),
        (10**6, "0.4", Verdict.ALMOST_NEVER),
        (10**12, "0.493", Verdict.TOO_FEW_DIGITS),
        (3, "0.6666", Verdict.FITS),  # Cut off, not rounded.
        (3, "0.6665", Verdict.NO_SUCH_RATE),
        (10_000, "0.49290001", Verdict.FITS),  # Single precision.
        (10_000, "49.290000000000006%", Verdict.FITS),
    ],
)
def test_the_verdict(games, rate, verdict):
    assert Claim.from_rate(games, rate).verdict(WIN) is verdict


@pytest.mark.parametrize("games", [1, 7, 30, 999])
@pytest.mark.parametrize("digits", [1, 2, 4, 17])
def test_every_printed_rate_leads_back_to_its_wins(games, digits):
    for wins in range(games + 1):
        assert wins in Claim.from_rate(games, f"{wins / games:.{digits}f}").possible_wins()


def test_an_impossible_rate_names_its_neighbours():
    assert Claim.from_rate(10, "0.4929").no_such_rate() == (
        "No whole number of wins in 10 games gives this rate: 4 wins would be 0.4 and 5 wins "
        "would be 0.5."
    )


@pytest.mark.parametrize("text", ["Win rate: 0.4545", "p=.4545", "Gewinnquote: 0,4545"])
def test_a_rate_may_have_its_name_before_it(text):
    assert Claim.from_rate(10_000, text).possible_wins() == range(4545, 4546)


@pytest.mark.parametrize(
    "text", ["Error: 0.07", "Loss rate: 0.51", "Win rate: -0.45", "After 50 games: 0.46"]
)
def test_but_no_other_words_or_numbers(text):
    with pytest.raises(InputError, match="from 0 to 1"):
        Claim.from_rate(100, text)


def test_the_tail_of_38_wins_in_100():
    chance, wins, is_low = Claim.from_wins(100, 38).tail(WIN)
    assert (chance, wins, is_low) == (pytest.approx(0.015107, abs=5e-7), 38, True)
    assert Claim.from_wins(100, 38).p_value(WIN) == pytest.approx(0.030215, abs=5e-7)
    assert Claim.from_rate(1000, "0.53").tail(WIN)[1:] == (525, False)


def test_the_bars_of_a_short_run_are_the_binomial():
    wins, chances = zip(*wins_bars(10, WIN), strict=True)
    assert wins == tuple(range(n, n + 1) for n in range(11))
    assert chances == pytest.approx(stats.binom.pmf(range(11), 10, float(WIN)))


@pytest.mark.parametrize("games", [1, 999, 10**12])
@pytest.mark.parametrize("win", [F(0), WIN, F(1)])
def test_any_bars_hold_nearly_all_runs_and_part_at_a_cut(games, win):
    cut = usual_wins(games, win)[0]
    bars = wins_bars(games, win, (cut,))
    assert sum(chance for _, chance in bars) == pytest.approx(1, abs=1e-4)
    below = sum(chance for wins, chance in bars if wins[0] < cut)
    assert below == pytest.approx(stats.binom.cdf(cut - 1, games, float(win)), abs=1e-4)
