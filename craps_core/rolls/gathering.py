"""Gathers the rolls of the winning candidate in order, and notes every cell that does not fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.account import Draft
from craps_core.rolls.cells import scan
from craps_core.rolls.counts import tally_log
from craps_core.rolls.layout import Part, openings
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.lists import pooled
from craps_core.rolls.log import (
    DIE_1,
    DIE_2,
    FACE_TALLY,
    ONE_DIE,
    ROLLS,
    TOTAL,
    TOTALS,
    TWO_DICE,
    RollLog,
)
from craps_core.rolls.table import Column, DataTable
from craps_core.rolls.values import KINDS, is_roll, split_pairs
from craps_core.tabular.cells import PAIR_DATE
from craps_core.tabular.grid import Cells, Codes, Mask, count, is_value
from craps_core.tabular.ledger import Fault
from craps_core.tabular.sheet import Row
from craps_core.wording import counted

PREVIEW_ROWS = 10

Check = tuple[Cells, Mask, str]  # Cells, which of them spoil their roll, and why.

_MISFIT = {
    ONE_DIE: "{text} is not a face from 1 to 6.",
    TWO_DICE: "{text} is not a pair of faces from 1 to 6.",
    TOTALS: "{text} is not a total from 2 to 12.",
}
_DATE = "{text} is a date. A spreadsheet may have made it out of a pair such as 3-4."
_SET_ASIDE = {
    Part.NOTE: "This looks like a note or a summary, not a roll.",
    Part.OTHER_DIE: "This die is not six-sided.",
}


@dataclass(frozen=True)
class Rolls:
    """Where rolls stand: in two columns of faces, or in one column of any kind."""

    table: DataTable
    dice: tuple[Column, ...]
    kind: str
    sums: Sequence[Column] = ()
    are_paired: bool = False  # Their titles name two dice by turns.
    is_chosen: bool = False  # By the user, whose word is final.
    by_rows: bool = False  # Each die has rows of its own, rather than a column.

    @property
    def numbers(self) -> tuple[int, ...]:
        return () if self.by_rows else sum((die.numbers for die in self.dice), ())

    @property
    def totals(self) -> list[Column]:
        """The column of sums that the dice are checked against, if there is one."""
        size = len(self.dice[0].cells)
        return [c for c in self.sums if c.kinds != [TWO_DICE] and len(c.cells) == size][:1]

    @property
    def is_list(self) -> bool:
        return len(self.dice) == 1 and len(self.numbers) != 1

    @property
    def reading(self) -> str:
        """Dice that were not thrown equally often give no pairs, and so only a tally."""
        if len({len(die.cells) for die in self.dice}) > 1:
            return FACE_TALLY
        return TWO_DICE if len(self.dice) == 2 else self.kind

    def reading_if_told(self, told: str | None) -> str:
        """On request, two dice are taken singly or added up, and single faces are paired up."""
        told = told or (TWO_DICE if self.are_paired else None)
        can_change = self.reading == TWO_DICE or (self.reading, told) == (ONE_DIE, TWO_DICE)
        return told if told in KINDS and can_change else self.reading


def gathered(rolls: Rolls, reading: str) -> Draft:
    if reading == FACE_TALLY:
        return _tallied(rolls)
    dice = [die.cells for die in rolls.dice]
    if (rolls.reading, reading) == (ONE_DIE, TWO_DICE):
        dice = _paired_up(dice[0][dice[0].are_filled])
    faces = [*split_pairs(dice[0].codes)] if rolls.kind == TWO_DICE else [die.codes for die in dice]
    good, faults = np.ones(len(dice[0]), bool), []
    for cells, wrong, reason in (*_checks(rolls, dice, faces), *_spare_numbers(rolls, dice)):
        faults.append((cells[wrong & good], reason))
        good &= ~wrong
    log = _log([die[good] for die in faces], reading, dice[0][good].lines)
    used = [cells[good] for cells in dice + [column.cells for column in rolls.totals]]
    return _draft(rolls, log, used, faults)


def _tallied(rolls: Rolls) -> Draft:
    dice = [(die.cells, is_roll(die.cells.codes, ONE_DIE)) for die in rolls.dice]
    log = tally_log(_face_counts(die.codes[good]) for die, good in dice)
    faults = [(die[~good], _MISFIT[ONE_DIE]) for die, good in dice]
    return _draft(rolls, log, [die[good] for die, good in dice], faults)


def _draft(rolls: Rolls, log: RollLog, used: list[Cells], faults: list[Fault]) -> Draft:
    table, is_single = rolls.table, len(rolls.dice) == 1
    alone = TOTAL if rolls.kind == TOTALS and not rolls.is_list else ROLLS
    uses = [alone] * (len(used) - len(rolls.totals)) if is_single else [DIE_1, DIE_2]
    aside = [(openings(table.cells[table.parts == part]), why) for part, why in _SET_ASIDE.items()]
    is_plain = is_single and not table.titles and len(rolls.numbers) >= len(table.columns)
    places = [table.name(each.numbers) if each.numbers else "their line" for each in rolls.totals]
    return Draft(
        source=table,
        log=log,
        used=list(zip(used, [*uses, TOTAL], strict=False)),
        columns=() if is_plain else rolls.numbers,
        faults=aside + faults,
        remark=f", checked against the sums in {places[0]}" if places else "",
        by_rows=rolls.by_rows,
    )


def _checks(rolls: Rolls, dice: list[Cells], faces: list[Codes]) -> Iterator[Check]:
    for die in dice:
        yield die, die.codes == PAIR_DATE, _DATE
        yield die, die.are_filled & ~is_roll(die.codes, rolls.kind), _MISFIT[rolls.kind]
    for die in dice:
        yield die, ~die.are_filled, "Column {column} is empty."
    for cells in (column.cells for column in rolls.totals):
        wrong = is_value(cells.codes) & (cells.codes != np.add(*faces))
        yield cells, wrong, "The dice do not add up to {text}."
    if len(dice) > len(rolls.dice):
        yield dice[0], dice[0].at == dice[1].at, "{text} has no second die to go with it."


def _spare_numbers(rolls: Rolls, dice: list[Cells]) -> Iterator[Check]:
    """A number just beyond the dice means that a line has slipped, or has a die too many."""
    table, spare = rolls.table, max(rolls.numbers, default=0) + 1
    is_row_by_row = len(dice) == len(rolls.dice) == len(rolls.numbers)
    if is_row_by_row and spare in table.filled and spare not in table.titles:
        column, reason = table.column(spare), "{text} is one number more than the other lines have."
        if 2 * len(column.codes) < len(dice[0]) == len(table.body) and column not in rolls.sums:
            yield column.cells, is_value(column.cells.codes), reason


def from_digits(table: DataTable, reading: str) -> Draft:
    """The list that appears once each digit, or each total, has a cell of its own."""
    sheet, body = table.cells.grid.sheet, set(table.body[:, 0].lines.tolist())
    roll = r"1[0-2]|\S" if reading == TOTALS else r"\S"  # A 1 can only begin 10, 11 or 12.

    def rows() -> Iterator[Row]:
        for line, texts in sheet.rows():
            yield line, re.findall(roll, "".join(texts)) if line in body else texts

    apart = DataTable(scan(replace(sheet, rows=rows)))
    digits = pooled(apart, apart.filled.tolist())
    kind = TOTALS if reading == TOTALS else ONE_DIE
    return gathered(Rolls(apart, (digits,), kind, by_rows=True), reading)


def _paired_up(cells: Cells) -> list[Cells]:
    """Afresh on each line, if most lines hold whole pairs. An odd cell is its own partner."""
    sizes = np.unique(cells.lines, return_counts=True)[1]
    sizes = sizes if 2 * count(sizes[:-1] % 2 == 1) < len(sizes) else np.array([len(cells)])
    odd = np.cumsum(sizes)[sizes % 2 == 1] - 1
    even = cells[np.insert(np.arange(len(cells)), odd, odd)]
    return [even[::2], even[1::2]]


def _face_counts(die: Codes) -> tuple[int, ...]:
    return tuple(np.bincount(die, minlength=7)[1:].tolist())


def _log(values: list[Codes], reading: str, lines: Codes) -> RollLog:
    """The log of an array of faces for each die, or of one of totals."""
    if len(values) == 2 and reading == ONE_DIE:
        lines, values = np.repeat(lines, 2), [np.column_stack(values).ravel()]
    check_rolls(len(lines))
    if not len(lines):
        raise InputError("No line holds a whole roll. Check the columns and the reading.")
    dice = [] if reading == TOTALS else values
    names = ["Face"] if len(dice) == 1 else ["First die", "Second die"]
    shown = {"Line": lines[:PREVIEW_ROWS], **dict(zip(names, dice, strict=False))}
    what = counted(len(lines), "total" if reading == TOTALS else "roll")
    log = RollLog(
        face_counts=tuple(map(_face_counts, dice)),
        rolls=len(lines),
        reading=reading,
        description=f"Read {what} of {'one die' if reading == ONE_DIE else 'two dice'}.",
        pairs=np.column_stack(dice).astype(np.uint8).tobytes() if len(dice) == 2 else None,
    )
    if reading != ONE_DIE:
        shown["Total"] = totals = sum(values[1:], values[0]).astype(np.uint8)
        counts = tuple(np.bincount(totals, minlength=13)[2:].tolist())
        in_order, sevens = tuple(totals.tobytes()), count(totals == 7)
        log = replace(log, totals=in_order, total_counts=counts, sevens=sevens)
    rows = zip(*shown.values(), strict=False)
    return replace(log, preview=tuple(dict(zip(shown, map(int, r), strict=True)) for r in rows))
