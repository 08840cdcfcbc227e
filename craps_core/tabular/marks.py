"""The top of a user's table as it was read, and the roles that the user gave to parts of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from craps_core.errors import InputError, quote
from craps_core.tabular.sheet import Row, Sheet

DATA, HEADER, IGNORE = "data", "header", "ignore"  # A row of DATA is read by its columns.
NAME, OUTCOME = "name", "outcome"  # These label numbers. Each reader adds roles of its own.
AUTO = "auto"  # No role: choosing it takes back an earlier choice.
SHOWN_ROWS = 30
SHOWN_COLUMNS = 100


@dataclass(frozen=True)
class MarkedRow:
    line: int
    role: str
    cells: tuple[str, ...]
    uses: tuple[str, ...]  # The role in which each cell was used, or "" if it was not.


@dataclass(frozen=True)
class MarkedTable:
    columns: tuple[str, ...]  # The role of each column.
    rows: tuple[MarkedRow, ...]
    more_rows: int = 0  # Those that are not shown.


@dataclass(frozen=True)
class Marks:
    """The roles that the user chose, by column number and by line number, both from 1."""

    columns: Mapping[int, str] = field(default_factory=dict)
    rows: Mapping[int, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.columns or self.rows)

    def __or__(self, later: "Marks") -> "Marks":
        return Marks({**self.columns, **later.columns}, {**self.rows, **later.rows})

    def after(self, choice: str) -> "Marks":
        """With one more choice, written as "column 3 wins" or "row 1 header"."""
        match choice.split():
            case ["column", number, role] if number.isdecimal():
                return Marks(_with(self.columns, int(number[:9]), role), self.rows)
            case ["row", number, role] if number.isdecimal():
                return Marks(self.columns, _with(self.rows, int(number[:9]), role))
        raise InputError(f"{quote(choice)} gives no role to a column or a row.")


def _with(roles: Mapping[int, str], number: int, role: str) -> dict[int, str]:
    return {place: each for place, each in {**roles, number: role}.items() if each != AUTO}


def without_ignored(sheet: Sheet, marks: Marks) -> Sheet:
    """The sheet with every other cell in its place."""
    blank = {number - 1 for number, role in marks.columns.items() if role == IGNORE}

    def rows() -> Iterator[Row]:
        for line, cells in sheet.rows():
            if marks.rows.get(line) != IGNORE:
                yield line, ["" if at in blank else cell for at, cell in enumerate(cells)]

    return replace(sheet, rows=rows) if blank or IGNORE in marks.rows.values() else sheet
