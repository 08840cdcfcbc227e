"""What loading the dice changes."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from craps_core.dice import FACES, Dice
from craps_core.errors import InputError
from craps_core.rules import Rules
from craps_core.solver import Solution, win_chance

CURVE_WEIGHTS = tuple(Fraction(step, 5) for step in range(26))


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


def win_curve(
    faces: Collection[int], rules: Rules, throws_per_seven: Fraction | None = None
) -> dict[Fraction, Fraction]:
    """The win chance as these faces' weight goes from 0 to 5 on both dice, the rest being 1."""
    curve = {}
    for weight in CURVE_WEIGHTS:
        die = [weight if face in faces else 1 for face in FACES]
        # A weight of 0 can leave no die at all, or no 7 to control.
        with suppress(InputError):
            dice = Dice(die, throws_per_seven=throws_per_seven)
            curve[weight] = win_chance(dice.total_chances, rules)
    return curve
