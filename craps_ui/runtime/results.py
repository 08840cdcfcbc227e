"""The core's results, cached for all visitors. They are frozen, so sharing them is safe."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import craps_core
from craps_core import Dice, Rules
from craps_core.hand import Hand
from craps_core.inference import accuracy
from craps_core.simulation.playback import win_trace
from craps_core.simulation.run import Checkpoint, Run
from craps_core.solver import Solution
from craps_ui.link import Settings

ENTRIES = 64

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


class Played(NamedTuple):
    """A run with all that a main chart needs of it."""

    run: Run
    exact: Solution
    trace: Sequence[Checkpoint]


@lru_cache(ENTRIES)
def played(settings: Settings, stream: int = 0) -> Played:
    """The run of these settings. Another `stream` gives a second one, independent of the first."""
    games = run(settings, stream) if stream else run(settings)  # The cache tells the calls apart.
    return Played(games, exact(settings.dice, settings.rules), win_trace(games))


@lru_cache(ENTRIES)
def long_game(solution: Solution, throws: int) -> Fraction:
    """The chance that a game takes this many throws or more."""
    return accuracy.shortened(solution.at_least(throws))


@lru_cache(ENTRIES)
def long_hand(hand: Hand, throws: int) -> Fraction:
    """The chance that a hand takes this many throws or more."""
    return accuracy.shortened(hand.nearly_at_least(throws))
