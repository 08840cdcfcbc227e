"""Opens a class's list. A child process imports this, so it must not need Streamlit."""

from fractions import Fraction
from typing import NamedTuple

from craps_core import InputError
from craps_core.classroom.class_list import ClassList, open_list
from craps_core.classroom.columns import Role, named_roles
from craps_core.classroom.reading import Result, read_results
from craps_core.dice import TOTALS
from craps_core.inference.result_check import Claim
from craps_core.simulation.streams import MAX_GAMES

NO_ROWS = "There are no students' rows here. Each needs wins, a win rate or a link."
NO_COLUMN = "No column was recognised as wins, win rates or links."


class Opened(NamedTuple):
    """A list, and why it should not replace one that gives results."""

    students: ClassList
    refusal: InputError | None


def opened(data: bytes | str, name: str, sheet: str | None = None) -> Opened:
    """The list in a file or a text."""
    students = open_list(data, name, sheet=sheet)
    doubt = NO_ROWS if not students.rows else _doubt(students)
    return Opened(students, InputError(doubt) if doubt else None)


def _doubt(students: ClassList) -> str:
    is_headed = any(
        {Role.WINS, Role.RATE} & {*named_roles(column.title)}
        for column in students.columns
        if column.number in students.roles
    )
    any_link = Result(Claim(MAX_GAMES, Fraction(0)))
    results, bad = read_results(students, lambda _: any_link, MAX_GAMES if is_headed else None)
    if is_headed and students.has_results:
        return "" if results else f"No row gives a result. Row {bad[0].row}: {bad[0].reason}"
    # Any two columns of counts can be read as games and wins, even a log of two dice.
    likely = sum(result.claim.games > max(TOTALS) for result in results)
    return "" if likely > len(students.rows) / 2 else NO_COLUMN
