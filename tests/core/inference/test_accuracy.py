from fractions import Fraction as F
from math import comb

import numpy as np
import pytest
from scipy import stats

from craps_core import InputError, games_needed, solve
from craps_core.estimates import proportion, standard_error
from craps_core.inference.accuracy import (
    chance_ahead,
    chance_of_a_miss,
    chance_within,
    games_to_detect,
    repeat,
    shortened,
    typical_errors,
)
from tests.core.reference import CASINO, FAIR, FLATS

WIN = F(244, 495)


def test_published_game_counts():
    assert [games_needed(WIN, error) for error in (0.05, 0.01, 0.001)] == [1581, 39517, 3951665]
    assert games_needed(WIN, absolute_error=0.001) == 960_173
    assert games_needed(0.5, absolute_error=0.01, confidence=0.99) == 16_588


def test_a_certain_outcome_needs_one_game():
    assert games_needed(1, 0.01) == games_needed(0, absolute_error=0.01) == 1


@pytest.mark.parametrize(
    ("chance", "arguments", "message"),
    [
        (0, {"relative_error": 0.01}, "does not exist"),
        (WIN, {}, "either"),
        (WIN, {"relative_error": 0.1, "absolute_error": 0.1}, "either"),
        (WIN, {"relative_error": 0}, "relative error"),
        (WIN, {"relative_error": 0.1, "confidence": 95}, "confidence"),
        (float("nan"), {"relative_error": 0.1}, "chance"),
    ],
)
def test_bad_targets_are_refused(chance, arguments, message):
    with pytest.raises(InputError, match=message):
        games_needed(chance, **arguments)


def test_shortening_keeps_the_leading_digits():
    chance = solve().at_least(1000)
    assert 0 < 1 - shortened(chance) / chance < F(1, 10**149)
    assert shortened(WIN) == WIN


def test_the_needed_games_meet_the_target():
    assert chance_within(39_517, WIN, WIN / 100) == pytest.approx(0.95, abs=0.002)


def test_the_player_appears_ahead_by_luck():
    assert round(chance_ahead(10_000, WIN), 3) == 0.077
    assert chance_ahead(2, WIN) == pytest.approx(WIN**2)


def test_detection_has_the_stated_power():
    games = games_to_detect(F(1, 2), WIN, 0.95, 0.8)
    cutoff = stats.binom.ppf(0.025, games, 0.5)
    assert stats.binom.cdf(cutoff - 1, games, float(WIN)) == pytest.approx(0.8, abs=0.005)
    assert games_to_detect(WIN, WIN, 0.95, 0.8) is None


@pytest.mark.parametrize("games", [10_000, 10**12])
@pytest.mark.parametrize("tail", [None, 2, 10])
def test_repeats_scatter_as_they_should(games, tail):
    chance = solve(FLATS).at_least(tail) if tail else solve(FLATS).win
    repeats = repeat(FLATS, CASINO, games, 1, 1000, tail)
    error = standard_error(chance, games)
    scores = (np.array(repeats.shares) - float(chance)) / error
    assert stats.kstest(scores, "norm").pvalue > 1e-4
    assert 640 < repeats.within(chance, F(error)) < 730
    bars = repeats.spread(chance, F(error))
    assert sum(bar.runs for bar in bars) == 1000
    assert sum(bar.met for bar in bars) == repeats.within(chance, F(error))


def test_more_repeats_keep_the_first_ones():
    few, many = (repeat(FAIR, CASINO, 10_000, 1, count) for count in (10, 1000))
    assert many.hits[:10] == few.hits
    assert 50 < many.ahead < 105


def test_the_error_follows_the_square_root_law():
    for games, error in typical_errors(FAIR, CASINO, 1, WIN).items():
        assert error == pytest.approx(standard_error(WIN, games), rel=0.3)


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999999])
@pytest.mark.parametrize("games", [1, 2, 5, 7, 60])
def test_the_chance_of_a_miss_against_every_possible_run(games, confidence):
    for chance in map(F, (0, "0.003", "0.1", "244/495", "0.97", 1)):
        missing = [
            k for k in range(games + 1) if not proportion(k, games, confidence).covers(chance)
        ]
        known = sum(comb(games, k) * chance**k * (1 - chance) ** (games - k) for k in missing)
        found = chance_of_a_miss(games, chance, confidence)
        assert found == pytest.approx(float(known), rel=1e-6, abs=0)


def test_only_what_is_certain_has_a_chance_of_0_or_1():
    win, tenth = F(244, 495), F(1, 10)
    assert 0 < chance_ahead(10**12, win) < 1e-300
    assert 1 - 1e-15 < chance_within(10**12, win, tenth) < 1
    assert (chance_ahead(10, F(0)), chance_ahead(10, F(1))) == (0, 1)
    assert (chance_within(1, win, tenth), chance_within(1, win, 6 * tenth)) == (0, 1)
