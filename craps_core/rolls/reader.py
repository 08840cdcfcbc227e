"""The way in: a sheet becomes a grid, recognisers offer candidates, and one is decided on."""

from collections.abc import Sequence
from dataclasses import replace

from craps_core.errors import InputError, quote
from craps_core.rolls.account import Draft, unread
from craps_core.rolls.cells import scan
from craps_core.rolls.find_rolls import rolls, run_together
from craps_core.rolls.find_sevens import sevens_by_session, sevens_in_words
from craps_core.rolls.find_tallies import in_blocks, tallies
from craps_core.rolls.layout import MAX_COLUMNS
from craps_core.rolls.log import READINGS, AmbiguousRolls, Outline, RollLog
from craps_core.rolls.marked import PARTNERS, completed, from_marks
from craps_core.rolls.notations import roll_sheet
from craps_core.rolls.ranking import decide
from craps_core.rolls.table import DataTable, Search
from craps_core.rolls.unfolding import unfolded
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.grid import count, is_value
from craps_core.tabular.ledger import Ledger
from craps_core.tabular.marks import IGNORE, Marks
from craps_core.tabular.opening import Data, named, open_sheets
from craps_core.tabular.reading import Reader, Reading
from craps_core.tabular.sheet import Sheet
from craps_core.wording import listed

RECOGNISERS = (rolls, run_together, tallies, in_blocks, sevens_in_words, sevens_by_session)
TEMPLATE = "Name,Die 1,Die 2\r\n"  # A row for each roll follows.
MANY_NUMBERS = 12
GLANCE_ROWS = 1_000


def read_rolls(
    data: Data,
    name: str = "",
    *,
    reading: str | None = None,
    columns: Sequence[int] | None = None,
    sheet: str | None = None,
    marks: Marks | None = None,
    encoding: str | None = None,
) -> RollLog:
    """The rolls in text or in an XLSX or ODS workbook. `name` is only used in messages.

    Raises `AmbiguousRolls` when `reading` (a key of `READINGS`), `columns` (numbered from 1),
    `sheet` or `encoding` must settle a question, and `InputError` when there is nothing to read.
    `marks` gives columns and rows their roles.
    """
    said = Corrections(
        sheet, encoding, reading, () if columns is None else (*columns,), marks or Marks()
    )
    if isinstance(result := rolls_in(data, name, said).result, InputError):
        raise result
    return result


def attempt_rolls(
    data: Data,
    name: str = "",
    *,
    reading: str | None = None,
    columns: Sequence[int] = (),
    sheet: str | None = None,
    marks: Marks | None = None,
    encoding: str | None = None,
) -> Reading[RollLog]:
    """The same without raising, and with the table to show."""
    return rolls_in(
        data, name, Corrections(sheet, encoding, reading, (*columns,), marks or Marks())
    )


def rolls_in(data: Data, name: str, said: Corrections) -> Reading[RollLog]:
    """The reading, with its account in the log too."""
    if said.reading not in (None, *READINGS):
        raise InputError(f"{quote(said.reading)} is not a reading. Use {listed(READINGS, 'or')}.")
    found = Reader(PARTNERS, roll_sheet, _chosen, _interpret).read(data, name, said)
    if isinstance(log := found.result, InputError):
        return found
    account = found.account
    log = replace(log, confirm=account.confirm, left_out=account.left_out, skipped=account.skipped)
    return replace(found, result=log)


def _interpret(sheet: Sheet, said: Corrections) -> tuple[RollLog | InputError, Ledger]:
    chosen = {*said.columns, *completed(said.marks, Marks()).columns}
    table = DataTable(scan(unfolded(sheet, chosen)), rows=said.marks.rows)
    try:
        draft = _draft(table, said)
    except InputError as error:
        return error, unread(table)
    return draft.described(), draft.ledger(is_told=bool(said.columns or said.reading))


def _draft(table: DataTable, said: Corrections) -> Draft:
    """The reader's guess, unless the user's roles say more."""
    marks, guess = said.marks, None
    try:
        numbers = [n for n in said.columns if marks.columns.get(n) != IGNORE]
        search = Search(table, said.reading, numbers)
        guess = decide(search, [each for find in RECOGNISERS for each in find(search)])
    except InputError:
        if not completed(marks, Marks()):
            raise
    roles = completed(marks, guess.roles if guess and marks else Marks())
    return guess if guess and not roles else from_marks(table, roles, said.reading)


def _chosen(sheets: list[Sheet]) -> Sheet:
    found = _with_rolls(sheets)
    if len(found) > 1:
        question = f"Which sheet holds the rolls: {listed((quote(s.name) for s in found), 'or')}?"
        raise AmbiguousRolls(question, "sheet", {each.name: each.name for each in found})
    return found[0]


def outline(data: Data, name: str = "", *, sheet: str | None = None) -> Outline:
    """The sheets, and the columns of the sheet that would be read (or else of the first)."""
    sheets = open_sheets(data, name, roll_sheet)
    shown = _with_rolls(sheets)[0] if sheet is None else named(sheets, sheet)
    table = DataTable(scan(shown, GLANCE_ROWS))
    numbers = range(1, min(table.width, MAX_COLUMNS) + 1)
    columns = tuple(table.titles.get(number, f"Column {number}") for number in numbers)
    return Outline(tuple(each.name for each in sheets if each.name), columns)


def _with_rolls(sheets: list[Sheet]) -> list[Sheet]:
    """Sheets of notes beside the one with rolls need no question."""
    return sheets if len(sheets) == 1 else list(filter(_holds_rolls, sheets)) or sheets


def _holds_rolls(sheet: Sheet) -> bool:
    """A sheet full of numbers counts even if it is unreadable, or its summary would stand in."""
    if count(is_value(scan(unfolded(sheet), GLANCE_ROWS).codes)) >= MANY_NUMBERS:
        return True
    try:
        _draft(DataTable(scan(unfolded(sheet))), Corrections())
    except InputError as error:
        return isinstance(error, AmbiguousRolls)
    return True
