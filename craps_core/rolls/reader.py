"""The way in: checks the arguments, opens the data and picks the sheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

from craps_core.errors import InputError, quote
from craps_core.rolls.cells import is_value
from craps_core.rolls.choosing import read_source
from craps_core.rolls.decoding import decode
from craps_core.rolls.limits import MAX_BYTES, check_bytes
from craps_core.rolls.log import READINGS, AmbiguousRolls, Outline, RollLog
from craps_core.rolls.source import Source
from craps_core.rolls.splitting import text_source
from craps_core.rolls.table import MAX_COLUMNS, body, scan
from craps_core.rolls.workbook import is_workbook, sheet_sources
from craps_core.wording import listed

MANY_NUMBERS = 12


def read_rolls(
    data: bytes | str,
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
    chosen = _checked_columns(columns)
    sources = _open(data, name)
    source = _named(sources, sheet) if sheet is not None else _with_rolls(sources)
    return read_source(source, reading, chosen)


def outline(data: bytes | str, name: str = "", *, sheet: str | None = None) -> Outline:
    """The sheets, and the columns of the sheet that would be read (or else of the first)."""
    sources = _open(data, name)
    try:
        source = _named(sources, sheet) if sheet is not None else _with_rolls(sources)
    except AmbiguousRolls as question:
        source = _named(sources, str(next(iter(question.choices.values()))))
    table = scan(source)
    with suppress(InputError):
        table = body(table)
    numbers = range(1, min(table.width, MAX_COLUMNS) + 1)
    return Outline(
        sheets=tuple(source.sheet for source in sources if source.sheet),
        columns=tuple(table.title(number) or f"Column {number}" for number in numbers),
    )


def _checked_columns(columns: Sequence[int] | None) -> tuple[int, ...]:
    chosen = () if columns is None else tuple(columns)
    for column in chosen:
        if not isinstance(column, Integral) or not 1 <= column <= MAX_BYTES:
            raise InputError(f"{quote(column)} is not a column. Columns are numbered from 1.")
    if len(set(chosen)) < len(chosen):
        raise InputError("A column was chosen twice. Choose each column once.")
    return tuple(map(int, chosen))


@dataclass(frozen=True)
class Rows:
    """One sheet, or a text. Iterate for each filled row's line number and its cells as text."""

    sheets: tuple[str, ...]  # Every sheet with anything on it. Text has none.
    sheet: str
    _source: Source = field(repr=False)

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        for line, cells in self._source.rows():
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped


def read_rows(data: bytes | str | Path, name: str = "", *, sheet: str | None = None) -> Rows:
    """The rows of any table, in text or on `sheet` (by default the first) of a workbook."""
    sources = _open(data, name, as_typed=True)
    source = sources[0] if sheet is None else _named(sources, sheet)
    return Rows(tuple(each.sheet for each in sources if each.sheet), source.sheet, source)


def _open(data: bytes | str | Path, name: str, *, as_typed: bool = False) -> list[Source]:
    data = data.read_bytes() if isinstance(data, Path) else data
    check_bytes(len(data))
    if isinstance(data, str):
        check_bytes(len(data.encode(errors="replace")))
    if not isinstance(data, str) and is_workbook(data):
        sources = sheet_sources(data)
    else:
        text = decode(data)
        sources = [text_source(text, as_typed=as_typed)] if text.strip() else []
    if not sources:
        subject = quote(name) if name else "The input"
        raise InputError(f"{subject} is empty.")
    return sources


def _named(sources: list[Source], sheet: str) -> Source:
    for source in sources:
        if source.sheet == sheet:
            return source
    names = [quote(source.sheet) for source in sources if source.sheet]
    advice = f"Choose {listed(names, 'or')}." if names else "Only a workbook has sheets."
    raise InputError(f"There is no sheet {quote(sheet)} with anything on it. {advice}")


def _with_rolls(sources: list[Source]) -> Source:
    """The one sheet that holds rolls. Sheets of notes beside it need no question."""
    if len(sources) > 1:
        sources = [source for source in sources if _holds_rolls(source)] or sources
    if len(sources) == 1:
        return sources[0]
    names = [source.sheet for source in sources]
    question = f"Which sheet holds the rolls: {listed(map(quote, names), 'or')}?"
    raise AmbiguousRolls(question, "sheet", {name: name for name in names})


def _holds_rolls(source: Source) -> bool:
    """A sheet full of numbers counts even if it is unreadable, or its summary would stand in."""
    if is_value(scan(source).code).sum() >= MANY_NUMBERS:
        return True
    try:
        read_source(source, None, ())
    except InputError as error:
        return isinstance(error, AmbiguousRolls)
    return True
