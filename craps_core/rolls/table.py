"""A grid's typed columns, upright or turned: what each could hold, by its values and its title."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.cells import NO_ROLLS, outcome_in, tally_count
from craps_core.rolls.layout import MAX_COLUMNS, Part, dice_named, laid_out, per_row
from craps_core.rolls.limits import MAX_COUNTED_LINES
from craps_core.rolls.log import ONE_DIE, TOTALS
from craps_core.rolls.values import KINDS, counts_up, is_grouped, is_roll, kinds_of
from craps_core.rolls.words import OF_ROLLS, Sense, sense_of
from craps_core.tabular.cells import PAIR_DATE
from craps_core.tabular.grid import Cells, Codes, Mask, count, is_value
from craps_core.tabular.ledger import columns_named, several
from craps_core.tabular.marks import HEADER
from craps_core.tabular.numbers import is_number
from craps_core.tabular.vocabulary import SIDES

MOST_TURNED = MAX_COUNTED_LINES + 50  # Enough to show that there are too many.

KIND_TITLED = {Sense.FACE: ONE_DIE, Sense.TOTAL: TOTALS}


@dataclass(frozen=True, eq=False)
class Column:
    """A cell for each row of a table, or the filled cells of several columns taken together."""

    cells: Cells
    numbers: tuple[int, ...]
    sense: Sense = Sense.UNKNOWN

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
        kinds = kinds_of(self.codes) or kinds_of(self.codes, loosely=self.sense in OF_ROLLS)
        titled = ONE_DIE if self.sense == Sense.DIE else KIND_TITLED.get(self.sense)
        return [kind for kind in kinds if kind == titled] or kinds

    @cached_property
    def loose_kinds(self) -> list[str]:
        return self.kinds or kinds_of(self.codes, loosely=True)

    @cached_property
    def is_marked(self) -> bool:
        """Whether it numbers the lines as 1. or 1) or 1: does."""
        return bool(re.fullmatch(r"1[:.)]", self.cells[:1].texts[0]))

    @cached_property
    def is_index(self) -> bool:
        is_titled = self.sense in (Sense.THROW, Sense.ROLL) and self.codes.tolist() == [1, 2]
        return self.is_marked or is_titled or counts_up(self.codes[self.codes >= 0])

    @property
    def numbers_rows(self) -> bool:
        return self.is_marked or (self.is_index and self.codes.max() > 6)

    @property
    def is_titled_die(self) -> bool:
        return self.sense == Sense.DIE and ONE_DIE in self.kinds and not self.is_index

    @cached_property
    def outcomes(self) -> dict[int, int]:
        """The face or total that each row could name."""
        found = map(outcome_in, self.cells.texts, self.cells.codes.tolist())
        return {row: outcome for row, outcome in enumerate(found) if outcome is not None}

    @property
    def first_outcomes(self) -> dict[int, int]:
        """Without the rows that repeat one."""
        rows = {outcome: row for row, outcome in reversed(self.outcomes.items())}
        return {row: outcome for row, outcome in self.outcomes.items() if rows[outcome] == row}

    @property
    def rows_with_values(self) -> list[int]:
        return np.flatnonzero(self.cells.are_filled & ~self.cells.are_words).tolist()

    @cached_property
    def has_pattern(self) -> bool:
        """Whether it seems to say which throw or whose, rather than what was thrown."""
        return self.is_index or (self.is_numeric and is_grouped(self.codes[self.codes >= 0]))


class DataTable:
    """Rows and columns. Those of a table that runs `across` are the `upright` one's, swapped."""

    def __init__(
        self,
        cells: Cells,
        upright: "DataTable | None" = None,
        rows: Mapping[int, str] | None = None,
    ) -> None:
        """`rows` are the senses that the user gave to lines."""
        self.cells, self.upright, self.across = cells, upright, upright is not None
        self.lines, marks = cells[:, 0].lines, rows or {}
        self.headers = np.isin(self.lines, [line for line in marks if marks[line] == HEADER])
        spaced = cells.grid.sheet.spaced and not self.across
        wanted = np.isin(self.lines, [*marks]) & ~self.headers
        self.parts, self.titles, self.title_rows = laid_out(
            cells, self.headers, wanted, spaced=spaced, upright=not self.across
        )
        self.body = cells[self.parts == Part.BODY]
        self.filled = np.flatnonzero(self.body.are_filled.any(axis=0)) + 1
        self.width = int(self.filled.max(initial=0))
        self.columns = self.columns_of(self.body)

    def column(self, number: int) -> Column:
        typed = (column for column in self.columns if column.number == number)
        return next(typed, None) or Column(self.body[:, number - 1], (int(number),))

    @cached_property
    def dice_named(self) -> Codes:
        return dice_named(self.cells)

    @property
    def is_titled(self) -> bool:
        """By words, and not just by a row that numbers the columns."""
        return 2 * sum(map(is_number, self.titles.values())) < len(self.titles)

    def check_columns(self, numbers: Iterable[int]) -> None:
        for number in sorted(n for n in numbers if n not in self.filled):
            advice = f"Choose from columns 1 to {self.width}."
            raise InputError(f"There is nothing in column {number}. {advice}")

    def columns_of(self, rows: Cells) -> list[Column]:
        numbers = self.filled[: None if self.across else MAX_COLUMNS].tolist()
        senses = {n: self._sense(n) for n in numbers if n in self.titles}
        return [Column(rows[:, n - 1], (n,), senses.get(n, Sense.UNKNOWN)) for n in numbers]

    def _sense(self, number: int) -> Sense:
        """Twin titles name two dice, as do d3 and d4, and a and b at the head of lines."""
        before, title, after = (self.titles.get(number + step, "").lower() for step in (-1, 0, 1))
        sense = sense_of(self.titles[number])
        is_twin = sense in OF_ROLLS and title in (before, after)
        is_letter = self.across and title.strip(" :=") in ("a", "b")
        return Sense.DIE if is_twin or is_letter or before + title in ("d3d4", "d5d6") else sense

    def turned(self) -> "DataTable | None":
        """The long lines as columns, if they are few or may hold counts."""
        if len(self.cells) > (MOST_TURNED if self.width > 3 else 4):
            values = self.body.codes[is_value(self.body.codes)]
            if not 6 <= self.width <= 15 or any(is_roll(values, kind).all() for kind in KINDS):
                return None
        lengths = per_row(self.cells.are_filled) * (self.parts != Part.OTHER_DIE)
        is_long = 3 * lengths > lengths.max()
        is_long[is_long.argmax() + 1 :] &= ~self.headers[is_long.argmax() + 1 :]
        return self.turn(is_long)

    def turn(self, rows: Mask) -> "DataTable":
        lines = self.cells[np.flatnonzero(rows)[:MOST_TURNED]]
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
        return columns_named(numbers, self.titles)


class Search:
    """A sheet's table both ways round, and what the user has said about it."""

    def __init__(self, table: DataTable, reading: str | None, numbers: Sequence[int]) -> None:
        _check_numbers(table)
        table.check_columns(numbers)
        self.table, self.turned, self.reading = table, table.turned(), reading
        self.chosen = list(map(table.column, numbers))


def _check_numbers(table: DataTable) -> None:
    values, words = count(is_value(table.body.codes)), count(table.body.are_words)
    # Split at its spaces, the lone header "die 1,die 2" seems to hold a number.
    is_header = table.body.grid.sheet.spaced and len(table.body) == 1 and words > values == 1
    if len(others := table.cells[table.parts == Part.OTHER_DIE]) and not values:
        kinds = others[np.isin(others.codes, (Sense.OTHER_SIDED, *SIDES))]
        raise InputError(
            f"These are not rolls of six-sided dice ({kinds.example()} as the kind of die)."
        )
    if is_header or not (values or PAIR_DATE in table.body.codes):
        raise InputError(f"There are no rolls here. {NO_ROLLS}")
