"""What the reader hands back: a log of rolls, or a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from craps_core.errors import InputError

ONE_DIE = "one-die"
TWO_DICE = "two-dice"
TOTALS = "totals"
FACE_TALLY = "face-tally"
TOTAL_TALLY = "total-tally"
SEVENS = "sevens"

# The roles of columns and rows, beside "header" and "ignore". A row of DATA is read by its columns.
USES = ("", "outcome", "count", "total", "rolls", "die-1", "die-2")
_, OUTCOME, COUNT, TOTAL, ROLLS, DIE_1, DIE_2 = USES
DATA = "data"

READINGS: Mapping[str, str] = MappingProxyType(
    {
        ONE_DIE: "Rolls of one die",
        TWO_DICE: "Rolls of two dice",
        TOTALS: "Totals of two dice",
        FACE_TALLY: "A tally of the faces 1 to 6",
        TOTAL_TALLY: "A tally of the totals 2 to 12",
        SEVENS: "A count of sevens among all throws",
    }
)

NEEDS = {
    ONE_DIE: "faces from 1 to 6",
    TWO_DICE: "two faces from 1 to 6 for each roll, such as 3-4",
    TOTALS: "numbers from 2 to 12",
    FACE_TALLY: "six counts, or each face once with its count",
    TOTAL_TALLY: "eleven counts, or each total once with its count",
    SEVENS: "two counts, such as 74 sevens in 500",
}

Choice = str | tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SkippedLine:
    """A line of data that was left out, wholly or in part. Lines are numbered from 1."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class RollLog:
    """The rolls in a file, and how they were read."""

    face_counts: tuple[tuple[int, ...], ...] = ()
    total_counts: tuple[int, ...] | None = None
    totals: tuple[int, ...] | None = field(default=None, repr=False)
    rolls: int = 0
    reading: str = ""
    columns: tuple[int, ...] = ()
    description: str = ""
    preview: tuple[dict[str, str | int], ...] = field(default=(), repr=False, hash=False)
    skipped: tuple[SkippedLine, ...] = field(default=(), repr=False)
    sevens: int | None = None  # How many of the rolls were a total of 7, if that is known.
    left_out: tuple[str, ...] = ()  # A phrase for each column or row of numbers not used.
    confirm: str | None = None  # Why a verdict should wait until the user agrees.
    pairs: bytes | None = field(default=None, repr=False)  # Two faces for each roll, in order.


@dataclass(frozen=True)
class Outline:
    """The sheets and columns there are to choose from. `columns[0]` labels column 1."""

    sheets: tuple[str, ...]
    columns: tuple[str, ...]


class AmbiguousRolls(InputError):
    """A question. `choices` maps each answer to the value of `argument` that settles it.

    `reason` is the part of its text that says why it is asked, if any does.
    """

    def __init__(
        self, question: str, argument: str, choices: Mapping[str, Choice], reason: str = ""
    ) -> None:
        super().__init__(question)
        self.argument, self.choices, self.reason = argument, dict(choices), reason

    def __reduce__(self) -> tuple[type["AmbiguousRolls"], tuple[object, ...]]:
        return type(self), (str(self), self.argument, self.choices, self.reason)


class GameResults(InputError):
    """The data holds wins and losses, which are for `check_result`."""
