"""An evening of flat bets without odds, worked out instead of simulated."""

from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from craps_core.bets.plan import Plan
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
    step = np.zeros(3)
    for ending, chance in plan.bet.endings(dice).items():
        step[int(ending.line) + 1] += float(chance)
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
