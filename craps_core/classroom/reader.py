"""The way in: a sheet becomes a class's list, and a ledger of the cells that are in its results.

Links are not opened here. The ledger compares cells with results, whichever way they were read.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from unicodedata import normalize

import numpy as np

from craps_core.classroom.class_list import MAX_ROWS, ClassList, class_list
from craps_core.classroom.columns import Kind, Role, kind_of, named_roles, title_fits
from craps_core.classroom.reading import BadRow, Guess, Result, dice_in, read_results
from craps_core.errors import InputError, quote
from craps_core.inference.result_check import Claim
from craps_core.simulation.streams import MAX_GAMES
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.grid import coder, grid_of
from craps_core.tabular.ledger import Fault, Ledger
from craps_core.tabular.marks import HEADER, Marks
from craps_core.tabular.numbers import count_in, is_number, numbers_in
from craps_core.tabular.reading import Reader, Reading
from craps_core.tabular.records import record_sheet
from craps_core.tabular.sheet import Sheet
from craps_core.tabular.vocabulary import Topic

USES = ("", *(role.value for role in Role if role is not Role.UNUSED))
SHOWN_ROWS = 100
SHEETS_TRIED = 5
NO_ROWS = "There are no students' rows here. Each needs wins, a win rate or a link."
NO_COLUMN = (
    "No column was recognised as wins, win rates or links. Tap a column to say what it holds."
)
MISMATCH = "{text} does not match the rest of its row."

_SUBJECT = Topic.WINS | Topic.LOSSES | Topic.GAMES | Topic.RATE | Topic.LINK
_ANY_LINK = Result(Claim(MAX_GAMES, Fraction(0)))


def class_in(data: bytes | str, name: str, said: Corrections) -> Reading[ClassList]:
    """The list in a text, or on a sheet (by default the first with results) of a workbook."""
    reader = Reader(USES[1:], record_sheet, _with_results, _interpret, SHOWN_ROWS)
    return reader.read(data, name, said)


def open_list(data: bytes | str) -> ClassList:
    """The same list, whether or not its reading is sure."""
    if isinstance(result := class_in(data, "", Corrections()).result, InputError):
        raise result
    return result


def no_results(bad: Sequence[BadRow]) -> str:
    """The refusal of a list in which every row is bad."""
    return f"No row gives a result. Row {bad[0].row}: {bad[0].reason}"


def _with_results(sheets: list[Sheet]) -> Sheet:
    for sheet in sheets[:SHEETS_TRIED] if sheets[1:] else ():
        with suppress(InputError):
            if class_list(sheet.rows(), Marks()).has_results:
                return sheet
    return sheets[0]


def _interpret(sheet: Sheet, said: Corrections) -> tuple[ClassList | InputError, Ledger]:
    students = class_list(sheet.rows(), said.marks)
    games = MAX_GAMES if students.lacks_games else None
    results, bad = read_results(students, lambda _: _ANY_LINK, games)
    ledger = _ledger(replace(sheet, rows=students.all_rows.__iter__), students, results, bad)
    if not students.has_results:
        return InputError(NO_COLUMN if students.rows else NO_ROWS), ledger
    if not results:
        return InputError(no_results(bad)), ledger
    return students, replace(ledger, guesses=[*_guesses(students, results)])


def _ledger(
    sheet: Sheet, students: ClassList, results: Sequence[Result], bad: Sequence[BadRow]
) -> Ledger:
    cells, texts = grid_of(sheet, coder(), 2 * MAX_ROWS), dict(students.all_rows)
    lines, uses = cells.grid.lines.tolist(), np.zeros(cells.at.shape, np.int8)
    at = {line: row for row, line in enumerate(lines)}
    faults: list[Fault] = [
        (cells[at[each.row], :1], each.reason.replace("{", "{{").replace("}", "}}"))
        for each in bad
        if each.row in at
    ]
    for result in results:
        for column, text in enumerate(texts[result.row]):
            if text and (role := students.roles.get(column + 1)):
                if _is_in(result, role, text):
                    uses[at[result.row], column] = USES.index(role.value)
                elif result.claim.games != MAX_GAMES:
                    faults.append((cells[at[result.row], column : column + 1], MISMATCH))
    return Ledger(
        cells,
        uses,
        USES,
        header=np.array([students.row_roles.get(line) == HEADER for line in lines]),
        titles={column.number: column.title for column in students.columns if column.title},
        roles=Marks({number: role.value for number, role in students.roles.items()}),
        faults=faults,
        subject=_SUBJECT,
        fits=lambda text, use: bool(use) and title_fits(text, Role(use)),
    )


def _guesses(students: ClassList, results: Sequence[Result]) -> Iterator[str]:
    """What neither a title nor the user has said, and the numbers do not show."""
    claims = [each.claim for each in results if each.claim.games != MAX_GAMES]
    for column in (c for c in students.columns if c.number not in students.marks.columns):
        role, named = students.roles.get(column.number), named_roles(column.title)
        if role is Role.GAMES and not named and any(games % 10 for games in column.counts):
            yield f"column {column.number}, taken for the games"
        is_whole = role is Role.GUESS and column.kind is Kind.COUNT and Role.RATE not in named
        if is_whole and any(claim.games < 100 for claim in claims):
            yield f"column {column.number} ({quote(column.title)}), taken for percentages"
    if claims[2:] and results[-1].row not in students.marks.rows:
        games, wins = [c.games for c in claims], [c.rate * c.games for c in claims]
        if (games[-1], wins[-1]) == (sum(games[:-1]), sum(wins[:-1])):
            yield f"line {results[-1].row}, taken for a student although it adds up the others"


def _is_in(result: Result, role: Role, cell: str) -> bool:
    if role in (Role.NAME, Role.RULES) or kind_of(cell) is Kind.LINK:
        return True
    if role is Role.DICE:
        with suppress(InputError):
            return result.dice == dice_in(cell)
        return False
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
