"""A sheet as a rectangle of coded cells, and any selection of them."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, islice
from typing import Any

import numpy as np

from craps_core.errors import InputError, quote
from craps_core.rolls.cells import EMPTY, FRACTION, classify
from craps_core.rolls.limits import MAX_LINES, check_rolls
from craps_core.rolls.values import Codes, Mask
from craps_core.rolls.words import Role
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.sheet import Sheet

OPENING_CELLS = 30_000

NO_ROLLS = "Enter faces 1 to 6 or totals 2 to 12 as digits, or a tally of six counts or eleven."

_WORDY = re.compile(r"[^\W\de]", re.IGNORECASE)
_SERIAL = re.compile(r"[1-9]\d{3,}")


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells are numbered from 0 in reading order, empty ones too."""

    sheet: Sheet
    lines: Codes  # The line number of each row.
    width: int
    codes: Codes
    texts: list[str]  # Each different text once.
    text_numbers: Codes


@dataclass(frozen=True, eq=False)
class Cells:
    """Some of a grid's cells, as a run or a rectangle, indexed like an array."""

    grid: Grid
    at: Codes

    def __getitem__(self, key: Any) -> "Cells":
        return Cells(self.grid, self.at[key])

    def __len__(self) -> int:
        return len(self.at)

    @cached_property
    def codes(self) -> Codes:
        return self.grid.codes[self.at]

    @property
    def are_filled(self) -> Mask:
        return np.not_equal(self.codes, EMPTY)

    @property
    def are_words(self) -> Mask:
        return (self.codes <= int(Role.UNKNOWN)) & (self.codes > FRACTION)

    @property
    def lines(self) -> Codes:
        return np.asarray(self.grid.lines[self.at // self.grid.width])

    @property
    def texts(self) -> list[str]:
        return [self.grid.texts[n].strip() for n in self.grid.text_numbers[self.at].flat]

    def example(self) -> str:
        return f"line {self.lines[0]} has {quote(self[:1].texts[0].rstrip(','))}"


def scan(sheet: Sheet, most_rows: int | None = None) -> Cells:
    """The rows of a sheet that are not empty. A long sheet of junk is given up early."""
    remembered = cache(classify)

    def code_of(text: str) -> int:
        if text.isdecimal() and len(text) < 10:
            return int(text)
        # S1000 and S1001 mean the same, and a file may hold a million such words.
        return remembered(_SERIAL.sub("1000", text)) if _WORDY.search(text) else classify(text)

    if not most_rows:
        _refuse_junk(sheet, code_of)
    number_of = defaultdict(count(1).__next__, {"": 0})
    lines, widths, numbers = array("i", [0]), array("i", [1]), array("i", [0])
    for line, cells in islice(sheet.rows(), most_rows):
        if any(cells):
            lines.append(line)
            widths.append(len(cells))
            numbers.extend(map(number_of.__getitem__, cells))
            if len(lines) > MAX_LINES:
                check_rolls(len(lines))
    padded, rows_each = _padded(np.asarray(numbers), np.asarray(widths))
    codes = np.fromiter(map(code_of, number_of), np.int32)[padded]
    used, width = (codes != EMPTY).any(axis=1), padded.shape[1]
    used[0] = not used.any()  # An empty sheet keeps one empty row.
    rows = np.repeat(lines, rows_each)[used]
    grid = Grid(sheet, rows, width, codes[used].ravel(), list(number_of), padded[used].ravel())
    return Cells(grid, np.arange(len(grid.codes), dtype=np.int32).reshape(-1, width))


def _refuse_junk(sheet: Sheet, code_of: Callable[[str], int]) -> None:
    filled = (text for _, cells in sheet.rows() for text in cells if text.strip())
    junk = [text for text in islice(filled, OPENING_CELLS) if FRACTION <= code_of(text) < 0]
    if len(junk) > 0.99 * OPENING_CELLS:
        raise InputError(
            f"There are no rolls to speak of in the first {OPENING_CELLS:,} cells, which hold "
            f"text such as {quote(junk[0])}. {NO_ROLLS}"
        )


def _padded(numbers: Codes, widths: Codes) -> tuple[Codes, Codes]:
    """Lines as rows of one width. A long line among very many short ones takes several rows."""
    width = min(int(widths.max()), MAX_BYTES // len(widths) + 1)
    rows_each = -(-widths // width)
    gaps = np.column_stack([widths, rows_each * width - widths]).ravel()
    is_cell = np.repeat(np.tile([True, False], len(widths)), gaps)
    padded = np.zeros(len(is_cell), np.min_scalar_type(numbers.max()))
    padded[is_cell] = numbers
    return padded.reshape(-1, width), rows_each
