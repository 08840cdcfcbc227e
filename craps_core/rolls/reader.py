"""The way in, and the whole pipeline: bytes, sheets, a grid, candidates, one decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

from craps_core.errors import InputError, quote
from craps_core.rolls.decoding import decode
from craps_core.rolls.find_rolls import rolls, run_together
from craps_core.rolls.find_sevens import sevens_by_session, sevens_in_words
from craps_core.rolls.find_tallies import tallies
from craps_core.rolls.grid import scan
from craps_core.rolls.layout import MAX_COLUMNS
from craps_core.rolls.limits import MAX_BYTES, check_bytes
from craps_core.rolls.log import READINGS, AmbiguousRolls, Outline, RollLog
from craps_core.rolls.ranking import decide
from craps_core.rolls.sheet import Row, Sheet
from craps_core.rolls.splitting import text_sheet
from craps_core.rolls.table import Request, Table
from craps_core.rolls.values import count, is_value
from craps_core.rolls.workbook import is_workbook, workbook_sheets
from craps_core.wording import listed

Data = bytes | str | Path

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
    sheets = _sheets(data, name)
    found = _with_rolls(sheets) if sheet is None else [_named(sheets, sheet)]
    if len(found) > 1:
        question = f"Which sheet holds the rolls: {listed((quote(s.name) for s in found), 'or')}?"
        raise AmbiguousRolls(question, "sheet", {each.name: each.name for each in found})
    return _read(found[0], reading, numbers)


def _read(sheet: Sheet, reading: str | None = None, numbers: Sequence[int] = ()) -> RollLog:
    request = Request(Table(scan(sheet)), reading, numbers)
    return decide(request, [each for recognise in RECOGNISERS for each in recognise(request)])


def outline(data: Data, name: str = "", *, sheet: str | None = None) -> Outline:
    """The sheets, and the columns of the sheet that would be read (or else of the first)."""
    sheets = _sheets(data, name)
    shown = _with_rolls(sheets)[0] if sheet is None else _named(sheets, sheet)
    table = Table(scan(shown, GLANCE_ROWS))
    numbers = range(1, min(table.width, MAX_COLUMNS) + 1)
    columns = tuple(table.titles.get(number, f"Column {number}") for number in numbers)
    return Outline(tuple(each.name for each in sheets if each.name), columns)


@dataclass(frozen=True)
class Rows:
    """One sheet, or a text. Iterate for each filled row's line number and its cells as text."""

    sheets: tuple[str, ...]  # Every sheet with anything on it. Text has none.
    sheet: str
    _source: Sheet = field(repr=False)

    def __iter__(self) -> Iterator[Row]:
        for line, cells in self._source.rows():
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped


def read_rows(data: Data, name: str = "", *, sheet: str | None = None) -> Rows:
    """The rows of any table, in text or on `sheet` (by default the first) of a workbook."""
    sheets = _sheets(data, name, as_typed=True)
    found = sheets[0] if sheet is None else _named(sheets, sheet)
    return Rows(tuple(each.name for each in sheets if each.name), found.name, found)


def _sheets(data: Data, name: str, *, as_typed: bool = False) -> list[Sheet]:
    if isinstance(data, Path):
        name = name or data.name
        try:
            with data.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"{quote(name)} cannot be opened: {error.strerror}.") from error
    check_bytes(
        len(data[: MAX_BYTES + 1].encode(errors="replace") if isinstance(data, str) else data)
    )
    if not isinstance(data, str) and is_workbook(data):
        sheets = workbook_sheets(data)
    else:
        text = decode(data)
        sheets = [text_sheet(text, as_typed=as_typed)] if text and not text.isspace() else []
    if not sheets:
        raise InputError(f"{quote(name) if name else 'The input'} is empty.")
    return sheets


def _named(sheets: list[Sheet], name: str) -> Sheet:
    for sheet in sheets:
        if sheet.name == name:
            return sheet
    names = [quote(sheet.name) for sheet in sheets if sheet.name]
    advice = f"Choose {listed(names, 'or')}." if names else "Only a workbook has sheets."
    raise InputError(f"There is no sheet {quote(name)} with anything on it. {advice}")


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
