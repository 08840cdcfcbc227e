"""Counts, lists and rounding, for the core's messages and the pages alike."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def rounded(value: float | Fraction, decimals: int = 0) -> int:
    """How many units of the last decimal a value has. A half goes away from 0, as in school."""
    # A float stands for its first 15 digits: 0.46565 is a half, though its bits fall short.
    exact = Decimal(f"{value:.15g}") if isinstance(value, float) else Fraction(value)
    part, whole = map(int, exact.as_integer_ratio())
    units: int = (2 * abs(part) * 10**decimals + whole) // (2 * whole)
    return units if part > 0 else -units


def counted(count: int, noun: str) -> str:
    """A count with its noun: 1 game, 2 games."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: 1, 2 and 3."""
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def either(totals: Iterable[int]) -> str:
    """Totals as alternatives: 2, 3 or 12."""
    return listed(sorted(totals), "or")
