"""Carries out a plan: gathers the rolls in order, and notes every line that does not fit."""

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.cells import PAIR_DATE, WORD, Codes, Mask, is_value, split_pairs
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.log import ONE_DIE, PREVIEW_ROWS, TOTALS, TWO_DICE, RollLog
from craps_core.rolls.plans import pooled_cells
from craps_core.rolls.reports import NOT_A_ROLL, Problem, describe, skipped_lines
from craps_core.rolls.sums import Plan
from craps_core.rolls.table import Table, typical
from craps_core.rolls.values import FITS
from craps_core.wording import counted

_MISFIT = {
    ONE_DIE: "{} is not a face from 1 to 6.",
    TWO_DICE: "{} is not a pair of faces from 1 to 6.",
    TOTALS: "{} is not a total from 2 to 12.",
}
_DATE = "{} is a date. A spreadsheet may have made it out of a pair such as 3-4."
_WRONG_SUM = "The dice do not add up to {}."
_EXTRA = "{} is one number more than the other lines have."
_UNPAIRED = "{} has no second die to go with it."
_SEVERAL = " Other values on this line were left out too."

# The line of each roll, and an array for each die (or one of totals).
Rolls = tuple[Codes, list[Codes]]


def collect(table: Table, plan: Plan) -> RollLog:
    problems: dict[int, Problem] = dict.fromkeys(table.strays, (0, NOT_A_ROLL))
    lines, values = (_from_list if plan.pooled else _from_rows)(table, plan, problems)
    if plan.cells == TWO_DICE:
        values = list(split_pairs(values[0]))
    if len(values) == 2 and plan.reading == ONE_DIE:
        lines, values = np.repeat(lines, 2), [np.column_stack(values).ravel()]
    if len(values) == 2 and plan.reading == TOTALS:
        values = [values[0] + values[1]]
    check_rolls(len(lines))
    if not len(lines):
        raise InputError("No line holds a whole roll. Check the columns and the reading.")
    return _log(table, plan, (lines, values), problems)


def _from_rows(table: Table, plan: Plan, problems: dict[int, Problem]) -> Rolls:
    good = np.ones(table.height, bool)

    def leave_out(rows: Mask, column: int, reason: str) -> None:
        problems.update(dict.fromkeys(table.lines[rows & good].tolist(), (column, reason)))
        good[rows] = False

    values = [table.cells(column) for column in plan.columns]
    for column, codes in zip(plan.columns, values, strict=True):
        leave_out(codes == PAIR_DATE, column, _DATE)
        leave_out(~FITS[plan.cells](codes), column, _MISFIT[plan.cells])
    if plan.check:
        first, second = split_pairs(values[0]) if plan.cells == TWO_DICE else values
        sums = table.cells(plan.check)
        leave_out(is_value(sums) & (sums != first + second), plan.check, _WRONG_SUM)
    if spare := _column_beyond(table, plan):
        leave_out(is_value(table.cells(spare)), spare, _EXTRA)
    return table.lines[good], [codes[good] for codes in values]


def _column_beyond(table: Table, plan: Plan) -> int | None:
    """The next column, if a number there means that a line has slipped or has a die too many."""
    spare = max(plan.columns) + 1
    is_rare = 2 * len(table.filled(spare)) < table.height
    return spare if is_rare and not table.title(spare) and spare != plan.check else None


def _from_list(table: Table, plan: Plan, problems: dict[int, Problem]) -> Rolls:
    notes = _notes(table)
    problems.update(dict.fromkeys(table.lines[notes].tolist(), (0, NOT_A_ROLL)))
    kept = pooled_cells(table, plan.columns) & ~notes[table.row]
    lines, columns, codes = table.lines[table.row[kept]], table.column[kept], table.code[kept]
    good = FITS[plan.cells](codes)
    in_twos = plan.reading == TWO_DICE and plan.cells == ONE_DIE
    check_rolls(int(good.sum()) // (2 if in_twos else 1))
    _note_cells(problems, lines[~good], columns[~good], _MISFIT[plan.cells])
    if not in_twos:
        return lines[good], [codes[good]]
    # A spoiled cell keeps its place, or every later die would change partners.
    firsts = np.flatnonzero(_opens_pair(lines, codes))
    firsts = firsts[good[firsts] & good[firsts + 1]]
    good[firsts] = good[firsts + 1] = False
    _note_cells(problems, lines[good], columns[good], _UNPAIRED)
    return lines[firsts], [codes[firsts], codes[firsts + 1]]


def _opens_pair(lines: Codes, codes: Codes) -> Mask:
    """Every other cell, counted afresh on each line if most lines hold whole pairs."""
    starts = np.flatnonzero(np.diff(lines, prepend=0))
    is_die = np.ones(len(codes), bool)
    if len(starts) < len(codes):
        is_die[starts] = codes[starts] != WORD  # A word that opens a line is its label.
    before = np.cumsum(is_die, dtype=np.int32) - is_die
    by_line = 2 * (np.diff(before[starts]) % 2).sum() <= len(starts) - 1
    if by_line:
        before -= np.repeat(before[starts], np.diff(starts, append=len(lines)))
    opens: Mask = (is_die & (before % 2 == 0))[:-1]
    return opens & (lines[:-1] == lines[1:]) if by_line else opens


def _notes(table: Table) -> Mask:
    """Lines such as "Round 2" inside a list, whose numbers are not rolls."""
    words, values = table.per_row(table.code == WORD), table.per_row(is_value(table.code))
    return (words > typical(words, values)) & (words >= values) & (values > 0)


def _note_cells(problems: dict[int, Problem], lines: Codes, columns: Codes, reason: str) -> None:
    """One problem a line, which quotes the last cell at fault: the first may be a label."""
    last = np.flatnonzero(np.diff(lines, append=0))
    several = np.diff(last, prepend=-1) > 1
    reasons = (reason, reason + _SEVERAL)
    found = zip(lines[last].tolist(), columns[last].tolist(), several.tolist(), strict=True)
    for line, column, more in found:
        problems.setdefault(line, (column, reasons[more]))


def _log(table: Table, plan: Plan, rolls: Rolls, problems: dict[int, Problem]) -> RollLog:
    lines, values = rolls
    dice = [] if plan.reading == TOTALS else values
    totals = None if plan.reading == ONE_DIE else sum(values[1:], values[0])
    is_table = bool(table.titles) or (table.width > 1 and not plan.pooled)
    is_table |= bool(plan.columns) and len(plan.columns) < len(table.filled_columns())
    columns = plan.columns if is_table else ()
    return RollLog(
        face_counts=tuple(_counts(die, 1, 6) for die in dice),
        total_counts=None if totals is None else _counts(totals, 2, 12),
        totals=None if totals is None else tuple(totals.astype(np.uint8).tobytes()),
        rolls=len(lines),
        reading=plan.reading,
        columns=columns,
        description=describe(table, _what(plan, len(lines)), columns, plan.check),
        preview=_preview(lines, dice, totals),
        skipped=skipped_lines(table, problems),
        sevens=None if totals is None else int((totals == 7).sum()),
    )


def _counts(values: Codes, lowest: int, highest: int) -> tuple[int, ...]:
    return tuple(np.bincount(values, minlength=highest + 1)[lowest:].tolist())


def _what(plan: Plan, rolls: int) -> str:
    if plan.reading == TOTALS:
        return f"{counted(rolls, 'total')} of two dice"
    return f"{counted(rolls, 'roll')} of {'one die' if plan.reading == ONE_DIE else 'two dice'}"


def _preview(
    lines: Codes, dice: list[Codes], totals: Codes | None
) -> tuple[dict[str, str | int], ...]:
    names = ["Face"] if len(dice) == 1 else ["First die", "Second die"]
    shown = {"Line": lines, **dict(zip(names, dice, strict=False))}
    if totals is not None:
        shown["Total"] = totals
    rows = range(min(PREVIEW_ROWS, len(lines)))
    return tuple({name: int(values[row]) for name, values in shown.items()} for row in rows)
