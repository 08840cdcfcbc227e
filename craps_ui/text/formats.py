"""Numbers as the pages show them: with the digits that mean something, and no more."""

import re
import sys
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from math import floor, inf, isclose, log10

from craps_core.betting.money import dollars
from craps_core.checks import SCALE_WORDS, number_text
from craps_core.estimates import Estimate
from craps_core.wording import rounded

Real = float | Fraction

MOST_DECIMALS = 12
HAIR = 1e-13
ROUNDS_UP = Fraction(999_995, 10**6)  # From here on, 999.995 million is written as 1 billion.
LONGEST_DENOMINATOR = 99_999
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plain(text: str) -> str:
    """Text that Markdown shows as it is: for all that may hold a user's words or a dollar sign.

    Quoted user text becomes code, so it is never a link.
    """
    parts = re.split(r"“([^”\n]+)”", text)
    parts[0::2] = [re.sub(r"([\\`*_\[\]<>#|~$&])", r"\\\1", part) for part in parts[0::2]]
    parts[1::2] = ["`" + part.replace("`", "'") + "`" for part in parts[1::2]]
    return "".join(parts)


def number(value: Real, decimals: int = 2) -> str:
    """A number with separators and a true minus sign."""
    units = rounded(value, decimals)
    whole, rest = divmod(abs(units), 10**decimals)
    return f"{'−' * (units < 0)}{whole:,}" + f".{rest:0{decimals}}" * (decimals > 0)


def _magnitude(value: Real) -> float:
    numerator, denominator = abs(Fraction(value)).as_integer_ratio()
    return log10(numerator) - log10(denominator)  # A float would overflow or round to 0.


def scientific(value: Real) -> str:
    """A very large or very small number, to two digits."""
    power = floor(_magnitude(value))
    digits = Fraction(rounded(float(Fraction(value) / Fraction(10) ** power), 1), 10)
    if abs(digits) == 10:
        digits, power = digits / 10, power + 1
    return f"{number(digits, 1)} × 10{str(power).translate(SUPERSCRIPTS)}"


def significant(value: Real, digits: int = 6) -> str:
    """A number to this many significant digits, without trailing zeros."""
    decimals = max(digits - 1 - floor(_magnitude(value)), 1) if value else 1
    if decimals > MOST_DECIMALS + digits:
        return scientific(value)
    return number(value, decimals).rstrip("0").rstrip(".")


def percent(share: Real, decimals: int = 2) -> str:
    """A percentage, with more decimals if fewer would round it to 0% or 100%."""
    if isinstance(share, float) and 0 < share < sys.float_info.min:
        return "almost 0%"  # Too small for a float to hold its digits.
    part, whole = share.as_integer_ratio()  # Whole numbers are far faster than fractions.
    gap = 100 * min(abs(part), abs(whole - part))
    if 0 < gap * 10**decimals < whole:
        decimals = 1 - floor(_magnitude(Fraction(gap, whole)))
    if decimals > MOST_DECIMALS:
        return f"{scientific(share * 100)}%" if share < 0.5 else "almost 100%"
    return f"{number(share * 100, decimals if gap else 0)}%"


def decimal(chance: Real) -> str:
    """A chance as textbooks print it, 0.492929, with more digits if it would round to 0 or 1."""
    gap = min(Fraction(chance), 1 - Fraction(chance))
    if not gap:
        return number(chance, 0)
    decimals = max(6, 1 - floor(_magnitude(gap)))
    if decimals > MOST_DECIMALS:
        return scientific(chance) if chance < 0.5 else "almost 1"
    return number(chance, decimals)


def percents_apart(first: Real, second: Real) -> tuple[str, str] | None:
    """Two percentages with enough decimals to differ; None if that takes too many."""
    pairs = ((percent(first, n), percent(second, n)) for n in range(2, MOST_DECIMALS + 1))
    return next((pair for pair in pairs if pair[0] != pair[1]), None)


def typed_percent(share: Fraction) -> str:
    """A percentage that the user chose, with the digits that they gave."""
    return f"{number_text(share * 100)}%"


def percentage_points(share: Real, decimals: int = 2) -> str:
    """A signed difference between two percentages."""
    digits = percent(share, decimals) if share < 0.5 else number(share * 100, decimals)
    return f"{'+' if share > 0 else ''}{digits.removesuffix('%')}"


def in_points(percentage: str) -> str:
    """A written percentage as a distance: 1 percentage point, 0.5 percentage points."""
    digits = percentage.removesuffix("%")
    return f"{digits} percentage point{'s' * (digits != '1')}"


def money(amount: Real, decimals: int = 2) -> str:
    """Cents as dollars."""
    return dollars(rounded(amount) if decimals else 100 * rounded(amount / 100))


def rough(amount: Real) -> str:
    """A large number in words: 5.59 billion."""
    if amount >= 10**15 * ROUNDS_UP:
        return scientific(amount)
    for word, scale in reversed(SCALE_WORDS.items()):
        if scale >= 10**6 and amount >= scale * ROUNDS_UP:
            return f"{number(amount / scale).rstrip('0').rstrip('.')} {word}"
    return number(amount, 0 if amount >= 10 else 1).removesuffix(".0")


def length_label(throws: int, bins: int) -> str:
    """The name of a histogram's bin; the last one holds everything longer."""
    return f"{throws}+" if throws == bins else str(throws)


def one_in(chance: Fraction, noun: str, verb: str = "") -> str:
    """A chance as "about 1 game in 21" or "about 67 games in 100", and a verb to agree with it."""
    hundredths = rounded(chance, 2)
    if 50 < hundredths < 100:
        return f"about {hundredths} {noun}s in 100 {verb}".rstrip()
    if chance in (0, 1):
        subject = f"{'every' if chance else 'no'} {noun}"
    elif hundredths == 100:
        subject = f"nearly every {noun}"
    else:
        subject = f"about 1 {noun} in {rough(1 / chance)}"
    return f"{subject} {verb}s" if verb else subject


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
class Measurement:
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
        if self.estimate.low == self.estimate.high:
            return "Every result was the same"
        luck = ". It misses the exact value by luck, as 1 in 20 do" * self.misses_by_luck
        return f"Likely range {self.range}{luck}"

    @property
    def range_brief(self) -> str:
        """The same, for the brackets after a figure."""
        if self.estimate.high == inf:
            return "no range from one result"
        if not self.has_range:
            return "no range: rare events carry it"
        if self.estimate.low == self.estimate.high:
            return "the same every time"
        return self.range + ", misses by luck" * self.misses_by_luck

    @property
    def exact_text(self) -> str:
        """The exact value, to at least as many digits as the measured one."""
        if self.exact is None:
            return "not worked out"
        return self.unit.write(self.exact, max(self.decimals, 2))
