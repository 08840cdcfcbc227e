"""Reads a table by the roles that its columns or rows were given, with no guessing."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.account import Draft
from craps_core.rolls.cells import outcome_in
from craps_core.rolls.gathering import Rolls, gathered
from craps_core.rolls.layout import Part
from craps_core.rolls.lists import along, pooled
from craps_core.rolls.log import (
    COUNT,
    DIE_1,
    DIE_2,
    FACE_TALLY,
    ONE_DIE,
    ROLLS,
    TOTAL,
    TOTAL_TALLY,
    TOTALS,
    TWO_DICE,
)
from craps_core.rolls.table import MOST_TURNED, Column, DataTable
from craps_core.rolls.tally import OUTCOMES, TallyTable, from_tally
from craps_core.rolls.values import KINDS, is_roll
from craps_core.rolls.words import Sense
from craps_core.tabular.grid import Cells, count
from craps_core.tabular.marks import DATA, OUTCOME, Marks

Roles = Mapping[int, str]  # By column or by line.

# The reader's own roles that stay beside one that the user gives.
PARTNERS = {
    DIE_1: {DIE_2},
    DIE_2: {DIE_1},
    TOTAL: {TOTAL},
    ROLLS: {ROLLS},
    OUTCOME: {OUTCOME, COUNT},
    COUNT: {OUTCOME, COUNT},
}


def completed(marks: Marks, guessed: Marks) -> Marks:
    """The roles that the user gave, with those of the reader's guess that go with them."""
    rows = dict(marks.rows)
    # Where the roles belong to rows, a row that is to be read is read like the others.
    usual = COUNT if COUNT in guessed.rows.values() else ROLLS
    for line in (line for line in marks.rows if guessed.rows and rows[line] == DATA):
        rows[line] = guessed.rows.get(line, usual)
    return Marks(_completed(marks.columns, guessed.columns), _completed(rows, guessed.rows))


def _completed(marks: Roles, guessed: Roles) -> dict[int, str]:
    own = {place: role for place, role in marks.items() if role in PARTNERS}
    given = set(own.values())
    wanted = set().union(*map(PARTNERS.__getitem__, given)) - (given & {DIE_1, DIE_2})
    free = {place: role for place, role in guessed.items() if place not in own}
    if [*free.values()] == [ROLLS] and wanted == {DIE_1}:
        free = dict.fromkeys(free, DIE_1)
    if given == {COUNT} and [*guessed.values()] in ([ROLLS] * len(n) for n in OUTCOMES.values()):
        free = dict.fromkeys(free, COUNT)
    return {place: role for place, role in free.items() if role in wanted} | own


def from_marks(table: DataTable, marks: Marks, reading: str | None) -> Draft:
    """`reading` only settles what the roles leave open."""
    _check_places(table, marks)
    roles = marks.rows or marks.columns
    given = set(roles.values())
    if given == {COUNT} and len(marks.columns) in map(len, OUTCOMES.values()):
        return _column_for_each_outcome(table, sorted(roles))
    if given <= {OUTCOME, COUNT}:
        return _tally(*(_turned(table, roles) if marks.rows else (table, roles)), reading)
    if given not in ({ROLLS}, {TOTAL}, {DIE_1}, {DIE_2}, {DIE_1, DIE_2}, {DIE_1, DIE_2, TOTAL}):
        raise InputError(
            "These roles do not go together. Mark two dice (with their total, if you like), or "
            "only totals, or only rolls, or counts."
        )
    held = [_series(table, roles, role, bool(marks.rows)) for role in sorted(given)]
    kind = _kind(held[0], reading) if ROLLS in given else TOTALS if given == {TOTAL} else ONE_DIE
    rolls = Rolls(table, (*held[:2],), kind, held[2:], is_chosen=True, by_rows=bool(marks.rows))
    return gathered(rolls, rolls.reading_if_told(reading if ROLLS in given else None))


def _check_places(table: DataTable, marks: Marks) -> None:
    if marks.rows and marks.columns:
        raise InputError("Give roles to columns or to rows, not to both.")
    table.check_columns(marks.columns)
    for line in marks.rows.keys() - set(table.lines.tolist()):
        raise InputError(f"There is nothing in line {line}.")


def _series(table: DataTable, roles: Roles, role: str, by_rows: bool) -> Column:
    places = sorted(place for place in roles if roles[place] == role)
    if by_rows:
        return along(table, np.isin(table.lines, places))
    if role == ROLLS and places[1:]:
        return pooled(table, places)
    column = _stacked(table.body, places)  # Several columns may be of different lengths.
    return replace(column, cells=column.cells[column.cells.are_filled]) if places[1:] else column


def _kind(column: Column, reading: str | None) -> str:
    """What the user said, or else the kind of roll that most of the values are."""
    if reading in (ONE_DIE, TOTALS) and TWO_DICE not in column.kinds:
        return reading
    return max(KINDS, key=lambda kind: count(is_roll(column.codes, kind)))


def _stacked(rows: Cells, numbers: list[int]) -> Column:
    """Columns one beneath the other."""
    return Column(Cells(rows.grid, rows.at[:, np.subtract(numbers, 1)].T.ravel()), tuple(numbers))


def _turned(table: DataTable, roles: Roles) -> tuple[DataTable, Roles]:
    is_marked = np.isin(table.lines, [*roles])
    return table.turn(is_marked), dict(
        enumerate(map(roles.__getitem__, table.lines[is_marked][:MOST_TURNED]), 1)
    )


def _tally(table: DataTable, roles: Roles, reading: str | None) -> Draft:
    """Counts belong to the outcomes before them. Blocks side by side are one tally."""
    rows = table.cells[np.isin(table.parts, (Part.BODY, Part.NOTE))]
    labels, counts = ([n for n in sorted(roles) if roles[n] == role] for role in (OUTCOME, COUNT))
    if not counts:
        raise InputError("Now mark the counts that go with these faces or totals.")
    if len(labels) != len(counts):
        labels = labels[-1:]
    groups = [counts] if labels[1:] else [[number] for number in counts]
    series = [_stacked(rows, numbers) for numbers in groups]
    named = _stacked(rows, labels) if labels else None
    tally = _with_outcomes(table, named, series, reading)
    return from_tally(tally, tuple(sorted(labels + counts)))


def _column_for_each_outcome(table: DataTable, numbers: list[int]) -> Draft:
    """The counts of the faces or totals that the titles name, or else of all in order."""
    reading = next(each for each in OUTCOMES if len(OUTCOMES[each]) == len(numbers))
    named = [outcome_in(table.titles.get(n, ""), Sense.UNKNOWN) or 0 for n in numbers]
    outcomes = named if sorted(named) == [*OUTCOMES[reading]] else OUTCOMES[reading]
    rows = table.body[:MOST_TURNED, np.subtract(numbers, 1)]
    series = [Column(rows[at], ()) for at in range(len(rows))]
    tally = TallyTable(table, reading, dict(enumerate(outcomes)), None, series, is_pooled=True)
    return from_tally(tally, tuple(numbers))


def _with_outcomes(
    table: DataTable, labels: Column | None, series: list[Column], reading: str | None
) -> TallyTable:
    if labels is None:
        rows = series[0].rows_with_values
        reading = TOTAL_TALLY if len(rows) >= len(OUTCOMES[TOTAL_TALLY]) else FACE_TALLY
        if len(rows) - len(OUTCOMES[reading]) not in (0, 1):
            raise InputError(
                "Without faces or totals beside them, six or eleven counts are needed. "
                "If each face has a column, mark all six as counts."
            )
        return TallyTable(
            table, reading, dict(zip(rows, OUTCOMES[reading], strict=False)), None, series
        )
    whole = TallyTable(table, "", labels.first_outcomes, labels, series)
    tally = max(
        map(whole.of, [reading] if reading in OUTCOMES else OUTCOMES), key=lambda t: len(t.outcomes)
    )
    if not tally.outcomes:
        raise InputError(f"There are no faces or totals in {table.name(labels.numbers)}.")
    return tally
