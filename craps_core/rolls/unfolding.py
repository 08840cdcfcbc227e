"""Gives each roll of a list in one cell, as a form collects them, a row of its own."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from craps_core.rolls.limits import check_rolls
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.numbers import is_list
from craps_core.tabular.sheet import Row, Sheet

SAMPLE_ROWS = 50
SAMPLE_COLUMNS = 60

_COMMA_PAIRS = re.compile(r"(?:\d,\d;?\s+)+\d,\d")


def unfolded(sheet: Sheet) -> Sheet:
    """The other cells of a line are repeated beside each roll, so columns keep their numbers."""
    sample = [cells[:SAMPLE_COLUMNS] for _, cells in islice(sheet.rows(), SAMPLE_ROWS)]
    found = Counter(at for cells in sample for at, cell in enumerate(cells) if is_list(cell))
    listed = [at for at in found if 3 * found[at] >= len(sample) - 3]

    def rows() -> Iterator[Row]:
        size = 0
        for line, cells in sheet.rows():
            lists = {at: _entries(cell) for at, cell in enumerate(cells) if at in listed}
            longest = max(map(len, lists.values()), default=1)
            if (size := size + longest * len(cells)) > MAX_BYTES:
                check_rolls(size)
            for n in range(longest):
                entries = {at: "".join(each[n : n + 1]) for at, each in lists.items()}
                yield line, [entries.get(at, cell) for at, cell in enumerate(cells)]

    return replace(sheet, rows=rows) if listed else sheet


def _entries(cell: str) -> list[str]:
    """A title, or any other cell that does not open with a number, stays whole."""
    cell = cell.strip(' \n"[]')
    if not cell[:1].isdigit():
        return [cell]
    if cell.isdecimal():  # One student's 62645, among the lists of the others.
        return [*cell] if re.fullmatch("[1-6]{3,}", cell) else [cell]
    if _COMMA_PAIRS.fullmatch(cell):
        return cell.split()
    return re.findall(r"[^\s,;]+" if re.search(r"[\s,;]", cell) else "[^-]+", cell)
