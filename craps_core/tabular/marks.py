"""The top of a user's table as it was read, and the roles that the user gave to parts of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from craps_core.errors import InputError, quote

HEADER, IGNORE = "header", "ignore"  # Each reader adds roles of its own.
SHOWN_ROWS = 30
SHOWN_COLUMNS = 60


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

    def after(self, choice: str) -> "Marks":
        """With one more choice, written as "column 3 wins" or "row 1 header"."""
        match choice.split():
            case ["column", number, role] if number.isdecimal():
                return Marks({**self.columns, int(number[:9]): role}, self.rows)
            case ["row", number, role] if number.isdecimal():
                return Marks(self.columns, {**self.rows, int(number[:9]): role})
        raise InputError(f"{quote(choice)} gives no role to a column or a row.")
