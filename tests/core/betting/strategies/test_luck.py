from dataclasses import replace

import numpy as np
import pytest

from craps_core import Dice, Line, Strategy, simulate_strategy
from craps_core.betting.catalogue import BETS
from craps_core.betting.strategies.luck import contradicts, lean_one_way, rests_on_rare_evenings
from tests.core.reference import FAIR, FLATS

PASS = simulate_strategy(Strategy.named("pass"), evenings=200)


@pytest.mark.parametrize(
    ("nets", "exact_loss", "expected"),
    [([3, -1], 1, True), ([-3, 1], -1, True), ([3, -1], -1, False), ([1, -1], 1, False)],
)
def test_a_mean_contradicts_only_the_opposite_sign(nets, exact_loss, expected):
    assert contradicts(replace(PASS, net=np.array(nets)), exact_loss) == expected


def test_a_deep_martingale_rests_on_rare_evenings_even_when_it_has_a_range():
    steps = ({"pass": 2**losses} for losses in range(14))
    deep = Strategy([Line(*steps, on_win="restart", on_loss="next", odds="10x")])
    played = simulate_strategy(deep, games=100, bankroll=80_000)
    assert (played.mean_loss.trusted, rests_on_rare_evenings(played)) == (True, True)
    assert not rests_on_rare_evenings(PASS)


def test_a_jackpot_that_never_came_is_rare_too():
    played = simulate_strategy(Strategy.named("fire"), evenings=10, shooters=1)
    assert (played.deviation, rests_on_rare_evenings(played)) == (0, True)


@pytest.mark.parametrize(
    ("names", "dice", "loss", "expected"),
    [
        (["pass-odds-10x", "dont-come-odds-2x", "fire", "hard-8"], FAIR, 1, True),
        (["pass"], FAIR, -1, False),
        (["pass-odds-2x", "place-6"], FLATS, 1, True),
        (["dont-pass-odds-2x", "field"], FLATS, -1, True),
        (["place-6", "field"], FLATS, 1, False),
        # These dice favour pass with its odds as a whole, but not the odds behind a 4.
        (["pass"], Dice([1, 2, 3, 4, 5, 6]), -1, True),
        (["pass-odds-2x"], Dice([1, 2, 3, 4, 5, 6]), -1, False),
    ],
)
def test_whether_every_bet_and_its_odds_lean_one_way(names, dice, loss, expected):
    assert lean_one_way([BETS[name] for name in names], dice, loss) == expected
