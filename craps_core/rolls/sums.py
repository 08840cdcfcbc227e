"""Finds the columns that hold the sums of two dice."""

from collections.abc import Sequence

import numpy as np

from craps_core.rolls.log import ONE_DIE, TWO_DICE
from craps_core.rolls.table import Column
from craps_core.rolls.values import is_roll, split_pairs
from craps_core.tabular.grid import Codes, count, is_value

SAMPLE_ROWS = 300
BEYOND_CHANCE = 6  # In fewer rows than this, some columns add up by luck.


def sums_of(
    dice: Sequence[Column], kind: str, among: Sequence[Column], *, titled: bool
) -> list[Column]:
    """The columns that agree with the dice in most rows, and in more than luck would."""
    if len(dice) == 1 and kind != TWO_DICE:
        return []
    thrown, sums = _totals(*dice), []
    luck = min(BEYOND_CHANCE, 0.75 * count(is_value(dice[0].codes)))
    luck = max(luck, 1 if titled else len(among) - 1) + any(die.is_index for die in dice)
    for column in among:
        totals = _totals(column)[thrown > 0]
        # One die and the difference make the other die in half of the rows.
        share = 0.9 if is_roll(totals, ONE_DIE).all() else 0.5
        enough = max(luck, int(share * count(totals >= 0)) + 1, len(totals) / 8)
        is_die = column in dice or (len(dice) == 1 and column.kinds == [TWO_DICE])
        if not is_die and count(totals == thrown[thrown > 0]) >= enough:
            sums.append(column)
    return sums


def _totals(*dice: Column) -> Codes:
    """What the first rows add up to: two columns of faces, one of pairs, or one of totals."""
    codes = [die.cells.codes[:SAMPLE_ROWS] for die in dice]
    if len(dice) == 1 and dice[0].kinds != [TWO_DICE]:
        return codes[0]
    first, second = codes if len(dice) == 2 else split_pairs(codes[0])
    return np.where(is_roll(first, ONE_DIE) & is_roll(second, ONE_DIE), first + second, -1)
