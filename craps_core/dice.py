"""Two six-sided dice, each with an exact weight for every face."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm
from types import MappingProxyType

from craps_core.checks import Number, exact_number, number_text, refusal
from craps_core.errors import InputError

FACES = range(1, 7)
TOTALS = range(2, 13)
PAIRS = tuple(product(FACES, FACES))
SEVEN = 7
MAX_WEIGHT = 10**9
MAX_DECIMALS = 20

Weights = tuple[Fraction, ...]
TotalChances = Mapping[int, Fraction]
Faces = tuple[int, int]


def die_weights(values: Iterable[Number]) -> Weights:
    """One die's six weights, checked and made exact."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise refusal("A die must be a list of six weights, one for each face", values)
    listed = list(values)
    if len(listed) != len(FACES):
        raise InputError(f"A die needs six weights, one for each face, but it has {len(listed)}.")
    weights = tuple(
        _exact_from(0, value, f"The weight of face {face}")
        for face, value in zip(FACES, listed, strict=True)
    )
    if not any(weights):
        raise InputError("All six weights are 0. Give at least one face a weight above 0.")
    return weights


def seven_rate(value: Number) -> Fraction:
    """The n of "one 7 in n throws", checked and made exact."""
    return _exact_from(1, value, "The throws for each 7")


def _exact_from(least: int, value: Number, name: str) -> Fraction:
    number = exact_number(value)
    if number is None or not least <= number <= MAX_WEIGHT or _too_fine(number, value):
        raise refusal(
            f"{name} must be a number from {least} to {MAX_WEIGHT:,} with at most "
            f"{MAX_DECIMALS} decimal places, or a fraction such as 7/6 with at most three digits "
            "after the slash",
            value,
        )
    return number


def _too_fine(weight: Fraction, value: Number) -> bool:
    finest: int = 10**MAX_DECIMALS
    if isinstance(value, Fraction) or "/" in str(value):
        return weight.denominator > finest
    return finest % weight.denominator != 0


def face_chances(weights: Weights) -> Weights:
    """The chance of each face of one die."""
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def over_one_denominator(fractions: Sequence[Fraction | int]) -> tuple[list[int], int]:
    """The numerators, and their least common denominator."""
    common = lcm(*(each.denominator for each in fractions))
    return [each.numerator * (common // each.denominator) for each in fractions], common


def _as_written(number: Fraction) -> str:
    """Python that gives this number back exactly."""
    text = number_text(number)
    if "/" in text:
        return repr(number)
    return text if exact_number(float(text)) == number else repr(text)


@dataclass(frozen=True, init=False, repr=False)
class Dice:
    """A pair of dice. `Dice()` is fair, and the second die is like the first unless given.

    `throws_per_seven` is dice control: the pairs that make 7 share the chance 1/n, and the other
    pairs the rest, each in its former proportion.
    """

    first: Weights
    second: Weights
    throws_per_seven: Fraction | None

    def __init__(
        self,
        first: Iterable[Number] = (1,) * 6,
        second: Iterable[Number] | None = None,
        *,
        throws_per_seven: Number | None = None,
    ) -> None:
        rate = None if throws_per_seven is None else seven_rate(throws_per_seven)
        object.__setattr__(self, "first", die_weights(first))
        object.__setattr__(self, "second", self.first if second is None else die_weights(second))
        object.__setattr__(self, "throws_per_seven", rate)
        if rate:
            _ = self._ways  # Refuses weights that leave nothing to control.

    def __repr__(self) -> str:
        dice = [self.first] if self.first == self.second else [self.first, self.second]
        written = [f"[{', '.join(map(_as_written, die))}]" for die in dice]
        if dice == [(1,) * len(FACES)]:
            written = []
        if self.throws_per_seven:
            written.append(f"throws_per_seven={_as_written(self.throws_per_seven)}")
        return f"Dice({', '.join(written)})"

    @property
    def is_fair(self) -> bool:
        """Whether every pair of faces is equally likely."""
        return len(set(self._ways.values())) == 1

    @property
    def pair_chances(self) -> Mapping[Faces, Fraction]:
        """The chance of each of the 36 pairs. Dice control makes the two dice dependent."""
        return MappingProxyType(self._pair_chances)

    @property
    def total_chances(self) -> TotalChances:
        """The chance of each total from 2 to 12."""
        return MappingProxyType(self._total_chances)

    @property
    def total_ways(self) -> dict[int, int]:
        """Whole numbers in the proportions of those chances."""
        ways = dict.fromkeys(TOTALS, 0)
        for (first, second), count in self._ways.items():
            ways[first + second] += count
        return ways

    @cached_property
    def _pair_chances(self) -> dict[Faces, Fraction]:
        all_ways = sum(self._ways.values())
        return {pair: Fraction(count, all_ways) for pair, count in self._ways.items()}

    @cached_property
    def _total_chances(self) -> dict[int, Fraction]:
        ways = self.total_ways
        all_ways = sum(ways.values())
        return {total: Fraction(count, all_ways) for total, count in ways.items()}

    @cached_property
    def _ways(self) -> dict[Faces, int]:
        """A whole-number weight for each pair: those add many times faster than fractions do."""
        (first, _), (second, _) = map(over_one_denominator, (self.first, self.second))
        ways = {(a, b): first[a - 1] * second[b - 1] for a, b in PAIRS}
        return _controlled(ways, self.throws_per_seven) if self.throws_per_seven else ways


def _controlled(ways: dict[Faces, int], throws_per_seven: Fraction) -> dict[Faces, int]:
    sevens = sum(count for pair, count in ways.items() if sum(pair) == SEVEN)
    others = sum(ways.values()) - sevens
    if not sevens or not others:
        raise InputError(
            f"These dice {'throw nothing but 7' if sevens else 'cannot throw a 7'}, so dice "
            "control cannot change how often it comes. Change the weights, or leave control off."
        )
    throws, per = throws_per_seven.as_integer_ratio()
    return {
        pair: count * (others * per if sum(pair) == SEVEN else sevens * (throws - per))
        for pair, count in ways.items()
    }
