"""Gathers the rolls of the winning candidate in order, and notes every cell that does not fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.account import Fault, accounted
from craps_core.rolls.cells import (
    EMPTY,
    FITS,
    PAIR_DATE,
    Codes,
    Mask,
    count,
    is_value,
    is_word,
    split_pairs,
)
from craps_core.rolls.columns import Column, column_of
from craps_core.rolls.grid import MAX_COLUMNS, Grid, Part, scan, several, typical, where
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE, RollLog
from craps_core.rolls.sheet import Row
from craps_core.rolls.words import Role
from craps_core.wording import counted

PREVIEW_ROWS = 10
MUCH = 0.15  # When a larger share of the rolls is left out, the verdict waits.

_MISFIT = {
    ONE_DIE: "{} is not a face from 1 to 6.",
    TWO_DICE: "{} is not a pair of faces from 1 to 6.",
    TOTALS: "{} is not a total from 2 to 12.",
}
_DATE = "{} is a date. A spreadsheet may have made it out of a pair such as 3-4."
_UNPAIRED = "{} has no second die to go with it."
_NOTE = "This looks like a note or a summary, not a roll."
_OTHER_DIE = "This die is not six-sided."
_ONE_TOTAL = re.compile(r"1[0-2]|\S")  # No total is 1, so a 1 can only begin 10, 11 or 12.


def from_columns(
    dice: Sequence[Column], kind: str, reading: str, check: Column | None, rivals: list[Column]
) -> RollLog:
    """A roll at each place along the columns. `rivals` could have held the rolls as well."""
    grid, across = dice[0].grid, dice[0].across
    length = grid.width + 1 if across else len(grid.lines)
    good = np.ones(length, bool) if across else grid.parts == Part.BODY
    faults: list[Fault] = []

    def leave_out(column: Column, places: Mask, reason: str) -> None:
        faults.append((column.cells[(places & good)[column.places]], reason))
        good[places] = False

    values = [column.spread(length) for column in dice]
    for column, codes in zip(dice, values, strict=True):
        leave_out(column, codes == PAIR_DATE, _DATE)
        leave_out(column, ~FITS[kind](codes) & (codes != EMPTY), _MISFIT[kind])
    for column, partner, codes in zip(dice, dice[::-1], values, strict=True):
        if not across:
            lacking = grid.starts[good & (codes == EMPTY)]
            faults.append((lacking, f"Column {column.number} is empty."))
            good[codes == EMPTY] = False
        leave_out(partner, codes == EMPTY, _UNPAIRED)
    if check:
        sums = check.spread(length)
        wrong = sums != np.add(*(values if len(dice) == 2 else split_pairs(values[0])))
        leave_out(check, is_value(sums) & wrong, "The dice do not add up to {}.")
    # A number just beyond the dice means that a line has slipped, or has a die too many.
    spare = column_of(grid, max(column.number for column in dice) + 1, grid.in_body)
    is_sums = check is not None and check.number == spare.number
    if not (across or spare.title or is_sums) and 2 * len(spare.cells) < grid.height:
        reason = "{} is one number more than the other lines have."
        leave_out(spare, is_value(spare.spread(length)), reason)

    cells = [column.cells[good[column.places]] for column in dice]
    meant = np.zeros(len(grid.code), bool)
    for column in dice:
        meant |= grid.row == grid.row[column.cells[0]] if across else grid.column == column.number
    numbers = tuple(column.number for column in dice)
    log = _log(grid, cells, kind, reading, meant)
    remark = f" from {several('line', numbers)}" if across else ""
    if check:
        remark += f", checked against the sums in {check.name}"
        cells.append(check.cells[good[check.places] & is_value(check.codes)])
    others = grid.name([column.number for column in rivals]) if rivals else None
    doubt = others and f"The numbers in {others} were left out, but could be rolls too."
    is_table = not across and (grid.titles or grid.width > 1)
    log = replace(log, columns=numbers if is_table else (), confirm=log.confirm or doubt)
    return _finished(log, grid, cells, faults, remark)


def from_list(
    grid: Grid, cells: Codes, kind: str, reading: str, columns: tuple[int, ...] = ()
) -> RollLog:
    """The cells in reading order, but for lines such as "Round 2", whose numbers are not rolls."""
    words, values = grid.per_row(is_word(grid.code)), grid.values
    notes = (words > typical(words, values)) & (words >= values) & (values > 0)
    notes &= grid.parts == Part.BODY
    meant = np.isin(grid.column, grid.column[cells])
    cells = cells[~notes[grid.row[cells]]]
    good = FITS[kind](grid.code[cells])
    faults, dice = [(grid.starts[notes], _NOTE), (cells[~good], _MISFIT[kind])], [cells[good]]
    if kind == ONE_DIE and reading == TWO_DICE:
        # A spoiled cell keeps its place, or every later die would change partners.
        firsts = where(_opens_pair(grid.row[cells], grid.code[cells]) & good[:-1] & good[1:])
        good[firsts] = good[firsts + 1] = False
        faults.append((cells[good], _UNPAIRED))
        dice = [cells[firsts], cells[firsts + 1]]
    log = _log(grid, dice, kind, reading, meant)
    first = grid.starts[grid.parts == Part.BODY]
    if grid.height <= 4 and grid.text(first[0]) == "1" and not (meant[first[0]] or columns):
        log = replace(log, confirm="The first number of each line was taken for its numbering.")
    if not (columns or meant[first].all()) and grid.width <= MAX_COLUMNS:  # The lines have labels.
        columns = tuple(np.unique(grid.column[cells]).tolist())
    return _finished(replace(log, columns=columns), grid, dice, faults)


def from_digits(grid: Grid, reading: str) -> RollLog:
    """The list that appears once each digit, or each total, has a cell of its own."""
    body = set(grid.lines[grid.parts == Part.BODY].tolist())

    def rows() -> Iterator[Row]:
        for line, texts in grid.sheet.rows():
            digits = "".join("".join(texts).split())
            pieces = _ONE_TOTAL.findall(digits) if reading == TOTALS else list(digits)
            yield line, pieces if line in body else texts

    apart = scan(replace(grid.sheet, rows=rows))
    apart = replace(apart, parts=grid.parts[np.searchsorted(grid.lines, apart.lines)])
    return from_list(apart, where(apart.in_body), TOTALS if reading == TOTALS else ONE_DIE, reading)


def _opens_pair(rows: Codes, codes: Codes) -> Mask:
    """Every other cell, counted afresh on each line if most lines hold whole pairs."""
    starts = where(np.diff(rows, prepend=np.int32(-1)) > 0)
    is_die = np.ones(len(codes), bool)
    if len(starts) < len(codes):
        is_die[starts] = ~is_word(codes[starts])  # A word that opens a line is its label.
    before = np.cumsum(is_die, dtype=np.int32) - is_die
    by_line = 2 * (np.diff(before[starts]) % 2).sum() <= len(starts) - 1
    if by_line:
        before -= np.repeat(before[starts], np.diff(starts, append=len(rows)))
    opens: Mask = (is_die & (before % 2 == 0))[:-1]
    return opens & (rows[:-1] == rows[1:]) if by_line else opens


def _log(grid: Grid, cells: list[Codes], kind: str, reading: str, meant: Mask) -> RollLog:
    """The log of these cells: an array of them for each die, or one of pairs or totals."""
    check_rolls(len(cells[0]))
    if not len(cells[0]):
        raise InputError("No line holds a whole roll. Check the columns and the reading.")
    lines = grid.lines[grid.row[cells[0][:PREVIEW_ROWS]]]
    values = [grid.code[die] for die in cells]
    values = list(split_pairs(values[0])) if kind == TWO_DICE else values
    if len(values) == 2 and reading == ONE_DIE:
        lines, values = np.repeat(lines, 2), [np.column_stack(values).ravel()]
        check_rolls(len(values[0]))
    dice = [] if reading == TOTALS else values
    totals = None if reading == ONE_DIE else sum(values[1:], values[0])
    names = ["Face"] if len(dice) == 1 else ["First die", "Second die"]
    shown = {"Line": lines[:PREVIEW_ROWS], **dict(zip(names, dice, strict=False))}
    shown |= {} if totals is None else {"Total": totals}
    what = counted(len(values[0]), "total" if reading == TOTALS else "roll")

    is_data = np.isin(grid.parts, (Part.BODY, Part.NOTE))[grid.row]
    is_garbled = (grid.code == Role.UNKNOWN) & (grid.values == 0)[grid.row]
    is_entry = is_garbled | (grid.code == Role.OTHER) | ~is_word(grid.code)
    entries = count(meant & is_data & is_entry)
    lost = entries - sum(map(len, cells))
    much = f"Of the {entries:,} entries where the rolls stand, {lost:,} could not be used."
    return RollLog(
        face_counts=tuple(tuple(np.bincount(die, minlength=7)[1:].tolist()) for die in dice),
        total_counts=None if totals is None else tuple(np.bincount(totals, None, 13)[2:].tolist()),
        totals=None if totals is None else tuple(totals.astype(np.uint8).tobytes()),
        rolls=len(values[0]),
        reading=reading,
        columns=(),
        description=f"Read {what} of {'one die' if reading == ONE_DIE else 'two dice'}.",
        preview=tuple(
            dict(zip(shown, map(int, row), strict=True))
            for row in zip(*shown.values(), strict=False)
        ),
        skipped=(),
        sevens=None if totals is None else count(totals == 7),
        pairs=np.column_stack(dice).astype(np.uint8).tobytes() if len(dice) == 2 else None,
        confirm=much if lost > MUCH * entries else None,
    )


def _finished(
    log: RollLog, grid: Grid, cells: list[Codes], faults: list[Fault], remark: str = ""
) -> RollLog:
    used = np.zeros(len(grid.code), bool)
    used[np.concatenate(cells)] = True
    unused = grid.per_row(used) == 0
    faults.append((grid.starts[unused & np.isin(grid.parts, (Part.NOTE, Part.SUMMARY))], _NOTE))
    faults.append((grid.starts[grid.parts == Part.OTHER_DIE], _OTHER_DIE))
    return accounted(log, grid, used, faults, remark)
