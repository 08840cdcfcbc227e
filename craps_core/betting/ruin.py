"""Flat betting, worked out instead of simulated."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, expm1, inf, log, log1p, nextafter

import numpy as np
from numpy.typing import NDArray

from craps_core.betting.bet import ZERO, share_of
from craps_core.betting.plan import Plan
from craps_core.dice import Dice


@dataclass(frozen=True)
class ExactEvening:
    """The chances that `Evenings` estimates, exact but for floating-point rounding."""

    broke: float
    reached_goal: float
    ahead: float
    mean_final: float


def solve_evening(dice: Dice, plan: Plan) -> ExactEvening | None:
    """Follow the chance of every possible bankroll from game to game. None if odds are taken."""
    if plan.odds != "none":
        return None
    step = np.array(_line_chances(dice, plan), dtype=float)
    money = plan.bankroll + plan.stake * np.arange(-plan.games, plan.games + 1)
    broke, at_goal = money < plan.stake, money >= (plan.goal or inf)
    stopped = broke | at_goal
    chances = (money == plan.bankroll).astype(float)
    for _ in range(plan.games):
        chances = chances * stopped + np.convolve(chances * ~stopped, step, mode="same")

    def chance_of(bankrolls: NDArray[np.bool_]) -> float:
        return min(float(chances[bankrolls].sum()), 1.0)

    ahead = chance_of(money > plan.bankroll)
    return ExactEvening(chance_of(broke), chance_of(at_goal), ahead, float(chances @ money))


def chance_of_goal(dice: Dice, plan: Plan) -> float | None:
    """Gambler's ruin: flat bets without odds, and no limit on games. None without a goal."""
    if plan.goal is None:
        return None
    loses, _, wins = _line_chances(dice, plan)
    held, needed = plan.bankroll // plan.stake, -((plan.bankroll - plan.goal) // plan.stake)
    if not wins or not loses:
        return float(wins > 0)
    if wins == loses:
        return held / (held + needed)
    # Written so that no power of the odds overflows, and odds close to even lose no digits.
    lean = max(wins, loses) / min(wins, loses)
    slope = -(log1p(lean - 1) if lean < 2 else log(lean.numerator) - log(lean.denominator))
    share = expm1(slope * held) / expm1(slope * (held + needed))
    return min(share if wins > loses else share * exp(slope * needed), nextafter(1, 0))


def flat_edge(dice: Dice, plan: Plan) -> Fraction:
    """The edge on the plan's stake, with full odds and every payout rounded down to the cent."""
    lost = staked = ZERO
    for ending, chance in plan.bet.endings(dice).items():
        odds = share_of(plan.stake, ending.odds_stake)
        lost -= chance * (share_of(plan.stake, ending.line) + share_of(odds, ending.odds_pays))
        staked += chance * (plan.stake + odds)
    return lost / staked


def _line_chances(dice: Dice, plan: Plan) -> list[Fraction]:
    """The chances that the line bet loses, pushes and wins."""
    chances = [ZERO] * 3
    for ending, chance in plan.bet.endings(dice).items():
        chances[int(ending.line) + 1] += chance
    return chances
