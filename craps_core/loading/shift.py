"""What loading the dice changes."""

from dataclasses import dataclass
from fractions import Fraction

from craps_core.solver import Solution


@dataclass(frozen=True)
class Shift:
    """How far the win chance moved, and through which of the two ways to win."""

    first_throw: Fraction
    points: Fraction

    @classmethod
    def between(cls, fair: Solution, loaded: Solution) -> "Shift":
        """The move from the fair dice to the loaded ones."""
        return cls(loaded.first_throw_win - fair.first_throw_win, loaded.point_win - fair.point_win)

    @property
    def total(self) -> Fraction:
        """The change in the win chance."""
        return self.first_throw + self.points
