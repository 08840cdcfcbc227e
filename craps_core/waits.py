"""How many games the range of a mean length needs, from how lopsided the lengths can be.

A run that has met no very long game cannot know what it missed, but the dice and rules tell.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil

from craps_core.rules import Outcome, Point

# Found by simulation: from these sizes on, Student's interval holds the mean 90% of the time.
FEWEST_GAMES = 30
GAMES_PER_UNIT_OF_TAIL = 12

# For each point: its share of some games, and the chance that a throw ends its wait. The games
# that are left over end on their first throw.
Waits = tuple[tuple[Fraction, Fraction], ...]


def waits_of(points: Iterable[Point]) -> Waits:
    """The waits of all games."""
    return tuple((point.made, point.ends) for point in points)


def waits_if(outcome: Outcome, at_once: Fraction, points: Iterable[Point]) -> Waits:
    """The waits of the games with this outcome. `at_once` is its chance on the first throw."""
    won = outcome is Outcome.WON
    later = [(p.made * (p.win if won else 1 - p.win), p.ends) for p in points]
    whole = at_once + sum(chance for chance, _ in later)
    return tuple((chance / whole, ends) for chance, ends in later if chance)


def waits_if_point_set(points: Sequence[Point]) -> Waits:
    """The waits of the games that go past their first throw."""
    whole = sum(point.made for point in points)
    return tuple((point.made / whole, point.ends) for point in points)


def mean_wait(waits: Waits, power: int = 1) -> Fraction:
    """Each point's mean wait to this power, averaged over the games."""
    return sum((share / ends**power for share, ends in waits), Fraction(0))


@lru_cache(256)
def games_for_a_range(waits: Waits) -> int:
    """The fewest games that see enough of the rare lengths for their mean's range to hold."""
    w1, w2, w3, w4 = (mean_wait(waits, power) for power in (1, 2, 3, 4))
    m1, m2, m3, m4 = w1, 2 * w2 - w1, 6 * (w3 - w2) + w1, 24 * w4 - 36 * w3 + 14 * w2 - w1
    variance = m2 - m1**2
    if not variance:
        return 1
    third = m3 - 3 * m1 * m2 + 2 * m1**3
    fourth = m4 - 4 * m1 * m3 + 6 * m1**2 * m2 - 3 * m1**4
    skew_squared, excess_kurtosis = third**2 / variance**3, fourth / variance**2 - 3
    return max(FEWEST_GAMES, ceil(GAMES_PER_UNIT_OF_TAIL * max(skew_squared, excess_kurtosis)))
