"""Well-known strategies, written for a betting unit of $10."""

from fractions import Fraction
from typing import NamedTuple

from craps_core.betting.money import MAX_CENTS, cents, dollars
from craps_core.betting.strategies.line import Line
from craps_core.checks import Number, one_of
from craps_core.errors import InputError

UNIT = 10_00


class NamedStrategy(NamedTuple):
    """A strategy's usual name, and its lines."""

    title: str
    lines: list[Line]


def _pressed(bet: str) -> Line:
    return Line({bet: 12}, {bet: 24}, {bet: 48}, at_end="restart")


def _six_and_eight(stake: int) -> dict[str, int]:
    return {"place-6": stake, "place-8": stake}


_INSIDE = {"place-5": 10, **_six_and_eight(12), "place-9": 10}
_DOUBLINGS = [{"pass": 10 * 2**losses} for losses in range(6)]
_FIBONACCI = [{"pass": stake} for stake in (10, 10, 20, 30, 50, 80, 130)]

PRESETS = {
    "pass": NamedStrategy("Pass line", [Line({"pass": 10})]),
    "pass-odds": NamedStrategy("Pass with odds", [Line({"pass": 10}, odds="3-4-5x")]),
    "dont-pass-odds": NamedStrategy(
        "Don't pass with odds", [Line({"dont-pass": 10}, odds="3-4-5x")]
    ),
    "three-point-molly": NamedStrategy(
        "Three-point Molly", [Line({"pass": 10}, odds="2x"), Line({"come": 10}, odds="2x", most=2)]
    ),
    "three-point-dolly": NamedStrategy(
        "Three-point Dolly",
        [Line({"dont-pass": 10}, odds="1x"), Line({"dont-come": 10}, odds="1x", most=2)],
    ),
    "place-6-8": NamedStrategy("Place 6 and 8", [Line(_six_and_eight(12))]),
    "inside": NamedStrategy("Inside numbers", [Line(_INSIDE)]),
    "across": NamedStrategy(
        "Across", [Line({"place-4": 10, **_INSIDE, "place-10": 10}, skip_point=True)]
    ),
    "iron-cross": NamedStrategy(
        "Iron Cross",
        [Line({"place-5": 10, **_six_and_eight(12)}), Line({"field": 5}, when="point")],
    ),
    "press": NamedStrategy("Press 6 and 8", [_pressed("place-6"), _pressed("place-8")]),
    "regress": NamedStrategy("Regress 6 and 8", [Line(_six_and_eight(30), _six_and_eight(12))]),
    "two-hits": NamedStrategy(
        "Two hits and down", [Line(_six_and_eight(12), _six_and_eight(12), at_end="down")]
    ),
    "martingale": NamedStrategy(
        "Martingale", [Line(*_DOUBLINGS, on_win="restart", on_loss="next", at_end="restart")]
    ),
    "paroli": NamedStrategy("Paroli", [Line(*_DOUBLINGS[:3], at_end="restart")]),
    "fibonacci": NamedStrategy("Fibonacci", [Line(*_FIBONACCI, on_win="back-2", on_loss="next")]),
    "fire": NamedStrategy("Fire bet", [Line({"fire": 5})]),
}


def preset_lines(name: str, unit: Number) -> list[Line]:
    """A preset's lines with every stake scaled to the unit, rounded down to a cent or more."""
    title, lines = PRESETS[one_of(name, "The name of the strategy", tuple(PRESETS))]
    size = cents(unit, "The betting unit")
    largest = max(stake for line in lines for step in line.stakes for _, stake in step)
    if largest * size > MAX_CENTS * UNIT:
        raise InputError(
            f"With a unit of {dollars(size)}, {title} would stake over {dollars(MAX_CENTS)} on one "
            f"bet. Its unit can be {dollars(MAX_CENTS * UNIT // largest)} at most."
        )

    def scaled(line: Line) -> Line:
        steps = (
            {bet: Fraction(max(stake * size // UNIT, 1), 100) for bet, stake in step}
            for step in line.stakes
        )
        return Line(*steps, **line.options)

    return [scaled(line) for line in lines]
