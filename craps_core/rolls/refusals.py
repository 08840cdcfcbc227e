"""Says why a table holds no rolls that can be read."""

from collections.abc import Iterator
from itertools import chain

from craps_core.checks import exact_number
from craps_core.errors import InputError, quote
from craps_core.rolls.cells import NO_ROLLS
from craps_core.rolls.lists import wrapped_list
from craps_core.rolls.log import (
    FACE_TALLY,
    NEEDS,
    ONE_DIE,
    READINGS,
    SEVENS,
    TOTALS,
    TWO_DICE,
    GameResults,
)
from craps_core.rolls.table import Column, DataTable, Search
from craps_core.rolls.values import KINDS, is_roll
from craps_core.rolls.words import NOT_ROLLS, OF_ROLLS, Sense
from craps_core.tabular.cells import FRACTION, PAIR_DATE
from craps_core.tabular.grid import Cells, Mask, count, is_value
from craps_core.tabular.numbers import tidy

Placed = list[tuple[DataTable, Column]]


def refusal(search: Search) -> InputError:
    """The first cause that applies."""
    columns = [
        (t, c) for t in (search.table, search.turned) if t for c in t.columns if c.is_numeric
    ]
    causes = chain(
        _dates(search), _chances(columns), _not_as_told(search), _titled(search, columns)
    )
    return next(causes, None) or InputError(
        f"{misfit(search) or 'There are no rolls of six-sided dice here.'} {NO_ROLLS} "
        "If the rolls are here, choose their columns and how to read them."
    )


def _dates(search: Search) -> Iterator[InputError]:
    for column in search.chosen or search.table.columns:
        dates, size = column.cells[column.cells.codes == PAIR_DATE], len(column.codes)
        # Real dates soon pass the sixth of the month.
        pairs = len(dates) + count(is_roll(column.codes, TWO_DICE))
        if 5 * len(dates) > size and pairs > 0.8 * size:
            yield InputError(
                "A spreadsheet seems to have turned pairs such as 3-4 into dates "
                f"({dates.example()}), which do not show which die was first. Give each die its "
                "own column, or format the cells as text, and enter the rolls again."
            )


def _chances(columns: Placed) -> Iterator[InputError]:
    for table, column in (each for each in columns if len(each[1].codes) in (6, 11)):
        texts = [tidy(text).rstrip("% ").replace(",", ".") for text in column.cells.texts]
        whole = float(sum(exact_number(text) or 0 for text in texts))
        if FRACTION in column.codes and min(abs(whole - 1), abs(whole / 100 - 1)) < 0.03:
            yield InputError(
                f"The numbers in {table.name(column.numbers)} add up like chances, and do not say "
                "how often the dice were thrown. To test real dice, enter counts. To play with "
                "these chances, enter them as the weights of the dice on the first page."
            )


def _not_as_told(search: Search) -> Iterator[InputError]:
    if reading := search.reading:
        name = READINGS[reading].lower()
        example = _wrong_value(search, (reading,)) if reading in KINDS else ""
        yield InputError(f"This cannot be read as {name}{example}. That needs {NEEDS[reading]}.")


def _titled(search: Search, columns: Placed) -> Iterator[InputError]:
    for table, column in columns:
        if column.sense == Sense.WINS and not search.chosen:
            yield GameResults(
                f"These look like results of games ({quote(table.titles[column.number])}), "
                "not rolls of dice. The page “Check results” judges those."
            )
        if column.sense in (Sense.COUNT, Sense.SEVENS):
            yield InputError(
                f"There are counts in {table.name(column.numbers)}, but no whole tally of "
                f"six-sided dice. That needs {NEEDS[FACE_TALLY]}, the same for the totals 2 to "
                f"12, or {NEEDS[SEVENS]}."
            )


def misfit(search: Search) -> str:
    """A sentence that quotes a value which cannot be a roll, if there is one."""
    example = _wrong_value(search, KINDS)
    return example and f"These do not all look like rolls of six-sided dice{example}."


def _wrong_value(search: Search, kinds: tuple[str, ...]) -> str:
    """From the column that was most likely meant to hold rolls of one of these kinds."""
    pool = wrapped_list(search.table)
    columns = [pool] if pool else search.table.columns
    suspects = search.chosen or list(filter(_is_suspect, columns))
    fitting = {c: max((is_roll(c.cells.codes, k) for k in kinds), key=count) for c in suspects}
    suspects = sorted(
        suspects, key=lambda c: (bool(c.kinds), c.sense not in OF_ROLLS, -count(fitting[c]))
    )
    examples = (_example(column.cells, fitting[column], len(kinds) == 1) for column in suspects)
    return next(filter(None, examples), "")


def _example(cells: Cells, fitting: Mask, is_told: bool) -> str:
    faces, totals = (is_roll(cells.codes, kind) for kind in (ONE_DIE, TOTALS))
    wrong = is_value(cells.codes) & ~fitting & (is_told or ~(faces | totals))
    if wrong.any():
        return f" ({cells[wrong].example()})"
    if len(high := cells[totals & ~faces]) and len(ones := cells[faces & ~totals]):
        return f" ({high.example()}, which is no face, and {ones.example()}, which is no total)"
    return ""


def _is_suspect(column: Column) -> bool:
    is_meant = column.sense in OF_ROLLS or not column.has_pattern
    return column.is_numeric and column.sense not in NOT_ROLLS and is_meant
