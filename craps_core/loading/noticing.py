"""How many throws the tests of real rolls need to notice that dice are loaded."""

from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import scipy

from craps_core.dice import FACES, SEVEN, Dice
from craps_core.inference.sevens import FALSE_ALARMS, POWER

FAIR = Dice()
# A log of both dice is tested for each die, the totals and the sevens, which share the level.
THRESHOLD = FALSE_ALARMS / 4
# Numbers of two digits, from 10 to beyond what the faintest legal loading needs.
SIZES: list[int] = [digits * 10**power for power in range(140) for digits in range(10, 100)]
SURELY_CAUGHT = 1_000


class Signal(NamedTuple):
    """What one chi-square test can see: how far its statistic drifts with each throw."""

    freedom: int
    drift: float

    @classmethod
    def between(cls, chances: Iterable[Fraction], fair: Iterable[Fraction]) -> "Signal":
        """The signal of these chances against fair ones."""
        terms = [float(a - b) ** 2 / float(b) for a, b in zip(chances, fair, strict=True)]
        return cls(len(terms) - 1, sum(terms))

    def missed(self, throws: int) -> float:
        """The chance that the test sees nothing, by the noncentral chi-square law."""
        drift = min(self.drift * throws, SURELY_CAUGHT)
        critical = scipy.special.chdtri(self.freedom, THRESHOLD)
        return float(scipy.special.chndtr(critical, self.freedom, drift))


def throws_to_notice(dice: Dice) -> int | None:
    """The throws, from 10 up, in which about four logs in five fail a test; None if fair."""
    if dice.is_fair:
        return None
    first, second, *both = (
        Signal.between(*pair) for pair in zip(_tested(dice), FAIR_TESTED, strict=True)
    )

    def noticed(throws: int) -> bool:
        # The two dice are separate chances to be caught. The other tests largely repeat them.
        missed = first.missed(throws) * second.missed(throws)
        return min(missed, *(signal.missed(throws) for signal in both)) <= 1 - POWER

    return SIZES[bisect_left(SIZES, True, hi=len(SIZES) - 1, key=noticed)]


def _tested(dice: Dice) -> list[list[Fraction]]:
    """The chances of each die's faces, of the totals, and of a 7 or not."""
    pairs, seven = dice.pair_chances, dice.total_chances[SEVEN]
    first = [sum((pairs[face, other] for other in FACES), Fraction(0)) for face in FACES]
    second = [sum((pairs[other, face] for other in FACES), Fraction(0)) for face in FACES]
    return [first, second, list(dice.total_chances.values()), [seven, 1 - seven]]


FAIR_TESTED = _tested(FAIR)
