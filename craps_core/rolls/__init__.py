"""Reads rolls of real dice from text and workbooks, as people save them."""

from craps_core.rolls.limits import MAX_BYTES, MAX_ROLLS
from craps_core.rolls.log import READINGS, AmbiguousRolls, Outline, RollLog, SkippedLine
from craps_core.rolls.reader import outline, read_rolls

__all__ = [
    "MAX_BYTES",
    "MAX_ROLLS",
    "READINGS",
    "AmbiguousRolls",
    "Outline",
    "RollLog",
    "SkippedLine",
    "outline",
    "read_rolls",
]
