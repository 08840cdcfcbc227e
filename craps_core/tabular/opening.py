"""The way in: bytes, text or a path become sheets, and a sheet becomes rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from craps_core.errors import InputError, quote
from craps_core.tabular.decoding import decode
from craps_core.tabular.limits import MAX_BYTES, check_bytes
from craps_core.tabular.sheet import Row, Sheet
from craps_core.tabular.splitting import text_sheet
from craps_core.tabular.workbook import is_workbook, workbook_sheets
from craps_core.wording import listed

Data = bytes | str | Path
Splitter = Callable[[str], Sheet]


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
    sheets = open_sheets(data, name, text_sheet)
    found = sheets[0] if sheet is None else named(sheets, sheet)
    return Rows(tuple(each.name for each in sheets if each.name), found.name, found)


def open_sheets(data: Data, name: str, split: Splitter, encoding: str | None = None) -> list[Sheet]:
    """A workbook's sheets, or the one that `split` makes of a text."""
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
        text, guess = decode(data, encoding)
        sheets = (
            [replace(split(text), guessed_encoding=guess)] if text and not text.isspace() else []
        )
    if not sheets:
        raise InputError(f"{quote(name) if name else 'The input'} is empty.")
    return sheets


def named(sheets: list[Sheet], name: str) -> Sheet:
    for sheet in sheets:
        if sheet.name == name:
            return sheet
    names = [quote(sheet.name) for sheet in sheets if sheet.name]
    advice = f"Choose {listed(names, 'or')}." if names else "Only a workbook has sheets."
    raise InputError(f"There is no sheet {quote(name)} with anything on it. {advice}")
