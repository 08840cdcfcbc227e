"""Rewrites two layouts as ordinary ones: digits run together, and tables turned on their side."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from craps_core.rolls.cells import WORD, is_value
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.rolls.source import Row
from craps_core.rolls.table import Table, body, scan
from craps_core.rolls.values import TYPO_SHARE

MAX_SIDEWAYS_LINES = 4
MIN_SIDEWAYS_ROLLS = 5

# No total is 1, so a 1 can only begin 10, 11 or 12.
_TOTAL = re.compile(r"1[0-2]|\S")


def run_together_readings(table: Table) -> list[str]:
    """What digits such as 634554 could be, or nothing if the table is not like that."""
    if 2 * (table.code >= 100).sum() <= len(table.code):
        return []
    rows = table.source.rows_at(table.lines.tolist())
    digits = "".join("".join(cells).strip() for _, cells in rows)
    check_rolls(len(digits) // 2)
    allowed = len(digits) * TYPO_SHARE / 5
    not_faces = len(digits) - sum(map(digits.count, "123456"))
    single = digits.replace("10", "").replace("11", "").replace("12", "")
    not_totals = len(single) - sum(map(single.count, "23456789"))
    return [ONE_DIE, TWO_DICE] * (not_faces <= allowed) + [TOTALS] * (not_totals <= allowed)


def pulled_apart(table: Table, reading: str) -> Table:
    """The table with a cell for each digit, or for each total."""

    def rows() -> Iterator[Row]:
        for line, cells in table.source.rows_at([*table.lines.tolist(), *table.strays]):
            digits = "".join("".join(cells).split())
            yield line, _TOTAL.findall(digits) if reading == TOTALS else list(digits)

    whole = scan(replace(table.source, rows=rows))
    start = int(whole.lines.searchsorted(table.lines[0]))
    return replace(whole.between(start, start + table.height), strays=table.strays)


def turned_upright(table: Table) -> Table | None:
    """A few named lines of equal length ("red", "blue", "sum"), with the lines as columns."""
    if table.titles or table.strays or not 2 <= table.height <= MAX_SIDEWAYS_LINES:
        return None
    lengths = table.per_row(is_value(table.code))
    named = (table.code[table.row_starts()] == WORD).all()
    if not named or lengths.min() < max(MIN_SIDEWAYS_ROLLS, lengths.max() * (1 - TYPO_SHARE)):
        return None

    def rows() -> Iterator[Row]:
        lines = [cells for _, cells in table.source.rows_at(table.lines.tolist())]
        return enumerate(map(list, zip_longest(*lines, fillvalue="")), 1)

    return body(scan(replace(table.source, rows=rows, text="", spaced=False)))
