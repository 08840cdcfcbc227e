"""The way in, and the whole pipeline: bytes, sheets, a grid, candidates, one decision."""

from collections.abc import Sequence
from numbers import Integral

from craps_core.errors import InputError, quote
from craps_core.rolls.find_rolls import rolls, run_together
from craps_core.rolls.find_sevens import sevens_by_session, sevens_in_words
from craps_core.rolls.find_tallies import tallies
from craps_core.rolls.grid import scan
from craps_core.rolls.layout import MAX_COLUMNS
from craps_core.rolls.log import READINGS, AmbiguousRolls, Outline, RollLog
from craps_core.rolls.notations import roll_sheet
from craps_core.rolls.ranking import decide
from craps_core.rolls.table import DataTable, Request
from craps_core.rolls.values import count, is_value
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.opening import Data, named, open_sheets
from craps_core.tabular.sheet import Sheet
from craps_core.wording import listed

RECOGNISERS = (rolls, run_together, tallies, sevens_in_words, sevens_by_session)
MANY_NUMBERS = 12
GLANCE_ROWS = 1_000


def read_rolls(
    data: Data,
    name: str = "",
    *,
    reading: str | None = None,
    columns: Sequence[int] | None = None,
    sheet: str | None = None,
) -> RollLog:
    """The rolls in text or in an XLSX or ODS workbook. `name` is only used in messages.

    Raises `AmbiguousRolls` when `reading` (a key of `READINGS`), `columns` (numbered from 1) or
    `sheet` must settle a question, and `InputError` when there is nothing to read.
    """
    if reading is not None and reading not in READINGS:
        raise InputError(f"{quote(reading)} is not a reading. Use {listed(READINGS, 'or')}.")
    numbers = () if columns is None else tuple(columns)
    for number in numbers:
        if not isinstance(number, Integral) or not 1 <= number <= MAX_BYTES:
            raise InputError(f"{quote(number)} is not a column. Columns are numbered from 1.")
    if len(set(numbers)) < len(numbers):
        raise InputError("A column was chosen twice. Choose each column once.")
    sheets = open_sheets(data, name, roll_sheet)
    found = _with_rolls(sheets) if sheet is None else [named(sheets, sheet)]
    if len(found) > 1:
        question = f"Which sheet holds the rolls: {listed((quote(s.name) for s in found), 'or')}?"
        raise AmbiguousRolls(question, "sheet", {each.name: each.name for each in found})
    return _read(found[0], reading, numbers)


def _read(sheet: Sheet, reading: str | None = None, numbers: Sequence[int] = ()) -> RollLog:
    request = Request(DataTable(scan(sheet)), reading, numbers)
    return decide(request, [each for recognise in RECOGNISERS for each in recognise(request)])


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
    if count(is_value(scan(sheet, GLANCE_ROWS).codes)) >= MANY_NUMBERS:
        return True
    try:
        _read(sheet)
    except InputError as error:
        return isinstance(error, AmbiguousRolls)
    return True
