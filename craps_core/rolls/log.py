"""What the reader hands back: a log of rolls, or a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from craps_core.errors import InputError
from craps_core.tabular.account import SkippedLine
from craps_core.tabular.corrections import Unsettled
from craps_core.tabular.marks import OUTCOME

ONE_DIE = "one-die"
TWO_DICE = "two-dice"
TOTALS = "totals"
FACE_TALLY = "face-tally"
TOTAL_TALLY = "total-tally"
SEVENS = "sevens"

# The roles in which a cell can be used.
USES = ("", OUTCOME, "count", "total", "rolls", "die-1", "die-2")
COUNT, TOTAL, ROLLS, DIE_1, DIE_2 = USES[2:]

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
    confirm: str | None = None  # What was not understood. None only when the reading is sure.
    pairs: bytes | None = field(default=None, repr=False)  # Two faces for each roll, in order.


@dataclass(frozen=True)
class Outline:
    """The sheets and columns there are to choose from. `columns[0]` labels column 1."""

    sheets: tuple[str, ...]
    columns: tuple[str, ...]


class AmbiguousRolls(Unsettled):
    """The rolls can be read in more than one way."""


class GameResults(InputError):
    """The data holds wins and losses, which are for `check_result`."""
