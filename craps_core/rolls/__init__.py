"""Reads rolls of real dice from text and workbooks, as people save them.

Start at `reader.py`.
"""

from craps_core.rolls.counts import sevens_log, tally_log
from craps_core.rolls.limits import MAX_COUNT, MAX_ROLLS
from craps_core.rolls.log import READINGS, AmbiguousRolls, GameResults, Outline, RollLog
from craps_core.rolls.reader import TEMPLATE, attempt_rolls, outline, read_rolls
from craps_core.tabular.account import SkippedLine
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.marks import Marks
from craps_core.tabular.opening import Rows, read_rows

__all__ = [
    "MAX_BYTES",
    "MAX_COUNT",
    "MAX_ROLLS",
    "READINGS",
    "TEMPLATE",
    "AmbiguousRolls",
    "GameResults",
    "Marks",
    "Outline",
    "RollLog",
    "Rows",
    "SkippedLine",
    "attempt_rolls",
    "outline",
    "read_rolls",
    "read_rows",
    "sevens_log",
    "tally_log",
]
