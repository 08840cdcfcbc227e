from itertools import product
from math import isfinite, prod

import numpy as np
import pytest

from craps_core import Dice, InputError, Rules, house_edge, solve, solve_hand
from craps_core.betting.strategies import PRESETS, Line, Strategy, replay_strategy, solve_strategy
from craps_core.betting.strategies.exact import from_the_start, until_leaving
from tests.core.reference import FAIR, FLATS

CRAPLESS = Rules.named("crapless")
LOPSIDED = Dice([10**9, "1e-20", 1, "1e-20", "1e-20", "1e-20"])


@pytest.mark.parametrize(
    ("name", "losses"),
    [
        ("pass", (4.1891, 40.7468, -4.7983)),
        ("pass-odds", (4.1891, 170.2311, -89.6401)),
        ("three-point-molly", (10.1126, 218.9429, -104.5534)),
        ("three-point-dolly", (9.7514, -114.9381, 83.0362)),
        ("place-6-8", (7.8197, 95.7011, -41.4395)),
        ("inside", (23.4590, 170.5976, -66.3032)),
        ("iron-cross", (35.1885, 91.5402, -43.5115)),
        ("regress", (12.2182, 161.9557, -62.1592)),
        ("press", (12.8772, 145.0497, -71.0391)),
        ("two-hits", (4.7651, 67.9534, -23.0219)),
        ("martingale", (13.0579, 150.5701, -14.2214)),
        ("fire", (12.1768, 43.2164, -23.4697)),
    ],
)
def test_reference_losses_in_100_throws(name, losses):
    for dice, loss in zip((FAIR, FLATS, Dice(throws_per_seven=7)), losses, strict=True):
        solved = solve_strategy(Strategy.named(name), dice)
        assert round(100 * solved.loss_per_throw, 4) == loss
        assert sum(line.loss_per_throw for line in solved.lines) == solved.loss_per_throw


def test_a_step_up_after_a_loss_and_a_step_back_after_a_win():
    steps = ({"pass": stake} for stake in (5, 10, 15, 20))
    dalembert = Strategy([Line(*steps, on_win="back", on_loss="next")])
    assert round(solve_strategy(dalembert).loss_per_throw, 6) == 0.053104


@pytest.mark.parametrize("dice", [FAIR, FLATS, LOPSIDED])
@pytest.mark.parametrize("rules", [Rules.named("casino"), CRAPLESS])
def test_a_pass_bet_costs_its_edge_once_a_game(dice, rules):
    solved, game = solve_strategy(Strategy.named("pass"), dice, rules), solve(dice, rules)
    per_throw = 10 * (1 - 2 * game.win) / game.mean_throws
    assert solved.loss_per_throw == pytest.approx(per_throw, rel=1e-12)
    hand = solve_hand(dice, rules).mean_throws
    assert solved.loss_per_shooter == pytest.approx(per_throw * hand, rel=1e-12)


def test_long_run_bets_cost_their_edge_each_time_they_go_up():
    fire, every = solve_strategy(Strategy([Line({"fire": 1}), Line({"all": 1})]), FLATS).lines
    assert fire.loss_per_shooter == pytest.approx(house_edge("fire", FLATS))
    assert every.loss_per_throw == pytest.approx(house_edge("all", FLATS) * FLATS.total_chances[7])


@pytest.mark.parametrize("name", ["three-point-molly", "martingale", "press"])
def test_the_first_throws_cost_what_every_sequence_of_them_does(name):
    strategy, chances = Strategy.named(name), FLATS.total_chances
    mean = sum(
        prod(float(chances[total]) for total in totals) * replay_strategy(strategy, totals)[-1]
        for totals in product(chances, repeat=3)
    )
    assert solve_strategy(strategy, FLATS).evening_loss(throws=3) == pytest.approx(-mean / 100)


def test_a_long_evening_costs_the_long_run_rate():
    solved = solve_strategy(Strategy.named("martingale"))
    by_throws = solved.evening_loss(throws=5_000) - solved.evening_loss(throws=4_000)
    by_shooters = solved.evening_loss(shooters=500) - solved.evening_loss(shooters=400)
    assert by_throws == pytest.approx(1_000 * solved.loss_per_throw)
    assert by_shooters == pytest.approx(100 * solved.loss_per_shooter)
    assert solved.evening_loss(shooters=1) < solved.loss_per_shooter  # It starts at its least.


@pytest.mark.parametrize(
    ("lines", "most", "reached"),
    [
        (Strategy.named("three-point-molly").lines, 90, True),
        (Strategy.named("martingale").lines, 320, True),
        ([Line({"field": 5}, when="point"), Line({"any-7": 3}, when="come-out")], 5, True),
        # One line is at its larger step after a win, and the other after a loss.
        (
            [
                Line({"field": 1}, {"field": 9}),
                Line({"field": 1}, {"field": 9}, on_win="restart", on_loss="next"),
            ],
            10,
            True,
        ),
        ([Line({"all": 2}), Line({"pass": 10}, odds="3-4-5x")], 62, False),
    ],
)
def test_the_most_on_the_table(lines, most, reached):
    solved = solve_strategy(Strategy(lines))
    assert (solved.most_on_table, solved.most_is_reached) == (most, reached)


def test_a_shooter_who_never_sevens_out():
    fours = Dice([0, 1, 0, 0, 0, 0])
    lines = [Line({"pass": 10}), Line({"field": 10}, at_end="down"), Line({"fire": 1})]
    solved = solve_strategy(Strategy(lines), fours)
    assert [line.loss_per_throw for line in solved.lines] == [pytest.approx(-5), 0, 0]
    assert solved.loss_per_shooter is solved.lines[0].loss_per_shooter is None
    assert solved.evening_loss(throws=4) == -30
    with pytest.raises(InputError, match="never sevens out"):
        solved.evening_loss(shooters=1)


@pytest.mark.parametrize("name", PRESETS)
def test_lopsided_dice_give_numbers(name):
    solved = solve_strategy(Strategy.named(name), LOPSIDED)
    assert isfinite(solved.loss_per_shooter)
    assert abs(solved.loss_per_throw) <= 2 * solved.most_on_table


def test_elimination_by_blocks_agrees_with_a_linear_solve():
    rng = np.random.default_rng(1)
    moves = rng.random((150, 150)) * (rng.random((150, 150)) < 0.05) / 15
    exits = np.column_stack([1 - moves.sum(axis=1), rng.normal(size=150)])
    expected = np.linalg.solve(np.eye(150) - moves, exits)
    assert until_leaving(moves, exits) == pytest.approx(expected)
    assert from_the_start(moves, exits) == pytest.approx(expected[0])


def test_fibonacci_goes_two_steps_back_after_a_win():
    fibonacci = Strategy.named("fibonacci")
    assert round(solve_strategy(fibonacci).loss_per_throw, 6) == 0.093203
    nets = replay_strategy(fibonacci, [2, 2, 2, 7, 7, 7])
    assert np.diff([0, *nets]).tolist() == [-1000, -1000, -2000, 3000, 1000, 1000]


def test_paroli_doubles_for_three_wins():
    nets = replay_strategy(Strategy.named("paroli"), [7, 7, 7, 7, 2, 2])
    assert np.diff([0, *nets]).tolist() == [1000, 2000, 4000, 1000, -2000, -1000]
