"""Every range on /strategies holds its true value 9 times in 10, or is not shown."""

from dataclasses import replace

import numpy as np
import pytest

from craps_core import Dice, Strategy, simulate_strategy, solve_strategy
from craps_core.betting.strategies.scatter import deviation_range, percentile_ranges

SAMPLES = 150
STOPS = {"bankroll": 300, "goal": 500}
CASES = {
    "ordinary": ("three-point-molly", Dice(), STOPS),
    "loaded": ("iron-cross", Dice([2, 1, 1, 1, 1, 2]), {}),
    "rare losses": ("martingale", Dice(), {}),
    "rare wins": ("fire", Dice(), {}),
}


def ranges(evenings):
    shares = {name: getattr(evenings, name) for name in ("ahead", "broke", "reached_goal")}
    others = {"mean": evenings.mean_loss, "deviation": deviation_range(evenings)}
    return shares | others | percentile_ranges(evenings)


@pytest.fixture(scope="module", params=CASES)
def population(request):
    """Evenings to draw samples from. The true figures are those of all of them."""
    name, dice, stops = CASES[request.param]
    strategy = Strategy.named(name)
    played = simulate_strategy(strategy, dice, evenings=50_000, shooters=5, **stops)
    if not stops:
        assert played.mean_loss.covers(
            100 * solve_strategy(strategy, dice).evening_loss(shooters=5)
        )
    return request.param, played


@pytest.mark.parametrize("size", [10, 100, 500, 2_000])
def test_ranges_hold_or_are_withheld(population, size):
    case, everything = population
    truth = {name: estimate.value for name, estimate in ranges(everything).items()}
    shown, missed = dict.fromkeys(truth, 0), dict.fromkeys(truth, 0)
    for picks in np.random.default_rng(size).integers(50_000, size=(SAMPLES, size)):
        drawn = {name: getattr(everything, name)[picks] for name in ("net", "ran_short", "at_goal")}
        for name, estimate in ranges(replace(everything, **drawn)).items():
            shown[name] += estimate.trusted
            missed[name] += estimate.trusted and not estimate.covers(truth[name])
    assert {name: count for name, count in missed.items() if count > SAMPLES / 10} == {}
    if case in ("ordinary", "loaded") and size == 2_000:
        assert set(shown.values()) == {SAMPLES}


def test_the_median_of_a_hundred_lies_between_the_40th_and_the_61st():
    played = simulate_strategy(Strategy.named("pass"), evenings=100)
    median = percentile_ranges(replace(played, net=np.arange(1, 101)))[50]
    assert (median.low, median.high, median.trusted) == (40, 61, True)
