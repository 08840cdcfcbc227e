"""Flat bets on the line, worked out instead of simulated: the gambler's ruin."""

from fractions import Fraction
from math import exp, expm1, log, log1p, nextafter
from typing import NamedTuple

import numpy as np

from craps_core.betting.bet import ZERO, Timing
from craps_core.betting.strategies.evenings import Flags
from craps_core.betting.strategies.stops import Stops
from craps_core.betting.strategies.strategy import Strategy
from craps_core.dice import Dice
from craps_core.rules import Rules


class FlatBet(NamedTuple):
    """The cents that every game moves, and the chances that it loses, pushes and wins them."""

    stake: int
    chances: tuple[Fraction, ...]


class ExactEvening(NamedTuple):
    """The figures that `StrategyEvenings` estimates, exact but for floating-point rounding."""

    broke: float
    reached_goal: float
    ahead: float
    mean_loss: float
    mean_final: float


def flat_bet(strategy: Strategy, dice: Dice, rules: Rules) -> FlatBet | None:
    """None unless the strategy is one stake on pass or don't pass in every game, with no odds."""
    line, *others = strategy.lines
    bet, (name, stake) = line.bets[0], line.stakes[0][0]
    varies = others or len(set(line.stakes)) > 1 or line.odds != "none" or line.at_end == "down"
    if varies or bet.timing is not Timing.COME_OUT:
        return None
    chances = [ZERO] * 3
    for ending, chance in line.bets_at(rules)[name].endings(dice).items():
        chances[int(ending.line) + 1] += chance
    return FlatBet(stake, tuple(chances))


def solve_evening(bet: FlatBet, stops: Stops, games: int) -> ExactEvening:
    """Follow the chance of every possible net result from game to game."""
    step, net = np.array(bet.chances, dtype=float), bet.stake * np.arange(-games, games + 1)
    short, at_goal = net + stops.credit < bet.stake, net >= stops.target
    stopped, chances = short | at_goal, (net == 0).astype(float)
    for _ in range(games):
        chances = chances * stopped + np.convolve(chances * ~stopped, step, mode="same")

    def chance_of(nets: Flags) -> float:
        return min(float(chances[nets].sum()), 1.0)

    loss = -float(chances @ net)
    shares = chance_of(short), chance_of(at_goal), chance_of(net > 0)
    return ExactEvening(*shares, loss, (stops.bankroll or 0) - loss)


def chance_of_goal(bet: FlatBet, stops: Stops) -> float | None:
    """The chance of the goal before ruin, with no clock. None without a bankroll and a goal."""
    if not (stops.bankroll and stops.goal):
        return None
    loses, _, wins = bet.chances
    held, needed = stops.bankroll // bet.stake, -(-stops.target // bet.stake)
    if not wins or not loses:
        return float(wins > 0)
    if wins == loses:
        return held / (held + needed)
    # Written so that no power of the odds overflows, and odds close to even lose no digits.
    lean = max(wins, loses) / min(wins, loses)
    slope = -(log1p(lean - 1) if lean < 2 else log(lean.numerator) - log(lean.denominator))
    share = expm1(slope * held) / expm1(slope * (held + needed))
    share *= 1 if wins > loses else exp(slope * needed)
    return min(max(share, nextafter(0, 1)), nextafter(1, 0))
