from fractions import Fraction
from itertools import pairwise

import pytest
from scipy.stats import binom, binomtest

from craps_core.classroom.live import Round, RoundEntry, bell_span, outline
from craps_core.classroom.mystery import Says
from craps_core.rules import CASINO

WIN = Fraction(244, 495)


def test_only_finished_runs_are_pooled():
    entries = RoundEntry(wins=40), RoundEntry(0.5, Says.FAIR, 50), RoundEntry(0.2, Says.FAIR)
    played = Round(1, None, CASINO, 100, entries=entries)
    wilson = binomtest(90, 200).proportion_ci(method="wilson")
    assert (played.pooled.low, played.pooled.high) == pytest.approx(tuple(wilson))
    assert played.spread == pytest.approx(0.05 * 2**0.5)
    assert (played.guesses, played.answers) == ([0.5, 0.2], {Says.FAIR: 2})


def test_a_small_bell_has_a_step_for_each_count():
    corners = outline(10, WIN, bell_span(10, WIN))
    assert [x for x, _ in corners[::2]] == [wins - 0.5 for wins in range(11)]
    assert [h for _, h in corners[::2]] == pytest.approx(binom.pmf(range(11), 10, float(WIN)))


@pytest.mark.parametrize("games", [1, 100, 3_000, 10**12])
@pytest.mark.parametrize("win", [WIN, Fraction(0), Fraction(1), Fraction(1, 1_000)])
def test_a_bell_holds_nearly_every_result(games, win):
    corners = outline(games, win, bell_span(games, win))
    area = sum((b - a) * (left + right) / 2 for (a, left), (b, right) in pairwise(corners))
    assert area == pytest.approx(1, abs=0.002)
