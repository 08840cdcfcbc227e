"""Strategies: lines of bets, replayed, solved exactly and simulated from one rule."""

from craps_core.strategies.line import Line, Strategy
from craps_core.strategies.presets import PRESETS

__all__ = ["PRESETS", "Line", "Strategy"]
