"""One thing about the dice that varies while all else stays: some faces' weight, or dice control.

The ways to throw each total are polynomials in that one number, so a whole curve costs little
more than one solution.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from craps_core.checks import Number, one_of, refusal, whole_number
from craps_core.dice import (
    FACES,
    MAX_DECIMALS,
    SEVEN,
    TOTALS,
    Dice,
    Weights,
    die_weights,
    over_one_denominator,
)
from craps_core.errors import InputError

WHICH_DICE = ("both", "first", "second")
SHARE_DIGITS = 6
SEVENS = TOTALS.index(SEVEN)

# Whole numbers of any size, indexed by [total, power]. Only their proportions matter.
Ways = NDArray[Any]


@dataclass(frozen=True)
class FaceWeight:
    """The weight of these faces, on one die or both.

    If they differ it is the heaviest one's, and the others keep their proportion to it. So every
    curve passes through the dice as they are.
    """

    dice: Dice
    faces: frozenset[int]
    die: str = "both"

    least = 0

    @classmethod
    def checked(cls, dice: Dice, faces: Iterable[object], die: object) -> "FaceWeight":
        """The lever that a caller asked for."""
        if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
            raise refusal("The faces must be a set, such as {5} or {1, 6}", faces)
        chosen = frozenset(whole_number(face, "A face", FACES[0], FACES[-1]) for face in faces)
        if not chosen:
            raise InputError("Choose at least one face to load.")
        return cls(dice, chosen, one_of(die, "The die to load", WHICH_DICE))

    @cached_property
    def present(self) -> Fraction:
        """The weight that gives the dice as they are."""
        return max(self._chosen_weights)

    @property
    def pulled(self) -> Fraction:
        """The weight that doubles these faces."""
        return 2 * self.present

    @property
    def is_level(self) -> bool:
        """Whether all these faces weigh the same."""
        return len(set(self._chosen_weights)) == 1

    def levelled(self) -> "FaceWeight":
        """The lever that gives all these faces one weight."""
        return replace(self, dice=self._with(lambda _: 1))

    def dice_at(self, weight: Number) -> Dice:
        """The dice with this weight. Lighter faces are rounded, so that a link can hold them."""
        heaviest = die_weights([weight, *[1] * 5])[0]
        return self._with(
            lambda share: heaviest if share == 1 else _rounded(float(heaviest * share))
        )

    @property
    def weights_of_its_dice(self) -> list[Fraction]:
        """Every weight of the die or dice that it loads."""
        return [weight for die, faces in self._each_die() if faces for weight in die]

    @cached_property
    def ways(self) -> Ways:
        """The ways to throw each total."""
        (a0, a1), (b0, b1) = (self._fixed_and_varying(*each) for each in self._each_die())
        middle = np.convolve(a0, b1) + np.convolve(a1, b0)
        ways = np.transpose([np.convolve(a0, b0), middle, np.convolve(a1, b1)])
        rate = self.dice.throws_per_seven
        return _controlled(ways, [rate.denominator], [rate.numerator]) if rate else ways

    @property
    def _chosen_weights(self) -> list[Fraction]:
        return [die[face - 1] for die, faces in self._each_die() for face in faces]

    def _share(self, weight: Fraction) -> Fraction:
        return weight / self.present if self.present else Fraction(1)

    def _with(self, weight_of_share: Callable[[Fraction], Number]) -> Dice:
        first, second = (
            [
                weight_of_share(self._share(old)) if face in faces else old
                for face, old in zip(FACES, die, strict=True)
            ]
            for die, faces in self._each_die()
        )
        return Dice(first, second, throws_per_seven=self.dice.throws_per_seven)

    def _fixed_and_varying(self, die: Weights, faces: frozenset[int]) -> Ways:
        parts = [
            (0, self._share(weight)) if face in faces else (weight, 0)
            for face, weight in zip(FACES, die, strict=True)
        ]
        whole, _ = over_one_denominator([each for part in parts for each in part])
        return np.array(whole, dtype=object).reshape(-1, 2).T

    def _each_die(self) -> list[tuple[Weights, frozenset[int]]]:
        dice = {"first": self.dice.first, "second": self.dice.second}
        return [
            (weights, self.faces if self.die in (name, "both") else frozenset())
            for name, weights in dice.items()
        ]


@dataclass(frozen=True)
class DiceControl:
    """The n of "one 7 in n throws", on top of these dice's weights."""

    dice: Dice

    least = 1

    def __post_init__(self) -> None:
        self.dice_at(self.least)  # Refuses weights that leave nothing to control.

    @property
    def present(self) -> Fraction:
        """The throws for each 7 with the dice as they are."""
        return 1 / self.dice.total_chances[SEVEN]

    def dice_at(self, throws_per_seven: Number) -> Dice:
        """The dice under this much control."""
        return Dice(self.dice.first, self.dice.second, throws_per_seven=throws_per_seven)

    @cached_property
    def ways(self) -> Ways:
        """The ways to throw each total."""
        chances = Dice(self.dice.first, self.dice.second).total_chances
        ways, _ = over_one_denominator(list(chances.values()))
        return _controlled(np.array([ways], dtype=object).T, [1, 0], [0, 1])

    @property
    def pulled(self) -> Fraction:
        """One more throw for each 7."""
        return self.present + 1


Lever = FaceWeight | DiceControl


def _rounded(weight: float) -> Fraction:
    return round(Fraction(f"{weight:.{SHARE_DIGITS}g}"), MAX_DECIMALS)


def _controlled(ways: Ways, sevens: list[int], throws: list[int]) -> Ways:
    """The ways once there are so many sevens in so many throws, both of them polynomials."""
    seven, others = ways[SEVENS], ways.sum(axis=0) - ways[SEVENS]
    hits = np.array(sevens, dtype=object)
    for_sevens = np.convolve(others, hits)
    for_others = np.convolve(seven, np.array(throws, dtype=object) - hits)
    factors = (for_sevens if total == SEVEN else for_others for total in TOTALS)
    return np.array([np.convolve(*pair) for pair in zip(ways, factors, strict=True)])
