"""The maths of craps with any dice. `__all__` is the public API; docs/api.md describes it."""

from craps_core.betting.catalogue import house_edge
from craps_core.betting.strategies import (
    Line,
    Strategy,
    StrategyEvenings,
    StrategySolution,
    replay_strategy,
    simulate_strategy,
    solve_strategy,
)
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.estimates import Estimate
from craps_core.hand import Hand, solve_hand
from craps_core.inference.accuracy import games_needed
from craps_core.loading.best import best_dice
from craps_core.loading.crossings import break_even
from craps_core.rolls import AmbiguousRolls, RollLog, SkippedLine, read_rolls
from craps_core.rules import Rules
from craps_core.simulation.run import Run, simulate
from craps_core.solver import Solution, solve

__version__ = "1.3.0"

__all__ = [
    "AmbiguousRolls",
    "Dice",
    "Estimate",
    "Hand",
    "InputError",
    "Line",
    "RollLog",
    "Rules",
    "Run",
    "SkippedLine",
    "Solution",
    "Strategy",
    "StrategyEvenings",
    "StrategySolution",
    "best_dice",
    "break_even",
    "games_needed",
    "house_edge",
    "read_rolls",
    "replay_strategy",
    "simulate",
    "simulate_strategy",
    "solve",
    "solve_hand",
    "solve_strategy",
]
