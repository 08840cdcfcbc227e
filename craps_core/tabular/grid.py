"""A sheet as a rectangle of coded cells, and any selection of them."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count as count_from
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from craps_core.errors import InputError, quote
from craps_core.tabular.cells import EMPTY, FRACTION, WORD, classify
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.sheet import Sheet

Codes = NDArray[Any]  # Integers, as narrow as will do.
Mask = NDArray[np.bool_]

_WORDY = re.compile(r"[^\W\de]", re.IGNORECASE)
_SERIAL = re.compile(r"[1-9]\d{3,}")


def count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def is_value(codes: Codes) -> Mask:
    """Numbers and pairs, whether or not dice could show them."""
    return (codes >= 0) | (codes <= FRACTION)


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
        return (self.codes <= WORD) & (self.codes > FRACTION)

    @property
    def lines(self) -> Codes:
        return np.asarray(self.grid.lines[self.at // self.grid.width])

    @property
    def texts(self) -> list[str]:
        return [self.grid.texts[n].strip() for n in self.grid.text_numbers[self.at].flat]

    @property
    def distinct_texts(self) -> list[str]:
        return [self.grid.texts[n].strip() for n in np.unique(self.grid.text_numbers[self.at]).data]

    def where(self, test: Callable[[str], object], among: Mask) -> Mask:
        """Those `among` them whose text passes. Each different text is tested once."""
        numbers = self.grid.text_numbers[self.at]
        passed = [n for n in np.unique(numbers[among]).data if test(self.grid.texts[n].strip())]
        return np.isin(numbers, passed)

    def example(self) -> str:
        return f"line {self.lines[0]} has {quote(self[:1].texts[0].rstrip(','))}"


def coder(word_code: Callable[[str], int] = lambda _: WORD) -> Callable[[str], int]:
    """A quick `classify`, for one sheet."""
    remembered = cache(lambda text: classify(text, word_code))

    def code_of(text: str) -> int:
        if text.isdecimal() and len(text) < 10:
            return int(text)
        # S1000 and S1001 mean the same, and a file may hold a million such words.
        is_wordy = _WORDY.search(text)
        return remembered(_SERIAL.sub("1000", text)) if is_wordy else classify(text, word_code)

    return code_of


def grid_of(
    sheet: Sheet, code_of: Callable[[str], int], most_rows: int, refusal: str | None = None
) -> Cells:
    """The rows of a sheet that are not empty. Any beyond `most_rows` are cut off or refused."""
    number_of = defaultdict(count_from(1).__next__, {"": 0})
    lines, widths, numbers = array("i", [0]), array("i", [1]), array("i", [0])
    filled = (row for row in sheet.rows() if any(row[1]))
    for line, cells in islice(filled, most_rows):
        lines.append(line)
        widths.append(len(cells))
        numbers.extend(map(number_of.__getitem__, cells))
    if refusal and next(filled, None):
        raise InputError(refusal)
    padded, rows_each = _padded(np.asarray(numbers), np.asarray(widths))
    codes = np.fromiter(map(code_of, number_of), np.int32)[padded]
    used, width = (codes != EMPTY).any(axis=1), padded.shape[1]
    used[0] = not used.any()  # An empty sheet keeps one empty row.
    rows = np.repeat(lines, rows_each)[used]
    grid = Grid(sheet, rows, width, codes[used].ravel(), list(number_of), padded[used].ravel())
    return Cells(grid, np.arange(len(grid.codes), dtype=np.int32).reshape(-1, width))


def _padded(numbers: Codes, widths: Codes) -> tuple[Codes, Codes]:
    """Lines as rows of one width. A long line among very many short ones takes several rows."""
    width = min(int(widths.max()), MAX_BYTES // len(widths) + 1)
    rows_each = -(-widths // width)
    gaps = np.column_stack([widths, rows_each * width - widths]).ravel()
    is_cell = np.repeat(np.tile([True, False], len(widths)), gaps)
    padded = np.zeros(len(is_cell), np.min_scalar_type(numbers.max()))
    padded[is_cell] = numbers
    return padded.reshape(-1, width), rows_each
