"""The core's results, cached for all visitors. They are frozen, so sharing them is safe."""

from fractions import Fraction
from functools import lru_cache

import craps_core
from craps_core import Dice, Rules, accuracy, comparison
from craps_core.hand import Hand
from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_ui.link import Settings

ENTRIES = 64

win_curve = lru_cache(ENTRIES)(comparison.win_curve)
repeat = lru_cache(ENTRIES)(accuracy.repeat)
typical_errors = lru_cache(ENTRIES)(accuracy.typical_errors)


@lru_cache(ENTRIES)
def exact(dice: Dice, rules: Rules) -> Solution:
    """The exact figures of a game."""
    return craps_core.solve(dice, rules)


@lru_cache(ENTRIES)
def run(settings: Settings, stream: int = 0) -> Run:
    """The simulated games."""
    dice, rules = settings.dice, settings.rules
    return craps_core.simulate(dice, rules, settings.games, settings.seed, stream=stream)


def run_and_exact(settings: Settings) -> tuple[Run, Solution]:
    """The run that every page shows, and its exact figures."""
    return run(settings), exact(settings.dice, settings.rules)


@lru_cache(ENTRIES)
def long_game(solution: Solution, throws: int) -> Fraction:
    """The chance that a game takes this many throws or more."""
    return accuracy.shortened(solution.at_least(throws))


@lru_cache(ENTRIES)
def long_hand(hand: Hand, throws: int) -> Fraction:
    """The chance that a hand takes this many throws or more."""
    return accuracy.shortened(hand.nearly_at_least(throws))
