"""The way in, and the whole pipeline: bytes, sheets, a grid, candidates, one decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import NamedTuple

from craps_core.errors import InputError, quote
from craps_core.rolls.account import Draft, checked
from craps_core.rolls.find_rolls import rolls, run_together
from craps_core.rolls.find_sevens import sevens_by_session, sevens_in_words
from craps_core.rolls.find_tallies import in_blocks, tallies
from craps_core.rolls.grid import scan
from craps_core.rolls.layout import MAX_COLUMNS
from craps_core.rolls.log import READINGS, AmbiguousRolls, Outline, RollLog
from craps_core.rolls.marked import ROLES, completed, from_marks
from craps_core.rolls.notations import roll_sheet
from craps_core.rolls.ranking import decide
from craps_core.rolls.showing import marked_table, roles_of
from craps_core.rolls.table import DataTable, Request
from craps_core.rolls.unfolding import unfolded
from craps_core.rolls.values import count, is_value
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.marks import IGNORE, MarkedTable, Marks, without_ignored
from craps_core.tabular.opening import Data, named, open_sheets
from craps_core.tabular.sheet import Sheet
from craps_core.wording import listed

RECOGNISERS = (rolls, run_together, tallies, in_blocks, sevens_in_words, sevens_by_session)
TEMPLATE = "Name,Die 1,Die 2\r\n"  # A row for each roll follows.
MANY_NUMBERS = 12
GLANCE_ROWS = 1_000


class Attempt(NamedTuple):
    """The log, question or refusal, and the top of the table, if the file could be opened."""

    result: RollLog | InputError
    table: MarkedTable | None = None
    sheets: tuple[str, ...] = ()
    sheet: str = ""


def read_rolls(
    data: Data,
    name: str = "",
    *,
    reading: str | None = None,
    columns: Sequence[int] | None = None,
    sheet: str | None = None,
    marks: Marks | None = None,
) -> RollLog:
    """The rolls in text or in an XLSX or ODS workbook. `name` is only used in messages.

    Raises `AmbiguousRolls` when `reading` (a key of `READINGS`), `columns` (numbered from 1) or
    `sheet` must settle a question, and `InputError` when there is nothing to read. `marks` gives
    columns and rows their roles.
    """
    said = _Said(reading, () if columns is None else tuple(columns), marks or Marks())
    table = said.table(_chosen(open_sheets(data, name, roll_sheet), sheet))
    return said.log(said.draft(table))


def attempt_rolls(
    data: Data,
    name: str = "",
    *,
    reading: str | None = None,
    columns: Sequence[int] = (),
    sheet: str | None = None,
    marks: Marks | None = None,
) -> Attempt:
    """The same without raising, and with the table to show."""
    said, sheets = _Said(reading, tuple(columns), marks or Marks()), []
    found = table = draft = None
    result: RollLog | InputError
    try:
        sheets = open_sheets(data, name, roll_sheet)
        table = said.table(found := _chosen(sheets, sheet))
        result = said.log(draft := said.draft(table))
    except InputError as error:
        result, error.__context__, error.__cause__ = error.with_traceback(None), None, None
    names = tuple(each.name for each in sheets if each.name)
    if found is None:
        return Attempt(result, sheets=names)
    return Attempt(result, marked_table(found, table, draft, said.marks), names, found.name)


@dataclass(frozen=True)
class _Said:
    """What the user has said about a sheet, and the steps of reading it so."""

    reading: str | None = None
    columns: tuple[int, ...] = ()
    marks: Marks = field(default_factory=Marks)

    def __post_init__(self) -> None:
        if self.reading not in (None, *READINGS):
            known = listed(READINGS, "or")
            raise InputError(f"{quote(self.reading)} is not a reading. Use {known}.")
        for number in self.columns:
            if not isinstance(number, Integral) or not 1 <= number <= MAX_BYTES:
                raise InputError(f"{quote(number)} is not a column. Columns are numbered from 1.")
        if len(set(self.columns)) < len(self.columns):
            raise InputError("A column was chosen twice. Choose each column once.")
        for role in {*self.marks.columns.values(), *self.marks.rows.values()} - {*ROLES}:
            raise InputError(f"{quote(role)} is not a role. Use {listed(ROLES, 'or')}.")

    def table(self, sheet: Sheet) -> DataTable:
        chosen = {*self.columns, *completed(self.marks, Marks()).columns}
        cells = scan(unfolded(without_ignored(sheet, self.marks), chosen))
        return DataTable(cells, rows=self.marks.rows)

    def draft(self, table: DataTable) -> Draft:
        """The reader's guess, unless the user's roles say more."""
        guess = None
        try:
            guess = self._guess(table)
        except InputError:
            if not completed(self.marks, Marks()):
                raise
        roles = completed(self.marks, roles_of(guess) if guess and self.marks else Marks())
        return guess if guess and not roles else from_marks(table, roles, self.reading)

    def _guess(self, table: DataTable) -> Draft:
        numbers = [n for n in self.columns if self.marks.columns.get(n) != IGNORE]
        request = Request(table, self.reading, numbers)
        return decide(request, [each for find in RECOGNISERS for each in find(request)])

    def log(self, draft: Draft) -> RollLog:
        return checked(draft, self.marks, is_told=bool(self.columns or self.reading))


def _chosen(sheets: list[Sheet], name: str | None) -> Sheet:
    found = _with_rolls(sheets) if name is None else [named(sheets, name)]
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
        _Said().draft(_Said().table(sheet))
    except InputError as error:
        return isinstance(error, AmbiguousRolls)
    return True
