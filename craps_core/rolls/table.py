"""A grid's typed columns, upright or turned: what each could hold, by its values and its title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from craps_core.errors import InputError, quote
from craps_core.rolls.cells import PAIR_DATE, tally_count
from craps_core.rolls.grid import NO_ROLLS, Cells
from craps_core.rolls.layout import MAX_COLUMNS, Part, laid_out, per_row
from craps_core.rolls.log import ONE_DIE, TOTALS
from craps_core.rolls.values import Codes, count, counts_up, is_grouped, is_value, kinds_of
from craps_core.rolls.words import OF_ROLLS, SIDES, Role, role_of
from craps_core.wording import listed

MAX_TURNED_LINES = 2_000
MOST_NAMED = 6

KIND_TITLED = {Role.FACE: ONE_DIE, Role.TOTAL: TOTALS}


def several(noun: str, names: Sequence[object]) -> str:
    """Such as: lines 3, 4, 5, 6, 7 and 20 more."""
    shown = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"]
    return f"{noun}{'s' * (len(names) > 1)} {listed(shown if len(names) > MOST_NAMED else names)}"


@dataclass(frozen=True, eq=False)
class Column:
    """A cell for each row of a table, or the filled cells of several columns taken together."""

    cells: Cells
    numbers: tuple[int, ...]
    role: Role = Role.UNKNOWN

    @property
    def number(self) -> int:
        return self.numbers[0]

    @cached_property
    def codes(self) -> Codes:
        """Those of the filled cells."""
        return self.cells.codes[self.cells.are_filled]

    @cached_property
    def counts(self) -> list[int | None]:
        return list(map(tally_count, self.cells.texts))

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * count(is_value(self.codes)) >= len(self.codes) > 0

    @cached_property
    def kinds(self) -> list[str]:
        """A title that speaks of rolls excuses more typos, and chooses between two kinds."""
        kinds = kinds_of(self.codes) or kinds_of(self.codes, loosely=self.role in OF_ROLLS)
        return [kind for kind in kinds if kind == KIND_TITLED.get(self.role)] or kinds

    @cached_property
    def loose_kinds(self) -> list[str]:
        return self.kinds or kinds_of(self.codes, loosely=True)

    @cached_property
    def is_marked(self) -> bool:
        """Whether it numbers the lines as 1. or 1) or 1: does."""
        return bool(re.fullmatch(r"1[:.)]", self.cells[:1].texts[0]))

    @cached_property
    def is_index(self) -> bool:
        is_titled = self.role in (Role.THROW, Role.ROLL) and self.codes.tolist() == [1, 2]
        return self.is_marked or is_titled or counts_up(self.codes[self.codes >= 0])

    @cached_property
    def has_pattern(self) -> bool:
        """Whether it seems to say which throw or whose, rather than what was thrown."""
        return self.is_index or (self.is_numeric and is_grouped(self.codes[self.codes >= 0]))


class DataTable:
    """Rows and columns. Those of a table that runs `across` are the `upright` one's, swapped."""

    def __init__(self, cells: Cells, upright: "DataTable | None" = None) -> None:
        self.cells, self.upright, self.across = cells, upright, upright is not None
        spaced = cells.grid.sheet.spaced and not self.across
        self.parts, self.titles = laid_out(cells, spaced=spaced)
        self.body = cells[self.parts == Part.BODY]
        self.filled = np.flatnonzero(self.body.are_filled.any(axis=0)) + 1
        self.width = int(self.filled.max(initial=0))
        self.columns = self.columns_of(self.body)

    def columns_of(self, rows: Cells) -> list[Column]:
        numbers = self.filled[: None if self.across else MAX_COLUMNS].tolist()
        roles = {n: self._role(n) for n in numbers if n in self.titles}
        return [Column(rows[:, n - 1], (n,), roles.get(n, Role.UNKNOWN)) for n in numbers]

    def _role(self, number: int) -> Role:
        """Twin titles name two dice, as do d3 and d4, and a and b at the head of lines."""
        before, title, after = (self.titles.get(number + step, "").lower() for step in (-1, 0, 1))
        role = role_of(self.titles[number])
        is_twin = role in OF_ROLLS and title in (before, after)
        is_letter = self.across and title.strip(" :=") in ("a", "b")
        return Role.DIE if is_twin or is_letter or before + title in ("d3d4", "d5d6") else role

    def turned(self) -> "DataTable | None":
        """The long lines of a short sheet as columns."""
        if len(self.cells) > (MAX_TURNED_LINES if self.width > 3 else 4):
            return None
        lengths = per_row(self.cells.are_filled) * (self.parts != Part.OTHER_DIE)
        lines = self.cells[3 * lengths > lengths.max()]
        # Spaces keep no places, so "Die 1" may start further in, and a header may lack its corner.
        shifts = -lines.are_filled.argmax(axis=1) * lines.grid.sheet.spaced
        lacks_corner = lines[:2, 0].are_words.tolist() == [False, True] and lines[0, 0].are_filled
        shifts[0] += lacks_corner and np.diff(per_row(lines[:2].are_filled))[0] == 1
        at = [np.roll(line, n) if n else line for line, n in zip(lines.at, shifts, strict=True)]
        turned = Cells(lines.grid, np.transpose(at))
        return DataTable(turned[turned.are_filled.any(axis=1)], self)

    def name(self, numbers: Sequence[int]) -> str:
        """Columns as a sentence names them: columns 2 (“red”) and 3 (“blue”)."""
        if self.across:
            return several("line", self.cells[0, np.subtract(numbers, 1)].lines.tolist())
        titled = [f"{n} ({quote(self.titles[n])})" if n in self.titles else n for n in numbers]
        return several("column", titled)


class Request:
    """A sheet's table both ways round, and what the user has said about it."""

    def __init__(self, table: DataTable, reading: str | None, numbers: Sequence[int]) -> None:
        values, words = count(is_value(table.body.codes)), count(table.body.are_words)
        # Split at its spaces, the lone header "die 1,die 2" seems to hold a number.
        is_header = table.body.grid.sheet.spaced and len(table.body) == 1 and words > values == 1
        if len(others := table.cells[table.parts == Part.OTHER_DIE]) and not values:
            kinds = others[np.isin(others.codes, (Role.OTHER_SIDED, *SIDES))]
            raise InputError(
                f"These are not rolls of six-sided dice ({kinds.example()} as the kind of die)."
            )
        if is_header or not (values or PAIR_DATE in table.body.codes):
            raise InputError(f"There are no rolls here. {NO_ROLLS}")
        for number in numbers:
            if number not in table.filled:
                advice = f"Choose from columns 1 to {table.width}."
                raise InputError(f"There is nothing in column {number}. {advice}")
        self.table, self.turned, self.reading = table, table.turned(), reading
        typed = {column.number: column for column in table.columns}
        self.chosen = [typed.get(n) or Column(table.body[:, n - 1], (int(n),)) for n in numbers]
