"""Strategies: lines of bets, replayed, solved exactly and simulated from one rule."""

from craps_core.betting.strategies.evenings import StrategyEvenings
from craps_core.betting.strategies.exact import StrategySolution, solve_strategy
from craps_core.betting.strategies.line import Line
from craps_core.betting.strategies.presets import PRESETS
from craps_core.betting.strategies.replay import ReplayedThrow, follow_strategy, replay_strategy
from craps_core.betting.strategies.simulation import simulate_strategy
from craps_core.betting.strategies.strategy import Strategy

__all__ = [
    "PRESETS",
    "Line",
    "ReplayedThrow",
    "Strategy",
    "StrategyEvenings",
    "StrategySolution",
    "follow_strategy",
    "replay_strategy",
    "simulate_strategy",
    "solve_strategy",
]
