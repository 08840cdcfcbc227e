"""Says why a table holds no rolls that can be read."""

from craps_core.errors import InputError, quote
from craps_core.rolls.cells import PAIR_DATE
from craps_core.rolls.grid import NO_ROLLS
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
from craps_core.rolls.table import Request
from craps_core.rolls.values import KINDS, count, is_roll, is_value
from craps_core.rolls.words import NOT_ROLLS, OF_ROLLS, Role


def refusal(request: Request) -> InputError:
    for column in request.chosen or request.table.columns:
        dates, size = column.cells[column.cells.codes == PAIR_DATE], len(column.codes)
        # Real dates soon pass the sixth of the month.
        pairs = len(dates) + count(is_roll(column.codes, TWO_DICE))
        if 5 * len(dates) > size and pairs > 0.8 * size:
            return InputError(
                "A spreadsheet seems to have turned pairs such as 3-4 into dates "
                f"({dates.example()}), which do not show which die was first. Give each die its "
                "own column, or format the cells as text, and enter the rolls again."
            )
    if reading := request.reading:
        name = READINGS[reading].lower()
        example = _wrong_value(request, (reading,)) if reading in KINDS else ""
        return InputError(f"This cannot be read as {name}{example}. That needs {NEEDS[reading]}.")
    for table in filter(None, (request.table, request.turned)):
        for column in (column for column in table.columns if column.is_numeric):
            if column.role == Role.WINS and not request.chosen:
                return GameResults(
                    f"These look like results of games ({quote(table.titles[column.number])}), "
                    "not rolls of dice. The page “Check results” judges those."
                )
            if column.role in (Role.COUNT, Role.SEVENS):
                return InputError(
                    f"There are counts in {table.name(column.numbers)}, but no whole tally of "
                    f"six-sided dice. That needs {NEEDS[FACE_TALLY]}, the same for the totals 2 to "
                    f"12, or {NEEDS[SEVENS]}."
                )
    return InputError(
        f"{misfit(request) or 'There are no rolls of six-sided dice here.'} {NO_ROLLS} "
        "If the rolls are here, choose their columns and how to read them."
    )


def misfit(request: Request) -> str:
    """A sentence that quotes a value which cannot be a roll, if there is one."""
    example = _wrong_value(request, KINDS)
    return example and f"These do not all look like rolls of six-sided dice{example}."


def _wrong_value(request: Request, kinds: tuple[str, ...]) -> str:
    """From the column that was most likely meant to hold rolls of one of these kinds."""
    numeric = [c for c in request.table.columns if c.is_numeric and c.role not in NOT_ROLLS]
    suspects = request.chosen or [c for c in numeric if c.role in OF_ROLLS or not c.has_pattern]
    fitting = {c: max((is_roll(c.cells.codes, k) for k in kinds), key=count) for c in suspects}
    likeness = {c: (not c.kinds, c.role in OF_ROLLS, count(fitting[c])) for c in suspects}
    for column in sorted(suspects, key=likeness.__getitem__, reverse=True):
        cells = column.cells
        faces, totals = (is_roll(cells.codes, kind) for kind in (ONE_DIE, TOTALS))
        wrong = is_value(cells.codes) & ~fitting[column] & (len(kinds) == 1 or ~(faces | totals))
        if wrong.any():
            return f" ({cells[wrong].example()})"
        if len(high := cells[totals & ~faces]) and len(ones := cells[faces & ~totals]):
            return f" ({high.example()}, which is no face, and {ones.example()}, which is no total)"
    return ""
