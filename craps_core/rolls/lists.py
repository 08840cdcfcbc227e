"""Tells a list that wraps over many columns from a table, and makes one column of several."""

import re
from collections import Counter

import numpy as np

from craps_core.rolls.layout import MAX_COLUMNS, openings, per_row, typical
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.rolls.table import Column, DataTable
from craps_core.rolls.values import LONG_RUN, is_roll
from craps_core.rolls.words import Sense, sense_of
from craps_core.tabular.grid import Codes, Mask, count

LIST_WIDTH = {ONE_DIE: 5, TOTALS: 3, TWO_DICE: 2}  # From here on, bare columns are one list.

_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)?")


def pooled(table: DataTable, numbers: list[int]) -> Column:
    """The filled cells in reading order. A word that opens a line of numbers is its label."""
    block = table.body[:, np.sort(numbers) - 1]
    is_entry = block.are_filled
    is_entry[:, 0] &= ~(block[:, 0].are_words & is_entry[:, 1:].any(axis=1))
    return Column(block[is_entry], tuple(numbers[: MAX_COLUMNS + 1]))


def along(table: DataTable, rows: Mask) -> Column:
    """The filled cells of these rows, without the word that opens each."""
    lines, first = table.cells[rows], openings(table.cells[rows])
    return Column(lines[lines.are_filled & ~np.isin(lines.at, first.at[first.are_words])], ())


def wrapped_list(table: DataTable) -> Column | None:
    """Columns that are alike, in wide or ragged lines with no header or one that numbers them."""
    beyond = table.filled[MAX_COLUMNS:].tolist()
    if table.titles and (numbers := _numbered(table)):
        return pooled(table, numbers)
    if (table.titles and not beyond) or not (columns := _after_labels(table)):
        return None
    numbers = [column.number for column in columns] + beyond
    widths = per_row(table.body.are_filled[:, np.subtract(numbers, 1)])
    pool = pooled(table, numbers)
    return pool if beyond or count(widths > 0) == 1 or _are_alike(pool, columns, widths) else None


def _numbered(table: DataTable) -> list[int]:
    """The columns of a row for each student: Roll 1, Roll 2, Roll 3, or just 1, 2, 3."""
    names = {n: _ORDINAL.sub("0", title) for n, title in table.titles.items() if n in table.filled}
    name, times = Counter(names.values()).most_common(1)[0] if names else ("", 0)
    sense = sense_of(name.replace("0", ""))
    is_of_rolls = name == "0" or sense in (Sense.ROLL, Sense.THROW)
    enough = 3 if is_of_rolls else LIST_WIDTH[ONE_DIE]
    is_numbered = (
        times >= enough and name.count("0") == 1 and (is_of_rolls or sense == Sense.UNKNOWN)
    )
    return [number for number in names if names[number] == name and is_numbered]


def _after_labels(table: DataTable) -> list[Column]:
    numeric = [column for column in table.columns if column.is_numeric]
    start = table.columns.index(numeric[0]) + numeric[0].is_index if numeric[1:] else MAX_COLUMNS
    return [c for c in table.columns[start:] if c.is_numeric or len(c.codes) < 3]


def _are_alike(pool: Column, columns: list[Column], widths: Codes) -> bool:
    width = typical(widths, widths)
    is_ragged = _is_ragged(widths[widths > 0], width)
    kinds = (kind for kind, least in LIST_WIDTH.items() if is_ragged or width >= least)
    return any(_all_belong(columns, kind) and kind in pool.loose_kinds for kind in kinds)


def _is_ragged(widths: Codes, usual: int) -> bool:
    # Among lines of two, a line of one is a roll with a die missing.
    differing = count(widths[:-1] > usual if usual == 2 else widths[:-1] != usual)
    is_uneven = (widths[-1] < usual or widths.max() > usual + 1) and usual > 2
    return (is_uneven and len(widths) < LONG_RUN) or differing > max(1, len(widths) / 5)


def _all_belong(columns: list[Column], kind: str) -> bool:
    return all(_belongs(column.codes, kind) for column in columns)


def _belongs(codes: Codes, kind: str) -> bool:
    """Whether a column is like the rest of a list, as far as its length lets one tell."""
    share = count(is_roll(codes, kind)) / len(codes)
    if len(codes) < LONG_RUN:
        return len(codes) < 4 or share >= 1 / 2
    return share >= 3 / 4 and not (kind == TOTALS and is_roll(codes, ONE_DIE).all())
