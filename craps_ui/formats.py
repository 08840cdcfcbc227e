"""Numbers as the pages show them: with the digits that mean something, and no more."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from math import floor, inf, isclose, log10

from craps_core.bets.plan import dollars
from craps_core.checks import SCALE_WORDS, number_text
from craps_core.estimates import Estimate

Real = float | Fraction

MOST_DECIMALS = 12
HAIR = 1e-13
LONGEST_DENOMINATOR = 99_999
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plain(text: str) -> str:
    """Text that Markdown shows as it is. Quoted user text becomes code, so it is never a link."""
    parts = re.split(r"“([^”\n]+)”", text)
    parts[0::2] = [re.sub(r"([\\`*_\[\]<>#|~$&])", r"\\\1", part) for part in parts[0::2]]
    parts[1::2] = ["`" + part.replace("`", "'") + "`" for part in parts[1::2]]
    return "".join(parts)


def number(value: Real, decimals: int = 2) -> str:
    """A number with separators and a true minus sign."""
    return f"{float(value):z,.{decimals}f}".replace("-", "−")


def _magnitude(value: Real) -> float:
    numerator, denominator = abs(Fraction(value)).as_integer_ratio()
    return log10(numerator) - log10(denominator)  # A float would overflow or round to 0.


def scientific(value: Real) -> str:
    """A very large or very small number, to two digits."""
    power = floor(_magnitude(value))
    digits = number(Fraction(value) / Fraction(10) ** power, 1)
    return f"{digits} × 10{str(power).translate(SUPERSCRIPTS)}"


def percent(share: Real, decimals: int = 2) -> str:
    """A percentage, with more decimals if fewer would round it to 0% or 100%."""
    gap = min(abs(Fraction(share)), abs(1 - Fraction(share))) * 100
    if 0 < gap < Fraction(1, 10**decimals):
        decimals = 1 - floor(_magnitude(gap))
    if decimals > MOST_DECIMALS:
        return f"{scientific(share * 100)}%" if share < 0.5 else "almost 100%"
    return f"{number(share * 100, decimals if gap else 0)}%"


def typed_percent(share: Fraction) -> str:
    """A percentage that the user chose, with the digits that they gave."""
    return f"{number_text(share * 100)}%"


def percentage_points(share: Real, decimals: int = 2) -> str:
    """A signed difference between two percentages."""
    return f"{'+' if share > 0 else ''}{percent(share, decimals).removesuffix('%')}"


def money(amount: Real, decimals: int = 2) -> str:
    """Cents as dollars."""
    return dollars(round(float(amount), 0 if decimals else -2))


def rough(amount: Real) -> str:
    """A large number in words: 5.59 billion."""
    if amount >= 10**15:
        return scientific(amount)
    for word, scale in reversed(SCALE_WORDS.items()):
        if amount >= scale >= 10**6:
            return f"{number(amount / scale).rstrip('0').rstrip('.')} {word}"
    return number(amount, 0 if amount >= 10 else 1).removesuffix(".0")


def length_label(throws: int, bins: int) -> str:
    """The name of a histogram's bin; the last one holds everything longer."""
    return f"{throws}+" if throws == bins else str(throws)


def one_in(chance: Fraction, noun: str) -> str:
    """A chance as "about 1 game in 21"."""
    if chance in (0, 1):
        return f"{'every' if chance else 'no'} {noun}"
    return f"about 1 {noun} in {rough(1 / chance)}"


def short_fraction(value: Fraction) -> str | None:
    """The fraction, if it is short enough to read."""
    return str(value) if 1 < value.denominator <= LONGEST_DENOMINATOR else None


@dataclass(frozen=True)
class Unit:
    """How to write a kind of figure, and what its value is multiplied by on the page."""

    write: Callable[[Real, int], str]
    scale: float


CHANCE = Unit(percent, 100)
POINTS = Unit(percentage_points, 100)
NUMBER = Unit(number, 1)
MONEY = Unit(money, 0.01)


@dataclass(frozen=True)
class Figure:
    """A measured figure and the exact value that it stands beside.

    `exact_is_own` is False where that value is only a yardstick, as fair dice's values are for real
    rolls. A range that misses a yardstick may be right to, so luck is not blamed.
    """

    estimate: Estimate
    exact: Real | None
    unit: Unit = CHANCE
    _: KW_ONLY
    exact_is_own: bool = True

    @property
    def has_range(self) -> bool:
        """Whether there is a likely range that deserves the name."""
        low, high = self.estimate.low, self.estimate.high
        # Results that were all alike, and yet off the exact value, have missed a rare event.
        return self.estimate.trusted and high < inf and not (low == high and self._misses)

    @property
    def misses_by_luck(self) -> bool:
        """Whether this is the 1 range in 20 that does not hold its exact value."""
        return self.has_range and self._misses

    @property
    def _misses(self) -> bool:
        if self.exact is None or not self.exact_is_own or self.estimate.covers(self.exact):
            return False
        # Some exact values are worked out in floating point, and land a hair outside 0 or 1.
        ends = (self.estimate.low, self.estimate.high)
        return not any(isclose(end, self.exact, rel_tol=HAIR, abs_tol=HAIR) for end in ends)

    @property
    def decimals(self) -> int:
        """Enough decimals for two digits of the interval's half-width."""
        half = (self.estimate.high - self.estimate.low) / 2 * self.unit.scale
        return min(max(1 - floor(log10(half)), 0), MOST_DECIMALS) if 0 < half < inf else 2

    @property
    def value(self) -> str:
        """The measured value."""
        return self.unit.write(self.estimate.value, self.decimals)

    @property
    def range(self) -> str:
        """The ends of the likely range, or "unknown"."""
        if not self.has_range:
            return "unknown"
        ends = (self.estimate.low, self.estimate.high)
        return " to ".join(self.unit.write(end, self.decimals) for end in ends)

    @property
    def range_note(self) -> str:
        """All that a tile says about the range."""
        if self.estimate.high == inf:
            return "No likely range from a single result"
        if not self.has_range:
            return "No honest range: rare events carry this figure"
        luck = ". It misses the exact value by luck, as 1 in 20 do" * self.misses_by_luck
        return f"Likely range {self.range}{luck}"

    @property
    def range_brief(self) -> str:
        """The same, for the brackets after a figure."""
        if self.estimate.high == inf:
            return "no range from one result"
        if not self.has_range:
            return "no range: rare events carry it"
        return self.range + ", misses by luck" * self.misses_by_luck

    @property
    def exact_text(self) -> str:
        """The exact value, to at least as many digits as the measured one."""
        if self.exact is None:
            return "not worked out"
        return self.unit.write(self.exact, max(self.decimals, 2))
