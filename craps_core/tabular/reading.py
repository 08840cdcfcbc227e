"""The one way from a user's input to a reading: bytes, a sheet, a reader's ledger, the account."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from craps_core.errors import InputError, quote
from craps_core.tabular.account import Account, account_of
from craps_core.tabular.corrections import Corrections, Unsettled
from craps_core.tabular.decoding import ENCODINGS
from craps_core.tabular.ledger import Ledger, several
from craps_core.tabular.marks import (
    DATA,
    HEADER,
    IGNORE,
    SHOWN_ROWS,
    MarkedTable,
    Marks,
    without_ignored,
)
from craps_core.tabular.opening import Data, Splitter, named, open_sheets
from craps_core.tabular.sheet import Sheet
from craps_core.tabular.showing import marked_table
from craps_core.wording import listed

T = TypeVar("T")


@dataclass(frozen=True)
class Reading(Generic[T]):
    """What an input gives, or a question or a refusal, and all that it rests on."""

    result: T | InputError
    table: MarkedTable | None = None  # None if the input could not be opened.
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    account: Account = field(default_factory=Account)
    encoding: str = ""  # Named only if it was a guess.

    @property
    def refusal(self) -> InputError | None:
        """Why there is nothing here. A question is no refusal, as its answer leads to a result."""
        error = self.result
        return error if isinstance(error, InputError) and not isinstance(error, Unsettled) else None


@dataclass(frozen=True)
class Reader(Generic[T]):
    """All that differs between the readers of rolls and of results."""

    roles: Collection[str]
    split: Splitter
    choose: Callable[[list[Sheet]], Sheet]
    interpret: Callable[[Sheet, Corrections], tuple[T | InputError, Ledger]]
    shown_rows: int = SHOWN_ROWS

    def read(self, data: Data, name: str, said: Corrections) -> Reading[T]:
        """Never raises an `InputError`, but holds it as the result."""
        sheets, sheet, ledger, marks = [], None, None, said.marks
        result: T | InputError
        try:
            self._check(marks)
            sheets = open_sheets(data, name, self.split, said.encoding)
            sheet = self.choose(sheets) if said.sheet is None else named(sheets, said.sheet)
            marks = _still_hidden(sheet, said) | marks
            result, ledger = self.interpret(without_ignored(sheet, marks), said)
        except InputError as error:
            result = error
        if isinstance(result, InputError):  # A traceback would keep all that was parsed alive.
            result.__traceback__ = result.__context__ = result.__cause__ = None
        names = tuple(each.name for each in sheets if each.name)
        if sheet is None:
            return Reading(result, sheets=names)
        is_read = not isinstance(result, InputError)
        table = marked_table(sheet, ledger, marks, self.shown_rows, is_read=is_read)
        found = Reading(result, table, names, sheet.name, encoding=sheet.guessed_encoding)
        if isinstance(result, InputError) or not ledger:
            return _with_letters(found)
        return replace(found, account=account_of(ledger, said, [*_unseen(sheet, names, said)]))

    def _check(self, marks: Marks) -> None:
        roles = (*self.roles, DATA, HEADER, IGNORE)
        for role in {*marks.columns.values(), *marks.rows.values()} - {*roles}:
            raise InputError(f"{quote(role)} is not a role. Use {listed(roles, 'or')}.")


def _still_hidden(sheet: Sheet, said: Corrections) -> Marks:
    """What a spreadsheet hides is left out, unless the user gives it a role."""
    columns = sheet.hidden.columns - {*said.marks.columns, *said.columns}
    rows = sheet.hidden.rows - {*said.marks.rows}
    return Marks(dict.fromkeys(sorted(columns), IGNORE), dict.fromkeys(sorted(rows), IGNORE))


def _unseen(sheet: Sheet, names: tuple[str, ...], said: Corrections) -> Iterator[str]:
    if sheet.guessed_encoding:
        yield f"the accented letters, whose encoding ({sheet.guessed_encoding}) is a guess"
    hidden = _still_hidden(sheet, said)
    for noun, numbers in (("line", hidden.rows), ("column", hidden.columns)):
        if numbers:
            yield f"the hidden {several(noun, [*numbers])}, left out"
    others = [quote(name) for name in (*names, *sheet.hidden.sheets) if name != sheet.name]
    if others and said.sheet is None:
        yield f"the other {several('sheet', others)}, not read"


def _with_letters(found: Reading[T]) -> Reading[T]:
    """Titles in the wrong letters may be the cause of any question or refusal."""
    cause = f"The accented letters may be wrong, as their encoding ({found.encoding}) is a guess."
    if found.encoding and isinstance(found.result, Unsettled):
        choices = {label: encoding for encoding, label in ENCODINGS.items()}
        choices["Keep the letters as they are"] = found.encoding
        question = type(found.result)(f"{cause} Which is right?", "encoding", choices, cause)
        return replace(found, result=question)
    if found.encoding and isinstance(found.result, InputError):
        return replace(found, result=type(found.result)(f"{found.result} {cause}"))
    return found
