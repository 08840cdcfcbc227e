"""Logs made of counts, whether typed in or found in a file."""

from collections.abc import Iterable, Sequence
from numbers import Integral

from craps_core.dice import FACES, SEVEN, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.limits import MAX_COUNT
from craps_core.rolls.log import FACE_TALLY, SEVENS, TOTAL_TALLY, RollLog
from craps_core.wording import counted


def tally_log(
    face_counts: Iterable[Iterable[int]] = (), total_counts: Iterable[int] | None = None
) -> RollLog:
    """A log from six counts for each of one or two dice, or from the eleven counts of totals."""
    dice = tuple(_checked(die, 6) for die in face_counts)
    totals = None if total_counts is None else _checked(total_counts, 11)
    if len(dice) not in ((0,) if totals else (1, 2)):
        raise InputError("A tally holds either the faces of one or two dice, or the totals.")
    series = (totals,) if totals else dice
    sizes = [sum(counts) for counts in series]
    return RollLog(
        face_counts=dice,
        total_counts=totals,
        rolls=max(sizes),
        reading=TOTAL_TALLY if totals else FACE_TALLY,
        description=f"Read a tally of {_what(sizes, bool(totals))}.",
        preview=_preview(series, bool(totals)),
        sevens=totals[TOTALS.index(SEVEN)] if totals else None,
    )


def _what(sizes: list[int], of_totals: bool) -> str:
    if of_totals:
        return f"{counted(sizes[0], 'total')} of two dice"
    if sizes[0] == sizes[-1]:
        return f"{counted(sizes[0], 'roll')} of {'two dice' if sizes[1:] else 'one die'}"
    return f"{counted(sizes[0], 'roll')} of one die and {sizes[1]:,} of another"


def _preview(series: Sequence[Sequence[int]], of_totals: bool) -> tuple[dict[str, str | int], ...]:
    names = ["First die", "Second die"] if series[1:] else ["Count"]
    names.insert(0, "Total" if of_totals else "Face")
    rows = zip(TOTALS if of_totals else FACES, *series, strict=True)
    return tuple(dict(zip(names, row, strict=True)) for row in rows)


def sevens_log(sevens: int, throws: int) -> RollLog:
    """A log that knows only how many of the throws were sevens."""
    sevens, throws = _count(sevens), _count(throws, 11 * MAX_COUNT)
    if not throws:
        raise InputError("There are no throws. Enter how many there were in all.")
    if sevens > throws:
        raise InputError(
            f"There cannot be {counted(sevens, 'seven')} in {counted(throws, 'throw')}."
        )
    return RollLog(
        rolls=throws,
        reading=SEVENS,
        description=f"Read {counted(sevens, 'seven')} in {counted(throws, 'throw')}.",
        preview=({"Sevens": sevens, "Other totals": throws - sevens, "Throws": throws},),
        sevens=sevens,
    )


def _checked(counts: Iterable[int], length: int) -> tuple[int, ...]:
    checked = tuple(map(_count, counts)) if isinstance(counts, Iterable) else ()
    if len(checked) != length:
        raise InputError("A tally needs six counts for each die, or eleven for the totals.")
    if not any(checked):
        raise InputError("Every count in a tally is 0. Enter how often each number came up.")
    return checked


def _count(count: object, most: int = MAX_COUNT) -> int:
    if isinstance(count, bool) or not isinstance(count, Integral) or not 0 <= int(count) <= most:
        raise InputError(f"{quote(count)} is not a count. Use a whole number from 0 to {most:,}.")
    return int(count)
