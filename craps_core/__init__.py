"""The maths of craps with any dice. `__all__` is the public API; docs/api.md describes it."""

from craps_core.accuracy import games_needed
from craps_core.bets.catalogue import house_edge
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.hand import solve_hand
from craps_core.rolls import read_rolls
from craps_core.rules import Rules
from craps_core.simulation.run import simulate
from craps_core.solver import solve

__version__ = "1.0.0"

__all__ = [
    "Dice",
    "InputError",
    "Rules",
    "games_needed",
    "house_edge",
    "read_rolls",
    "simulate",
    "solve",
    "solve_hand",
]
