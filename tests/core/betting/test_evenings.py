from fractions import Fraction as F
from itertools import islice
from math import floor

import numpy as np
import pytest

from craps_core import Dice, InputError, house_edge
from craps_core.betting.bet import Ending
from craps_core.betting.evenings import SYSTEMS, Players, simulate_evenings
from craps_core.betting.plan import Plan, cents
from craps_core.betting.ruin import chance_of_goal, flat_edge, solve_evening
from craps_core.simulation.draws import blocks
from tests.core.reference import CRAPLESS, FAIR, FLATS, WOLF

ENDINGS = {
    "W": Ending(F(1)),
    "L": Ending(F(-1)),
    "P": Ending(F(0)),
    "6": Ending(F(1), F(5), F(6, 5)),
    "7": Ending(F(-1), F(5), F(-1)),
}


def stakes_and_money(script, plan):
    """Each system's stakes game by game, and its money at the end."""
    stakes, money = [], []
    for system in SYSTEMS:
        players, staked = Players(system, plan, 1, list(ENDINGS.values())), [0]
        for letter in script:
            players.play(np.array([[list(ENDINGS).index(letter)]]))
            staked.append(players.staked[0])
        stakes.append(np.diff(staked).tolist())
        money.append(players.money[0])
    return stakes, money


def close(estimate, exact):
    return abs(estimate.value - exact) <= estimate.high - estimate.low


def test_the_three_systems_on_one_script():
    stakes, money = stakes_and_money("LLPLWWPWWL", Plan(100, 1, 6, 10))
    assert stakes == [[1] * 10, [1, 2, 4, 4, 6, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 2, 4, 4, 1, 2]]
    assert money == [100, 101, 103]


def test_nobody_bets_more_than_they_hold():
    stakes, money = stakes_and_money("LLLLW", Plan(55, 10, 500, 5))
    assert (stakes[1], money[1]) == ([10, 20, 25, 0, 0], 0)
    assert stakes_and_money("7", Plan(33, 10, 500, 1, odds="3-4-5x"))[1][0] == 0
    assert stakes_and_money("6", Plan(33, 10, 500, 1, odds="3-4-5x"))[1][0] == 33 + 10 + 27


def by_the_book(system, plan, endings):
    """One evening's money and stakes, game by game in plain Python."""
    money, staked, wanted, wins = plan.bankroll, 0, plan.stake, 0
    for ending in endings:
        if money < plan.stake or money >= (plan.goal or np.inf):
            break
        stake = min(wanted, plan.table_max, money)
        odds = min(int(stake * ending.odds_stake), money - stake)
        money += stake * ending.line + floor(odds * ending.odds_pays)
        staked += stake + odds
        if ending.line:
            wins = (wins + 1) % 3 if ending.line > 0 else 0
            doubles = {"flat": False, "martingale": ending.line < 0, "paroli": wins > 0}[system]
            wanted = 2 * stake if doubles else plan.stake
    return money, staked


@pytest.mark.parametrize(
    "plan",
    [
        Plan(205, 10, 70, 90, goal=333),
        Plan(205, 10, 500, 130, line="dont-pass", odds="2x"),
        Plan(99, 7, 7, 3, goal=120, odds="3-4-5x"),
    ],
)
def test_every_evening_equals_one_played_by_the_book(plan):
    chances = plan.bet.endings(FLATS)
    drawn = np.vstack(list(islice(blocks(chances.values(), 60, seed=2), 5)))[: plan.games]
    evenings = [[list(chances)[place] for place in places] for places in drawn.T]
    for system, played in simulate_evenings(FLATS, plan, 60, seed=2).items():
        expected = [by_the_book(system, plan, endings) for endings in evenings]
        assert list(zip(played.final, played.staked, strict=True)) == expected
        path = [by_the_book(system, plan, evenings[1][:games])[0] for games in played.times]
        assert played.paths[:, 1].tolist() == path


def test_gamblers_ruin():
    plan = Plan(10, 1, 1, 1000, goal=20)
    assert solve_evening(FAIR, plan).broke == pytest.approx(0.570244, abs=1e-5)
    assert close(simulate_evenings(FAIR, plan, 10_000)["flat"].broke, 0.570244)


@pytest.mark.parametrize("line", ["pass", "dont-pass"])
def test_simulation_matches_the_exact_evening_with_loaded_dice(line):
    plan = Plan(105_00, 10_00, 500_00, 80, goal=175_00, line=line)
    exact, flat = solve_evening(FLATS, plan), simulate_evenings(FLATS, plan, 10_000)["flat"]
    for figure in ("broke", "reached_goal", "ahead", "mean_final"):
        assert close(getattr(flat, figure), getattr(exact, figure))
    assert sum(share for _, _, share in flat.spread()) == pytest.approx(1)
    assert flat.fan[-1, 2] == np.sort(flat.final)[5000]


@pytest.mark.parametrize(("line", "odds"), [("pass", "none"), ("dont-pass", "3-4-5x")])
@pytest.mark.parametrize("dice", [FLATS, WOLF])
def test_no_system_changes_the_edge(dice, line, odds):
    plan = Plan(100_000_00, 30_00, 240_00, 200, line=line, odds=odds)
    for evenings in simulate_evenings(dice, plan, 5_000).values():
        assert close(evenings.edge, house_edge(plan.bet.name, dice))
        assert evenings.edge.high - evenings.edge.low < 0.01


@pytest.mark.parametrize(
    ("dice", "plan", "chance"),
    [
        (FAIR, Plan(60_00, 1_00, 1_00, 1, goal=100_00), 0.280033),
        (FAIR, Plan(105, 10, 10, 1, goal=196), 1 - 0.570244),
        (Dice([1, 1, 1, 0, 0, 0]), Plan(1, 1, 1, 1, goal=3), 4 / 7),
        (Dice([1, 1, 1, 0, 0, 0]), Plan(1, 1, 1, 1, goal=10**8), 1 / 2),
        (FAIR, Plan(10**8 - 1, 1, 1, 1, goal=10**8), 244 / 251),
        (FAIR, Plan(1, 1, 1, 1, goal=10**8), 0),
        (Dice([1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1]), Plan(3, 1, 1, 1, goal=4), 3 / 4),
        (Dice([0, 0, 1, 0, 0, 0]), Plan(1, 1, 1, 1, goal=9), 1),
        (Dice([0] * 5 + [1]), Plan(1, 1, 1, 1, goal=9, line="dont-pass"), 0),
        (FAIR, Plan(1, 1, 1, 1), None),
    ],
)
def test_the_goal_with_no_limit_on_games(dice, plan, chance):
    assert chance_of_goal(dice, plan) == pytest.approx(chance, abs=1e-6)


def test_rounding_to_the_cent_raises_the_edge():
    cent, dime = (Plan(200_00, stake, 500_00, 100, odds="1x") for stake in (1, 10))
    assert flat_edge(FAIR, dime) == house_edge("pass-odds-1x")
    # The odds on 5 and 9 lose half a cent of each win, and those on 6 and 8 a fifth.
    rounded_away = F(8, 36) * F(2, 5) / 2 + F(10, 36) * F(5, 11) / 5
    assert flat_edge(FAIR, cent) == (F(7, 495) + rounded_away) / F(5, 3)
    flat = simulate_evenings(FAIR, cent)["flat"]
    assert close(flat.edge, flat_edge(FAIR, cent))
    assert not flat.cut_odds


def test_evenings_at_a_crapless_table():
    plan = Plan(100_000_00, 30_00, 30_00, 200, odds="2x", rules=CRAPLESS)
    edge = simulate_evenings(FAIR, plan)["flat"].edge
    assert close(edge, F(373, 6930) / (1 + 2 * F(5, 6)))
    assert not close(edge, house_edge("pass-odds-2x"))


@pytest.mark.parametrize(
    ("dice", "plan", "evenings"),
    [
        (FAIR, Plan(200_00, 10_00, 500_00, 20, goal=400_00), 100),
        (FAIR, Plan(100_000_00, 1_00, 100_000_00, 20), 100),
        (FAIR, Plan(1_000_00, 1_00, 1_000_00, 20), 100),
        (FAIR, Plan(100_00, 1_00, 4_00, 2), 10),
        (Dice([1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 400]), Plan(100_00, 1_00, 50_00, 20), 20),
    ],
)
def test_ranges_hold_the_edge_and_the_mean_bankroll(dice, plan, evenings):
    edge = float(house_edge("pass", dice))
    runs = [simulate_evenings(dice, plan, evenings, seed) for seed in range(300)]
    for system in SYSTEMS:
        # Each dollar staked loses the edge on average, and stakes vary far less than results.
        staked = np.mean([run[system].staked.mean() for run in runs])
        assert sum(run[system].edge.covers(edge) for run in runs) >= 270
        assert (
            sum(run[system].mean_final.covers(plan.bankroll - edge * staked) for run in runs) >= 270
        )


def test_a_martingale_that_has_not_met_its_rare_loss_claims_no_range():
    played = simulate_evenings(FAIR, Plan(100_000_00, 1_00, 100_000_00, 100), 100)
    assert played["martingale"].edge.value < -0.02
    assert [each.edge.trusted for each in played.values()] == [True, False, True]
    assert [each.mean_final.trusted for each in played.values()] == [True, False, True]


def test_dice_that_always_push():
    plan = Plan(100, 10, 10, 20, line="dont-pass")
    evenings = simulate_evenings(Dice([0] * 5 + [1]), plan)["martingale"]
    assert (set(evenings.final), evenings.edge.value) == ({100}, 0)


def test_progress_is_reported_and_can_stop_the_work():
    seen = []

    def stop_half_way(done):
        seen.append(done)
        if done >= 0.5:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        simulate_evenings(FAIR, Plan(100, 1, 10, 100), progress=stop_half_way)
    assert seen == [step / 50 for step in range(26)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Plan(5_00, 10_00, 500_00, 10), r"stake \(\$10\) is above the bankroll \(\$5\)"),
        (lambda: Plan(500_00, 10_00, 5_50, 10), r"table maximum \(\$5.50\)"),
        (lambda: Plan(500, 10, 50, 10, goal=500), "goal"),
        (lambda: Plan(500, 10, 50, 1001), "1,000"),
        (lambda: cents("0.015", "The stake"), "whole cents"),
    ],
)
def test_an_impossible_plan_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
