"""What a recogniser is asked, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.cells import Codes, is_value
from craps_core.rolls.columns import column_of, turned, upright, wrapped_list
from craps_core.rolls.grid import Grid
from craps_core.rolls.log import RollLog


class Request:
    """A grid's columns both ways round, and what the user has said about them."""

    def __init__(self, grid: Grid, reading: str | None, numbers: Sequence[int]) -> None:
        self.grid, self.reading = grid, reading
        self.columns, self.lines = upright(grid, grid.in_body), turned(grid)
        typed = {column.number: column for column in self.columns}
        self.chosen = [typed.get(n) or column_of(grid, int(n), grid.in_body) for n in numbers]
        for column in self.chosen:
            if not len(column.cells):
                advice = f"Choose from columns 1 to {grid.width}."
                raise InputError(f"There is nothing in column {column.number}. {advice}")
        self.wrapped = None if numbers else wrapped_list(grid, self.columns)
        # Sparse columns, such as a summary at the side, hold no rolls.
        numeric = [column for column in self.columns if column.is_numeric]
        enough = max((len(c.cells) / (2 if c.kinds else 10) for c in numeric), default=0)
        self.full_columns = self.chosen or [c for c in numeric if len(c.cells) >= enough]


class Evidence(IntEnum):
    FORCED = 0  # Only if the user names this reading.
    WEAK = 1  # Never read without asking.
    POSSIBLE = 2  # One more choice, if there is a question anyway.
    PLAIN = 3  # The values fit.
    NAMED = 4  # The headers or labels say so too.
    PROVEN = 5  # A column of sums bears it out.


@dataclass(frozen=True)
class Candidate:
    """One way to read a grid."""

    reading: str
    evidence: Evidence
    explains: int  # A set of cells, from `cell_set`.
    columns: tuple[int, ...]  # What the user would choose to get it. Empty for lines.
    read: Callable[[], RollLog]
    label: str = ""  # Its name among the choices of a question.
    doubt: str = ""  # A reason to ask, however good the evidence.

    def covers(self, cells: int) -> bool:
        return self.explains | cells == self.explains


def cell_set(grid: Grid, *groups: Codes) -> int:
    """The numbers among these cells as the bits of an integer, which compare at once."""
    mask = np.zeros(len(grid.code), bool)
    for cells in groups:
        mask[cells] = True
    return int.from_bytes(np.packbits(mask & is_value(grid.code)).tobytes())
