"""How a class's list was read: the teacher's own table, and every number that is in no result."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from craps_core import InputError
from craps_core.classroom.account import MISMATCH, UnusedCell, unused_cells
from craps_core.classroom.class_list import STUDENT, ClassList
from craps_core.classroom.columns import Role
from craps_core.classroom.reading import BadRow, Result
from craps_core.tabular.marks import HEADER, MarkedRow, MarkedTable, Marks
from craps_core.wording import counted
from craps_ui.edits.actions import Action
from craps_ui.runtime.scheduler import give_way
from craps_ui.shared.own_table import own_table
from craps_ui.shell.layout import fold, heading
from craps_ui.shell.tables import Row, table
from craps_ui.views.check.class_lists import NO_COLUMN, NO_ROWS
from craps_ui.views.check.linked_results import recomputed

SHOWN_ROWS = 100
LONGEST_SHOWN = 60
MOST_UNUSED_KEPT = 2_000
CELLS_AT_A_TIME = 100
ROLES = {role.value: role.value.capitalize() for role in Role if role is not Role.UNUSED}


@dataclass(frozen=True)
class Reading:
    """What came of a list. It holds little of the list's text, so it is cheap to keep."""

    problem: str = ""  # Why there are no results.
    results: Sequence[Result] = ()
    bad: Sequence[BadRow] = ()
    table: MarkedTable | None = None
    unused: Sequence[UnusedCell] = ()
    unused_count: int = 0
    lacks_games: bool = False
    is_example: bool = False
    marks: Marks = field(default_factory=Marks)
    choose: Action | None = None


def read(students: ClassList, games: int | None = None) -> Reading:
    """The list's results. `games` stands in where it gives none."""
    if not students.has_results:
        problem = f"{NO_COLUMN} Tap a column of your list below to say what it holds."
        return Reading(problem if students.rows else NO_ROWS, table=_marked(students))
    if students.lacks_games and games is None:
        return Reading(table=_marked(students), lacks_games=True)
    try:
        results, bad = recomputed(students, games)
    except InputError as error:
        return Reading(str(error), table=_marked(students))
    problem = "" if results else f"No row gives a result. Row {bad[0].row}: {bad[0].reason}"
    unused = []
    for cell in unused_cells(students, results, bad):
        unused.append(cell._replace(text=_short(cell.text)))
        if len(unused) % CELLS_AT_A_TIME == 0:
            give_way()
    marked = _marked(students, bad, unused)
    # A number that contradicts its row matters more than a whole column that is set aside.
    unused.sort(key=lambda cell: cell.reason != MISMATCH)
    return Reading(problem, results, bad, marked, unused[:MOST_UNUSED_KEPT], len(unused))


def _short(cell: str) -> str:
    return cell if len(cell) <= LONGEST_SHOWN else f"{cell[:LONGEST_SHOWN]}…"


def _marked(
    students: ClassList, bad: Sequence[BadRow] = (), unused: Sequence[UnusedCell] = ()
) -> MarkedTable:
    shown = students.all_rows[:SHOWN_ROWS]
    numbers = range(1, max((len(cells) for _, cells in shown), default=0) + 1)
    roles = [students.roles.get(number, Role.UNUSED).value for number in numbers]
    grey_rows, grey_cells = {each.row for each in bad}, {cell[:2] for cell in unused}

    def use(row: int, column: int) -> str:
        if students.row_roles[row] == HEADER:
            return HEADER
        is_used = students.row_roles[row] == STUDENT and column in students.roles
        is_grey = row in grey_rows or (row, column) in grey_cells
        return roles[column - 1] if is_used and not is_grey else ""

    rows = tuple(
        MarkedRow(
            row,
            students.row_roles[row],
            tuple(map(_short, cells)),
            tuple(use(row, column) for column in numbers[: len(cells)]),
        )
        for row, cells in shown
    )
    return MarkedTable(tuple(roles), rows, len(students.all_rows) - len(shown))


def show(reading: Reading) -> None:
    """The teacher's own table, which a tap corrects, and the numbers that were left out."""
    with st.container(key="own_list"):
        if reading.table and reading.choose:
            heading("How your list was read")
            marked = reading.table, reading.marks, reading.choose
            own_table("class_marks", *marked, columns=ROLES, rows={STUDENT: "Student"})
    with st.container():
        if reading.unused:
            label = f"Numbers left out: {counted(reading.unused_count, 'cell')}"
            fold("class_unused", label, lambda: _unused(reading))


def _unused(reading: Reading) -> None:
    rows: list[Row] = [
        {"Row": cell.row, "Column": cell.column or "", "Text": cell.text, "Reason": cell.reason}
        for cell in reading.unused
    ]
    if reading.unused_count > len(rows):
        st.caption(f"The first {len(rows):,} are shown.")
    table("class-left-out", rows, "Each cell that was left out, and why", users_text=True)
