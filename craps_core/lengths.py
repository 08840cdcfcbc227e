"""What the exact lengths of games say about a run: its mean's range, and who wins long games."""

from fractions import Fraction
from functools import lru_cache

from craps_core.solver import ZERO, Solution

# Found by simulation: from these sizes on, Student's interval holds the mean 90% of the time.
FEWEST_GAMES = 30
GAMES_PER_UNIT_OF_TAIL = 12


def mean_range_holds(exact: Solution, games: int) -> bool:
    """Whether a run of this size sees enough of the rare lengths for its mean's range to hold.

    A run that has met no very long game cannot know what it missed, but the exact lengths tell.
    """
    variance, third, fourth = _central_moments(exact)
    if not variance:
        return True
    skew_squared, excess_kurtosis = third**2 / variance**3, fourth / variance**2 - 3
    tail = max(skew_squared, excess_kurtosis)
    return games >= FEWEST_GAMES and games >= GAMES_PER_UNIT_OF_TAIL * tail


@lru_cache(64)
def _central_moments(exact: Solution) -> tuple[Fraction, Fraction, Fraction]:
    """The second, third and fourth, from those of each point's geometric wait."""
    points = [(point.made, point.ends) for point in exact.points]
    # The powers of the mean wait, averaged over the points.
    w1, w2, w3, w4 = (sum((made / ends**n for made, ends in points), ZERO) for n in (1, 2, 3, 4))
    m1, m2, m3, m4 = w1, 2 * w2 - w1, 6 * (w3 - w2) + w1, 24 * w4 - 36 * w3 + 14 * w2 - w1
    return (
        m2 - m1**2,
        m3 - 3 * m1 * m2 + 2 * m1**3,
        m4 - 4 * m1 * m3 + 6 * m1**2 * m2 - 3 * m1**4,
    )


def shares_won(exact: Solution, bins: int) -> dict[int, Fraction]:
    """The share won among games of each length that can occur; `bins` holds all longer ones too."""
    won = {throw: exact.won_on(throw) for throw in range(1, bins)}
    ended = {throw: chance + exact.lost_on(throw) for throw, chance in won.items()}
    won[bins], ended[bins] = exact.win - sum(won.values()), exact.at_least(bins)
    return {throw: won[throw] / chance for throw, chance in ended.items() if chance}


def short_and_long_won(exact: Solution, throws: int) -> tuple[Fraction, Fraction] | None:
    """The shares won below this length and from it on; None unless both kinds of game occur."""
    long = exact.at_least(throws)
    if long in (0, 1):
        return None
    won_short = sum(map(exact.won_on, range(1, throws)), Fraction(0))
    return won_short / (1 - long), (exact.win - won_short) / long
