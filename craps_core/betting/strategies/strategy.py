"""A strategy as data: lines of bets that are played at once."""

from collections.abc import Iterable
from dataclasses import dataclass

from craps_core.betting.strategies.line import Line
from craps_core.betting.strategies.presets import preset_lines
from craps_core.checks import Number, refusal
from craps_core.errors import InputError

MAX_LINES = 8


@dataclass(frozen=True, init=False)
class Strategy:
    """Lines that are played at once. They share the dice and the bankroll, and nothing else."""

    lines: tuple[Line, ...]

    def __init__(self, lines: Iterable[Line]) -> None:
        given = tuple(lines) if isinstance(lines, Iterable) else (None,)
        if not all(isinstance(line, Line) for line in given):
            raise refusal("A strategy must be given as Strategy([Line(...), ...])", lines)
        if not 1 <= len(given) <= MAX_LINES:
            raise InputError(f"A strategy needs 1 to {MAX_LINES} lines, but it has {len(given)}.")
        object.__setattr__(self, "lines", given)

    @classmethod
    def named(cls, name: str, unit: Number = 10) -> "Strategy":
        """One of the `PRESETS`, for a betting unit in dollars."""
        return cls(preset_lines(name, unit))

    @property
    def needs_faces(self) -> bool:
        """Whether totals alone cannot settle it, as with hardways and hops."""
        return any(bet.needs_faces for line in self.lines for bet in line.bets)
