"""Plans for reading rolls, and the sum columns that bear them out."""

from dataclasses import dataclass, replace

import numpy as np

from craps_core.rolls.cells import Codes, is_face, is_pair, split_pairs
from craps_core.rolls.log import TWO_DICE
from craps_core.rolls.table import Table

SAMPLE_ROWS = 300
BEYOND_CHANCE = 6


@dataclass(frozen=True)
class Plan:
    """Where the rolls are, and what they are."""

    reading: str
    columns: tuple[int, ...]  # Empty for every column of a very wide list.
    cells: str  # What each cell holds: a face (one die), a pair (two dice) or a total.
    pooled: bool = False  # The cells form one list, rather than a roll a row.
    check: int | None = None  # A column of sums.


class Sums:
    """Compares columns on the first rows of a table."""

    def __init__(self, table: Table) -> None:
        self.top = table.between(0, SAMPLE_ROWS)
        self.columns = {column: self.top.cells(column) for column in self.top.filled_columns()}

    def checked(self, plan: Plan) -> Plan:
        """The plan with the column that is the sum of its dice in most rows, if there is one."""
        if plan.reading != TWO_DICE:
            return plan
        totals = self._totals(plan)
        thrown = totals > 0
        for column, codes in self.columns.items():
            compared = thrown & (codes >= 0)
            if 2 * (codes == totals)[compared].sum() > max(compared.sum(), thrown.sum() / 4):
                return replace(plan, check=column)
        return plan

    def is_firm(self, plan: Plan, needed: int) -> bool:
        """Among many columns and few rows, some add up by chance."""
        totals = self._totals(plan)
        agreeing = int(((self.columns[plan.check or 0] == totals) & (totals > 0)).sum())
        return agreeing >= needed and agreeing >= min(BEYOND_CHANCE, self.top.height)

    def same_dice(self, pairs: Plan, dice: Plan) -> bool:
        written = is_pair(self.top.cells(pairs.columns[0]))
        same = np.sort(self._dice(pairs), axis=0) == np.sort(self._dice(dice), axis=0)
        return bool(2 * same.all(axis=0).sum() > written.sum())

    def _totals(self, plan: Plan) -> Codes:
        first, second = self._dice(plan)
        return np.where(is_face(first) & is_face(second), first + second, 0)

    def _dice(self, plan: Plan) -> tuple[Codes, Codes]:
        cells = [self.top.cells(column) for column in plan.columns]
        return split_pairs(cells[0]) if plan.cells == TWO_DICE else (cells[0], cells[1])
