"""Two six-sided dice, each with an exact weight for every face."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from types import MappingProxyType

from craps_core.checks import Number, exact_number, refusal
from craps_core.errors import InputError

FACES = range(1, 7)
TOTALS = range(2, 13)
MAX_WEIGHT = 10**9
MAX_DECIMALS = 20

Weights = tuple[Fraction, ...]
TotalChances = Mapping[int, Fraction]


def die_weights(values: Iterable[Number]) -> Weights:
    """One die's six weights, checked and made exact."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise refusal("A die must be a list of six weights, one for each face", values)
    listed = list(values)
    if len(listed) != len(FACES):
        raise InputError(f"A die needs six weights, one for each face, but it has {len(listed)}.")
    weights = tuple(_weight(value, face) for face, value in zip(FACES, listed, strict=True))
    if not any(weights):
        raise InputError("All six weights are 0. Give at least one face a weight above 0.")
    return weights


def _weight(value: Number, face: int) -> Fraction:
    weight = exact_number(value)
    if weight is None or not 0 <= weight <= MAX_WEIGHT or _too_fine(weight, value):
        raise refusal(
            f"The weight of face {face} must be a number from 0 to {MAX_WEIGHT:,} "
            f"with at most {MAX_DECIMALS} decimal places or a denominator below 1,000",
            value,
        )
    return weight


def _too_fine(weight: Fraction, value: Number) -> bool:
    finest: int = 10**MAX_DECIMALS
    if isinstance(value, Fraction) or "/" in str(value):
        return weight.denominator > finest
    return finest % weight.denominator != 0


def face_chances(weights: Weights) -> Weights:
    """The chance of each face of one die."""
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def _whole_weights(weights: Weights) -> list[int]:
    scale = lcm(*(weight.denominator for weight in weights))
    return [weight.numerator * (scale // weight.denominator) for weight in weights]


@dataclass(frozen=True, init=False)
class Dice:
    """A pair of dice. `Dice()` is fair, and the second die is like the first unless given."""

    first: Weights
    second: Weights

    def __init__(
        self, first: Iterable[Number] = (1,) * 6, second: Iterable[Number] | None = None
    ) -> None:
        object.__setattr__(self, "first", die_weights(first))
        object.__setattr__(self, "second", self.first if second is None else die_weights(second))

    @property
    def is_fair(self) -> bool:
        """Whether every face of each die is equally likely."""
        return len(set(self.first)) == len(set(self.second)) == 1

    @property
    def total_chances(self) -> TotalChances:
        """The chance of each total from 2 to 12."""
        return MappingProxyType(self._total_chances)

    @cached_property
    def _total_chances(self) -> dict[int, Fraction]:
        # Whole numbers add many times faster than fractions do.
        ways = dict.fromkeys(TOTALS, 0)
        second = _whole_weights(self.second)
        for face, weight in enumerate(_whole_weights(self.first), start=1):
            for other_face, other_weight in enumerate(second, start=1):
                ways[face + other_face] += weight * other_weight
        all_ways = sum(ways.values())
        return {total: Fraction(count, all_ways) for total, count in ways.items()}
