from itertools import product
from math import prod

import pytest

from craps_core import Dice, Line, Strategy, simulate_strategy
from craps_core.betting.strategies.ruin import chance_of_goal, flat_bet, solve_evening
from craps_core.betting.strategies.stops import Stops
from craps_core.rules import CASINO
from tests.core.reference import FAIR, FLATS


def flat(cents, dice=FAIR, bet="pass"):
    return flat_bet(Strategy([Line({bet: cents / 100})]), dice, CASINO)


@pytest.mark.parametrize(
    "lines",
    [
        [Line({"pass": 5}, odds="1x")],
        [Line({"pass": 5}, {"pass": 10})],
        [Line({"pass": 5}, at_end="down")],
        [Line({"come": 5})],
        [Line({"pass": 5}), Line({"field": 5})],
    ],
)
def test_only_one_unchanging_line_bet_is_flat(lines):
    assert flat_bet(Strategy(lines), FAIR, CASINO) is None


def test_gamblers_ruin():
    assert solve_evening(flat(1), Stops(10, 20), 1000).broke == pytest.approx(0.570244, abs=1e-5)


def test_a_short_evening_equals_every_sequence_of_games_added_up():
    chances = {-10: 976 / 1980, 0: 55 / 1980, 10: 949 / 1980}  # Don't pass, as published.
    short = at_goal = ahead = loss = 0
    for games in product(chances, repeat=6):
        money, chance = 25, prod(map(chances.get, games))
        for gain in games:
            money += gain * (10 <= money < 50)
        short += chance * (money < 10)
        at_goal += chance * (money >= 50)
        ahead += chance * (money > 25)
        loss += chance * (25 - money)
    solved = solve_evening(flat(10, bet="dont-pass"), Stops(25, 50), 6)
    assert solved == pytest.approx((short, at_goal, ahead, loss, 25 - loss))


@pytest.mark.parametrize("bet", ["pass", "dont-pass"])
def test_simulation_matches_the_exact_evening_with_loaded_dice(bet):
    exact = solve_evening(flat(10_00, FLATS, bet), Stops(105_00, 175_00), 80)
    plan = {"evenings": 10_000, "games": 80, "bankroll": 105, "goal": 175}
    played = simulate_strategy(Strategy([Line({bet: 10})]), FLATS, **plan)
    for name, value in exact._asdict().items():
        estimate = getattr(played, name)
        assert abs(estimate.value - value) <= estimate.high - estimate.low


@pytest.mark.parametrize(
    ("bet", "stops", "chance"),
    [
        (flat(1_00), (60_00, 100_00), 0.280033),
        (flat(10), (105, 196), 1 - 0.570244),
        (flat(1, Dice([1, 1, 1, 0, 0, 0])), (1, 3), 4 / 7),
        (flat(1, Dice([1, 1, 1, 0, 0, 0])), (1, 10**8), 1 / 2),
        (flat(1), (10**8 - 1, 10**8), 244 / 251),
        (flat(1), (1, 10**8), 0),
        (flat(1, Dice([1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1])), (3, 4), 3 / 4),
        (flat(1, Dice([0, 0, 1, 0, 0, 0])), (1, 9), 1),
        (flat(1, Dice([0] * 5 + [1]), "dont-pass"), (1, 9), 0),
        (flat(1), (1, None), None),
    ],
)
def test_the_goal_with_no_clock(bet, stops, chance):
    assert chance_of_goal(bet, Stops(*stops)) == pytest.approx(chance, abs=1e-6)
