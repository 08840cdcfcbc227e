"""The typed columns of a grid: what each could hold, by its values and by its header."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.cells import (
    EMPTY,
    FITS,
    PAIR_DATE,
    Codes,
    Mask,
    count,
    count_in,
    is_face,
    is_total,
    is_value,
    is_word,
)
from craps_core.rolls.grid import MAX_COLUMNS, Grid, Part, typical, where
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.rolls.words import Role, role_of

TYPO_SHARE = 0.1
LOOSE_TYPO_SHARE = 0.25
VOID_CHANCE = 0.03  # How often a log of totals is assumed to have a stray 1.
TELLING_ODDS = 5
LONG_RUN = 12
LONGEST_CYCLE = 25
MAX_TURNED_ROWS = 2_000
LIST_WIDTH = {ONE_DIE: 5, TOTALS: 3, TWO_DICE: 2}  # From here on, bare columns are one list.


@dataclass(frozen=True, eq=False)
class Column:
    """The cells of a column or, if `across`, of a line that is read as one."""

    grid: Grid
    number: int
    title: str
    role: Role
    cells: Codes
    across: bool = False
    shift: int = 0  # For a header that lacks a cell in the corner.
    numbers_rows: bool = False
    groups_rows: bool = False

    @cached_property
    def codes(self) -> Codes:
        return self.grid.code[self.cells]

    @property
    def places(self) -> Codes:
        """Where its cells lie along it, for matching them with those of other columns."""
        return (self.grid.column if self.across else self.grid.row)[self.cells] + self.shift

    @cached_property
    def texts(self) -> dict[int, str]:
        return dict(zip(self.places.tolist(), map(self.grid.text, self.cells), strict=True))

    @cached_property
    def counts(self) -> dict[int, int | None]:
        return {place: count_in(text) for place, text in self.texts.items()}

    @property
    def name(self) -> str:
        return f"line {self.number}" if self.across else self.grid.name([self.number])

    @cached_property
    def kinds(self) -> list[str]:
        return kinds_of(self.codes)

    @cached_property
    def may_be_faces(self) -> bool:
        return fits(self.codes, ONE_DIE, loosely=True)

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * int(is_value(self.codes).sum()) >= len(self.codes) > 0

    @property
    def is_label(self) -> bool:
        """Whether it says which throw or whose, rather than what was thrown."""
        return self.numbers_rows or self.groups_rows or self.role == Role.LABEL

    def spread(self, length: int) -> Codes:
        """A code for each of the first places, filled or not."""
        codes, places = np.full(length, EMPTY, np.int32), self.places
        within = np.searchsorted(places, np.int32(length))
        codes[places[:within]] = self.codes[:within]
        return codes


class Request:
    """A grid's columns both ways round, and what the user has said about them."""

    def __init__(self, grid: Grid, reading: str | None, numbers: Sequence[int]) -> None:
        self.grid, self.reading = grid, reading
        self.columns, self.lines = upright(grid, grid.in_body), _turned(grid)
        typed = {column.number: column for column in self.columns}
        self.chosen = [typed.get(n) or column_of(grid, int(n), grid.in_body) for n in numbers]
        for column in self.chosen:
            if not len(column.cells):
                advice = f"Choose from columns 1 to {grid.width}."
                raise InputError(f"There is nothing in column {column.number}. {advice}")
        self.wrapped = None if numbers else _wrapped_list(grid, self.columns)
        # Sparse columns, such as a summary at the side, hold no rolls.
        numeric = [column for column in self.columns if column.is_numeric]
        enough = max((len(c.cells) / (2 if c.kinds else 10) for c in numeric), default=0)
        self.full_columns = self.chosen or [c for c in numeric if len(c.cells) >= enough]


def column_of(grid: Grid, number: int, among: Mask) -> Column:
    title = grid.titles.get(number, "")
    before = grid.titles.get(number - 1, "")  # After d3, d4 is a fourth die, not a kind of die.
    role = Role.DIE if (before + title).lower() in ("d3d4", "d5d6") else role_of(title)
    return Column(grid, number, title, role, where(among & (grid.column == number)))


def upright(grid: Grid, among: Mask) -> list[Column]:
    """The first columns that hold any of these cells."""
    numbers = where(np.bincount(grid.column[among & (grid.column <= MAX_COLUMNS)]) > 0)
    return _typed([column_of(grid, int(number), among) for number in numbers])


def _turned(grid: Grid) -> list[Column]:
    """The lines of a short sheet as columns. A word that opens a line of numbers is its title."""
    if len(grid.lines) > MAX_TURNED_ROWS or grid.width < 4:
        return []
    lines = []
    rows = np.split(where(grid.code != EMPTY), grid.starts[1:])
    for row, cells in enumerate(rows):
        first = grid.text(cells[0])
        titled = bool(grid.values[row] and (is_word(grid.code[cells[0]]) or first.endswith(":")))
        title, cells = (first, cells[1:]) if titled else ("", cells)
        # Two letters name dice, as in a = [3, 1, 4].
        role = Role.DIE if title.strip(" :=").lower() in ("a", "b") else role_of(title)
        if len(cells) > 2 and grid.parts[row] != Part.OTHER_DIE:
            lines.append(Column(grid, int(grid.lines[row]), title, role, cells, across=True))
    return _typed(lines) if len(lines) < LONG_RUN else lines


def _wrapped_list(grid: Grid, columns: list[Column]) -> Codes | None:
    """The cells of a list that wraps: no header, wide or ragged lines, columns that are alike."""
    numeric, is_wide = [column for column in columns if column.is_numeric], grid.width > MAX_COLUMNS
    if (grid.titles and not is_wide) or len(numeric) < 2:
        return None
    first = numeric[0]
    is_marked = first.codes[0] >= 0 and grid.text(first.cells[0]).endswith((":", ".", ")"))
    is_numbered = is_marked or (first.numbers_rows and grid.height > 2 and first.codes[0] <= 1)
    later = [column for column in columns if column.number >= first.number + is_numbered]
    inside = [column for column in later if column.is_numeric or len(column.cells) < 3]
    cells = grid.in_body & ~np.isin(grid.column, [c.number for c in columns if c not in inside])
    widths, codes = grid.per_row(cells), grid.code[cells]
    widths = widths[widths > 0]
    width = typical(widths, widths)
    # Among lines of two, a line of one is a roll with a die missing.
    differing = count(widths[:-1] > width if width == 2 else widths[:-1] != width)
    stops_short = width > 2 and widths[-1] < width and grid.height < LONG_RUN
    is_ragged = stops_short or differing > max(1, len(widths) / 5) or grid.height == 1
    kinds = kinds_of(codes) or kinds_of(codes, loosely=True)
    is_list = any(
        (is_ragged or width >= LIST_WIDTH[kind]) and all(_belongs(c.codes, kind) for c in inside)
        for kind in kinds
    )
    return where(cells) if is_list or is_wide or grid.height == 1 else None


def _belongs(codes: Codes, kind: str) -> bool:
    """Whether a column is like the rest of a list, as far as its length lets one tell."""
    share = count(FITS[kind](codes)) / len(codes)
    if len(codes) < LONG_RUN:
        return len(codes) < 4 or share >= 1 / 2
    return share >= 3 / 4 and not (kind == TOTALS and is_face(codes).all())


def _typed(columns: list[Column]) -> list[Column]:
    """Marks the columns that number or group the rows, if that leaves something to number."""
    numeric = [c for c in columns if c.is_numeric or 2 * count(c.codes == PAIR_DATE) > len(c.codes)]
    rising = [c for c in numeric if _counts_up(c.codes, c.role in (Role.THROW, Role.ROLL))]
    # Once one column numbers the rows, a short one that rises within the range of dice is luck.
    plainest = max(rising, key=lambda c: (c.codes[0] <= 1, c.codes.max()), default=None)
    rising = [c for c in rising if c is plainest or len(c.codes) > 6]
    grouped = [c for c in numeric if c not in rising and _is_grouped(c.codes)]
    labels = [c for c in numeric if c in rising or c in grouped or c.role == Role.LABEL]
    if len(labels) == len(numeric) and (len(numeric) == 1 or grouped):
        rising, grouped = [c for c in rising if c.codes.max() > 12 or c.role == Role.THROW], []
    return [replace(c, numbers_rows=c in rising, groups_rows=c in grouped) for c in columns]


def _counts_up(codes: Codes, titled: bool = False) -> bool:
    """Whether the values rise as an index does, perhaps with gaps or starting over."""
    numbers = codes[codes >= 0]
    steps = np.diff(numbers)
    if len(steps) and (steps > 0).all():
        return len(numbers) >= 4 or bool(numbers[0] <= 1 and (steps == 1).all())
    in_step = (steps == 1) | ((steps <= 0) & (numbers[1:] <= 1))
    is_long = len(numbers) >= (5 if titled else 8) and 4 * count(steps == 1) > len(steps)
    return is_long and bool(in_step.mean() >= 1 - TYPO_SHARE)


def _is_grouped(codes: Codes) -> bool:
    """Whether the values are too low, too few or too regular for a die's."""
    numbers = codes[codes >= 0]
    if len(numbers) < max(8, len(codes) / 2):
        return False
    steps, lowest, highest = np.diff(numbers), numbers.min(), numbers.max()
    is_low = min(highest / 6, 1) ** len(numbers) < 1e-4
    changes = where(steps != 0)
    is_dull = 3 * len(changes) < len(numbers) or np.isin(numbers, (lowest, highest)).all()
    in_blocks = np.gcd.reduce(changes + 1) > 1
    lags = range(1, min(LONGEST_CYCLE, len(numbers) - 7))
    in_cycles = any(np.mean(numbers[lag:] != numbers[:-lag]) <= TYPO_SHARE for lag in lags)
    is_regular = in_cycles or ((is_dull or in_blocks) and len(numbers) >= LONG_RUN)
    return bool(is_low or (steps >= 0).all() or is_regular)


def fits(codes: Codes, kind: str, *, loosely: bool = False) -> bool:
    """Whether the values are of this kind, but for some typos and words."""
    good = count(FITS[kind](codes))
    wrong = count(is_value(codes) | (codes == PAIR_DATE)) - good
    allowed = max(2 if good >= 8 else 1, TYPO_SHARE * (good + wrong))
    # More may be wrong if a larger die would not explain it. A 0 marks a void throw.
    if loosely and (kind != ONE_DIE or count(is_total(codes) & (codes > 6)) <= allowed):
        voids = count(codes == 0) * bool(codes.max(initial=0) >= 6 or kind == TWO_DICE)
        allowed = max(allowed, LOOSE_TYPO_SHARE * (good + wrong - voids)) + voids
    return good > wrong and wrong <= allowed and 2 * good >= len(codes)


def kinds_of(codes: Codes, *, loosely: bool = False) -> list[str]:
    """The kinds of roll that the values allow. Two of them mean a question."""
    kinds = [kind for kind in FITS if fits(codes, kind, loosely=loosely)]
    if ONE_DIE in kinds and TOTALS in kinds:  # Only a face can be 1, and only a total 7 to 12.
        ones, high = count(codes == 1), count(is_total(codes) & ~is_face(codes))
        if ones > 2 * high:
            return [ONE_DIE]
        return [TOTALS] if high > max(2 * ones, TYPO_SHARE * len(codes)) else [ONE_DIE, TOTALS]
    if TWO_DICE in kinds and TOTALS in kinds:  # Mostly 11 and 12.
        return [kind for kind in kinds if FITS[kind](codes).all()] or kinds
    return [] if kinds == [TOTALS] and _suits_larger_die(codes) else kinds


def _suits_larger_die(codes: Codes) -> bool:
    """A die of 8 to 12 sides shows totals but for its 1s, so its flat spread must betray it."""
    seen = np.bincount(codes[(codes >= 1) & (codes <= 12)])[1:]
    chances = [VOID_CHANCE, *((6 - abs(total - 7)) / 36 for total in range(2, len(seen) + 1))]
    odds = -seen.sum() * np.log(max(8, len(seen))) - seen @ np.log(chances)
    return bool(seen[0] and odds > np.log(TELLING_ODDS))
