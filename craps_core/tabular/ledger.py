"""What a reader made of each cell. The account and the user's own table follow from this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from craps_core.errors import quote
from craps_core.tabular.grid import Cells, Codes, Mask
from craps_core.tabular.marks import Marks
from craps_core.tabular.vocabulary import Topic
from craps_core.wording import listed

MOST_NAMED = 6

Fault = tuple[Cells, str]  # The reason may quote a cell's {text} and {column}.


@dataclass(frozen=True, eq=False)
class Ledger:
    cells: Cells
    uses: Codes  # For each cell, its place in `names`. The first name is "", for no use.
    names: Sequence[str]
    header: Mask  # The rows that hold the titles.
    titles: Mapping[int, str]
    roles: Marks = field(default_factory=Marks)  # Those that the reader gave.
    faults: Sequence[Fault] = ()
    guesses: Sequence[str] = ()  # Whatever the result takes for granted, as phrases.
    subject: Topic = ~Topic.UNKNOWN  # A heading must speak of one of these.
    # Whether a text says no more than that its column has this use or, for "", labels a row.
    fits: Callable[[str, str], bool] = lambda text, use: False


def several(noun: str, names: Sequence[object]) -> str:
    """Such as: lines 3, 4, 5, 6, 7 and 20 more."""
    shown = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"]
    return f"{noun}{'s' * (len(names) > 1)} {listed(shown if len(names) > MOST_NAMED else names)}"


def columns_named(numbers: Sequence[int], titles: Mapping[int, str]) -> str:
    """Such as: columns 2 (“red”) and 3 (“blue”)."""
    return several("column", [f"{n} ({quote(titles[n])})" if n in titles else n for n in numbers])
