"""The check after any reading: each number in a list is in a result, or left out with a reason.

It compares the cells with the results, and knows nothing of how they were read.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from craps_core.checks import exact_number
from craps_core.classroom.class_list import ClassList
from craps_core.classroom.columns import Kind, Role, kind_of
from craps_core.classroom.reading import BadRow, Guess, Result
from craps_core.errors import InputError
from craps_core.inference.result_check import Claim
from craps_core.tabular.marks import HEADER, IGNORE
from craps_core.tabular.numbers import count_in, is_number, numbers_in

UNUSED_COLUMN, MISMATCH = "Its column is ignored.", "It does not match the result of its row."
_SET_ASIDE = {HEADER: "This row is a header.", IGNORE: "This row is ignored."}


class UnusedCell(NamedTuple):
    """A cell with a number that is in no result."""

    row: int
    column: int
    text: str
    reason: str


def unused_cells(
    students: ClassList, results: Sequence[Result], bad: Sequence[BadRow]
) -> Iterator[UnusedCell]:
    """Every such cell. A comment has the column 0."""
    by_row, faults = {each.row: each for each in results}, {each.row: each.reason for each in bad}
    for row, cells in students.all_rows:
        for column, cell in enumerate(cells, start=1):
            if row not in by_row:
                reason = faults.get(row) or _SET_ASIDE[students.row_roles[row]]
            elif role := students.roles.get(column):
                reason = "" if _is_in(by_row[row], role, cell) else MISMATCH
            else:
                reason = UNUSED_COLUMN
            if reason and (is_number(cell) or numbers_in(cell)):
                yield UnusedCell(row, column, cell, reason)
    for row, text in students.comments.items():
        yield UnusedCell(row, 0, text, "It is a comment.")


def _is_in(result: Result, role: Role, cell: str) -> bool:
    if role in (Role.NAME, Role.RULES) or kind_of(cell) is Kind.LINK:
        return True
    if role is Role.DICE:
        weights = tuple(map(exact_number, re.split(r"[,;\s]+", cell)))
        return result.dice is not None and result.dice.first == weights
    numbers = [cell] if is_number(cell) or len(numbers_in(cell)) < 2 else numbers_in(cell)
    return all(_agrees(result, role, number) for number in numbers)


def _agrees(result: Result, role: Role, number: str) -> bool:
    games, wins = result.claim.games, result.claim.possible_wins()
    count = count_in(number, points_group=True)
    if role in (Role.GAMES, Role.SEED):
        return count == (games if role is Role.GAMES else result.seed)
    if role is Role.LOSSES:
        return count is not None and games - count in wins
    if role is not Role.GUESS and count is not None and (count in wins or count == games):
        return True
    try:
        stated = Claim.from_rate(games, normalize("NFKC", number))
    except InputError:
        return False
    if role is Role.GUESS:
        return Guess(stated.rate) in result.guesses
    return wins[0] in stated.possible_wins() or stated.rate == result.claim.rate
