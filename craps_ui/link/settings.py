"""The four settings that fix a run."""

from dataclasses import dataclass

from craps_core import Dice, Rules
from craps_core.rules import RULE_NAMES

NAMES_OF_RULES = {Rules.named(name): name for name in RULE_NAMES}


@dataclass(frozen=True)
class Settings:
    """The run that every page shows. It keys the caches."""

    dice: Dice
    rules: Rules
    games: int
    seed: int
