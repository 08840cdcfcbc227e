from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy.stats import binom

from craps_core import solve
from craps_core.classroom.mystery import (
    LOADINGS,
    Says,
    chance_loaded,
    draw_mystery,
    evidence_says,
    games_to_tell,
)
from craps_core.dice import Dice

FAIR = 244 / 495
LOADED = [float(solve(dice).win) for dice in LOADINGS]


def chance_of_catching(win, games):
    """By the exact two-sided test at the 5% level."""
    low, high = binom.interval(0.95, games, FAIR)
    return binom.cdf(low - 1, games, win) + binom.sf(high, games, win)


@pytest.mark.parametrize("win", LOADED)
def test_one_player_usually_cannot_tell_and_a_class_of_30_can(win):
    assert chance_of_catching(win, 100) < 0.25
    assert chance_of_catching(win, 3_000) > 0.99


@pytest.mark.parametrize(("dice", "win"), list(zip(LOADINGS, LOADED, strict=True)))
def test_the_games_to_tell_catch_the_dice_4_times_in_5(dice, win):
    assert chance_of_catching(win, games_to_tell(dice)) == pytest.approx(0.8, abs=0.025)
    assert chance_of_catching(win, games_to_tell(Dice())) > 0.775


def test_half_of_the_mysteries_are_fair_and_the_loadings_are_equally_likely():
    chance = Random(1)
    drawn = Counter(draw_mystery(chance) for _ in range(1_200))
    assert 540 < drawn[Dice()] < 660
    assert all(65 < drawn[dice] < 135 for dice in LOADINGS)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (49, 100), (38, 100), (1_400, 3_000)])
def test_the_chance_of_loaded_dice_is_bayes_rule(wins, games):
    loaded = np.mean(binom.pmf(wins, games, LOADED))
    expected = loaded / (loaded + binom.pmf(wins, games, FAIR))
    assert chance_loaded(wins, games) == pytest.approx(expected)


def test_a_trillion_games_do_not_overflow():
    assert evidence_says(round(FAIR * 10**12), 10**12) is Says.FAIR
    assert evidence_says(round(LOADED[0] * 10**12), 10**12) is Says.LOADED


def chance_of_ever(is_alarm, win):
    """Exactly, for a player who looks every 50 games up to 1,000, and stops at an alarm."""
    going = np.ones(1)
    for games in range(50, 1_001, 50):
        going = np.convolve(going, binom.pmf(range(51), 50, win))
        going[is_alarm(games)] = 0
    return 1 - going.sum()


def test_the_verdict_holds_for_a_player_who_stops_when_it_says_loaded():
    says_loaded = {
        games: [evidence_says(wins, games) is Says.LOADED for wins in range(games + 1)]
        for games in range(50, 1_001, 50)
    }.get
    wrong = chance_of_ever(says_loaded, FAIR)
    right = np.mean([chance_of_ever(says_loaded, win) for win in LOADED])
    assert wrong / (wrong + right) < 0.05

    def is_in_a_tail(games):
        low, high = binom.interval(0.95, games, FAIR)
        return [not low <= wins <= high for wins in range(games + 1)]

    assert chance_of_ever(is_in_a_tail, FAIR) > 0.2  # Which is what the page warns of.
