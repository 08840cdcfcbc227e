"""Rows of text cells, from a text or from one sheet of a workbook."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

Row = tuple[int, list[str]]  # A line number and the cells on that line.
RowSource = Callable[[], Iterator[Row]]

CHUNK = 2**16


@dataclass(frozen=True)
class Hidden:
    """The rows and columns that hold something, but that a spreadsheet does not show."""

    rows: frozenset[int] = frozenset()
    columns: frozenset[int] = frozenset()
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    """`rows` starts afresh on each call, so that a million rows need not be kept as strings."""

    rows: RowSource
    name: str = ""
    text: str = field(default="", repr=False)
    spaced: bool = False  # Split at spaces, so a sentence falls into several cells.
    hidden: Hidden = field(default_factory=Hidden)
    guessed_encoding: str = ""  # Named only if the letters are in doubt.


def split_lines(text: str) -> Iterator[str]:
    """The lines of a text, split a chunk at a time to save memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + CHUNK)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1
