"""How long an evening lasts: so many shooters, or so many throws."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from craps_core.checks import whole_number
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.hand import solve_hand
from craps_core.rules import Rules

DEFAULT_SHOOTERS = 10
MAX_SHOOTERS = 500
MAX_EVENING_THROWS = 5_000
# A few evenings last ten times their mean when single hands are this long.
MAX_MEAN_HAND = 500


@dataclass(frozen=True)
class Length:
    """An evening ends when its `clock`, shooters or throws, reaches `count`."""

    clock: str
    count: int
    mean_throws: float


@lru_cache(maxsize=16)
def mean_hand(dice: Dice, rules: Rules) -> Fraction | None:
    """A shooter's mean number of throws, which every strategy and every run asks for."""
    return solve_hand(dice, rules).mean_throws


def evening_length(
    dice: Dice, rules: Rules, shooters: int | None, throws: int | None, other_clock: str = "throws"
) -> Length:
    """The checked length: ten shooters unless one of the two is given.

    Where shooters will not do, the refusal advises the `other_clock` that the caller offers.
    """
    if throws is not None:
        if shooters is not None:
            raise InputError("An evening lasts so many shooters or so many throws, not both.")
        count = whole_number(throws, "The number of throws in an evening", 1, MAX_EVENING_THROWS)
        return Length("throws", count, count)
    wanted = DEFAULT_SHOOTERS if shooters is None else shooters
    count = whole_number(wanted, "The number of shooters in an evening", 1, MAX_SHOOTERS)
    hand = mean_hand(dice, rules)
    instead = f"Measure the evening in {other_clock} instead."
    if hand is None:
        raise InputError(f"With these dice a shooter never sevens out. {instead}")
    if hand > MAX_MEAN_HAND:
        raise InputError(
            f"With these dice a shooter averages more than {MAX_MEAN_HAND} throws. {instead}"
        )
    if count * hand > MAX_EVENING_THROWS:
        raise InputError(
            f"With these dice {count} shooters average more than {MAX_EVENING_THROWS:,} throws, "
            f"the most for an evening. Choose {MAX_EVENING_THROWS // hand} shooters or fewer."
        )
    return Length("shooters", count, float(count * hand))
