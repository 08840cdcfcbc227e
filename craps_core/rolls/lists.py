"""Tells a list that wraps over many columns from a table, and makes one column of several."""

import numpy as np

from craps_core.rolls.layout import MAX_COLUMNS, per_row, typical
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.rolls.table import Column, DataTable
from craps_core.rolls.values import LONG_RUN, Codes, count, is_roll

LIST_WIDTH = {ONE_DIE: 5, TOTALS: 3, TWO_DICE: 2}  # From here on, bare columns are one list.


def pooled(table: DataTable, numbers: list[int]) -> Column:
    """The filled cells in reading order. A word that opens a line of numbers is its label."""
    block = table.body[:, np.sort(numbers) - 1]
    is_entry = block.are_filled
    is_entry[:, 0] &= ~(block[:, 0].are_words & is_entry[:, 1:].any(axis=1))
    return Column(block[is_entry], tuple(numbers[: MAX_COLUMNS + 1]))


def wrapped_list(table: DataTable) -> Column | None:
    """The whole body, if it has no header, wide or ragged lines, and columns that are alike."""
    numeric = [column for column in table.columns if column.is_numeric]
    beyond = table.filled[MAX_COLUMNS:].tolist()
    if (table.titles and not beyond) or len(numeric) < 2:
        return None
    later = table.columns[table.columns.index(numeric[0]) + numeric[0].is_index :]
    columns = [column for column in later if column.is_numeric or len(column.codes) < 3]
    numbers = [column.number for column in columns] + beyond
    widths = per_row(table.body.are_filled[:, np.subtract(numbers, 1)])
    widths, width = widths[widths > 0], typical(widths, widths)
    if beyond or len(widths) == 1:
        return pooled(table, numbers)
    # Among lines of two, a line of one is a roll with a die missing.
    differing = count(widths[:-1] > width if width == 2 else widths[:-1] != width)
    is_uneven = widths[-1] < width or widths.max() > width + 1
    is_ragged = (is_uneven and width > 2 and len(widths) < LONG_RUN) or differing > max(
        1, len(widths) / 5
    )
    for kind, least in LIST_WIDTH.items():
        is_alike = (is_ragged or width >= least) and all(_belongs(c.codes, kind) for c in columns)
        if is_alike and kind in (pool := pooled(table, numbers)).loose_kinds:
            return pool
    return None


def _belongs(codes: Codes, kind: str) -> bool:
    """Whether a column is like the rest of a list, as far as its length lets one tell."""
    share = count(is_roll(codes, kind)) / len(codes)
    if len(codes) < LONG_RUN:
        return len(codes) < 4 or share >= 1 / 2
    return share >= 3 / 4 and not (kind == TOTALS and is_roll(codes, ONE_DIE).all())
