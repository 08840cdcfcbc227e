"""The real roots of a polynomial with whole coefficients, given from the constant term up.

The arithmetic is exact, since in floating point a curve that hugs 50% seems to cross it many
times, and two crossings close together look like none.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

Polynomial = Sequence[int]


def sign_at(polynomial: Polynomial, x: float) -> int:
    """1, 0 or -1."""
    part, whole = x.as_integer_ratio()
    value, bits = 0, whole.bit_length() - 1  # A float's denominator is a power of two.
    for power, coefficient in enumerate(reversed(polynomial)):
        value = value * part + (coefficient << bits * power)
    return (value > 0) - (value < 0)


def roots_between(polynomial: Polynomial, low: int, high: int) -> Iterator[float]:
    """Each root strictly between the two, once, from the lowest up. `low` is 0 or 1."""

    def search(zoomed: Polynomial, start: float, end: float) -> Iterator[float]:
        # `zoomed` does from 0 to 1 what the polynomial does from start to end. By Descartes' rule
        # of signs it has at most this many roots there, and exactly so many if that is 0 or 1.
        signs = [c > 0 for c in _moved_by_one(zoomed[::-1]) if c]
        most, middle = sum(a != b for a, b in pairwise(signs)), (start + end) / 2
        if most == 1:
            yield _bisect(polynomial, start, end, starts_positive=signs[-1])
        elif most and not start < middle < end:
            yield middle  # A repeated root.
        elif most:
            left = [c << (len(zoomed) - power) for power, c in enumerate(zoomed, start=1)]
            right = _moved_by_one(left)
            yield from search(left, start, middle)
            if not right[0]:
                yield middle
            yield from search(right, middle, end)

    from_low = _moved_by_one(polynomial) if low else polynomial
    return search([c * (high - low) ** power for power, c in enumerate(from_low)], low, high)


def _moved_by_one(polynomial: Polynomial) -> list[int]:
    """p(x + 1), by repeated synthetic division."""
    falling, moved = list(reversed(polynomial)), []
    while falling:
        *falling, remainder = accumulate(falling)
        moved.append(remainder)
    return moved


def _bisect(polynomial: Polynomial, start: float, end: float, starts_positive: bool) -> float:
    while start < (middle := (start + end) / 2) < end and (sign := sign_at(polynomial, middle)):
        start, end = (middle, end) if (sign > 0) == starts_positive else (start, middle)
    return middle
