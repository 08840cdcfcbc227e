"""Exact answers for any dice and rules.

Once a point is set every throw ends the game with the same chance, so the rest of the game has
a geometric length that is independent of who wins. Each formula here is a sum over the points.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import cast

import numpy as np
from numpy.typing import NDArray

from craps_core.checks import whole_number
from craps_core.dice import TOTALS, Dice, TotalChances, over_one_denominator
from craps_core.rules import CASINO, Outcome, Point, Rules, checked_game, checked_point
from craps_core.waits import mean_wait, waits_if, waits_of

MAX_EXACT_THROWS = 10_000
ZERO = Fraction(0)


def throw_count(throws: object, most: int = MAX_EXACT_THROWS) -> int:
    """A checked number of throws."""
    return whole_number(throws, "The number of throws", 1, most)


def win_chance(chances: TotalChances, rules: Rules) -> Fraction:
    """The chance of winning when the totals come up with these chances."""
    return _win(chances, rules.points(chances), rules)


def win_chances(rows: NDArray[np.float64], rules: Rules) -> NDArray[np.float64]:
    """`win_chance` for many dice at once, each a row of 11 chances above 0."""
    # The formula only adds, multiplies and divides, which arrays do as fractions do.
    chances = cast(TotalChances, dict(zip(TOTALS, rows.T, strict=True)))
    return np.asarray(_win(chances, (rules.point(t, chances) for t in rules.point_totals), rules))


def _win(chances: TotalChances, points: Iterable[Point], rules: Rules) -> Fraction:
    return rules.chance_of(Outcome.WON, chances) + sum(point.made * point.win for point in points)


@dataclass(frozen=True)
class Solution:
    """The exact figures of one game. A length counts the first throw."""

    dice: Dice
    rules: Rules

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """The points that these dice can set."""
        return self.rules.points(self.dice.total_chances)

    @cached_property
    def win(self) -> Fraction:
        """The chance of winning."""
        return _win(self.dice.total_chances, self.points, self.rules)

    @property
    def first_throw_win(self) -> Fraction:
        """The chance of winning on the first throw."""
        return self.rules.chance_of(Outcome.WON, self.dice.total_chances)

    @property
    def point_win(self) -> Fraction:
        """The chance of setting a point and making it."""
        return self.win - self.first_throw_win

    @property
    def points_made(self) -> Fraction | None:
        """The chance of making a point once one is set; None if none can be."""
        return self.point_win / self.at_least(2) if self.points else None

    @property
    def win_by_first_throw(self) -> dict[int, Fraction]:
        """For each total, the chance of throwing it first and winning. They add up to `win`."""
        chances = self.dice.total_chances
        shares = dict.fromkeys(TOTALS, ZERO)
        shares |= {total: chances[total] for total in self.rules.first_wins}
        return shares | {point.total: point.made * point.win for point in self.points}

    def win_from(self, point: int | None) -> Fraction:
        """The chance of winning once this point is set, or before the first throw."""
        return self.win if point is None else checked_point(point, self.points).win

    @cached_property
    def mean_throws(self) -> Fraction:
        """The mean length of a game."""
        return 1 + mean_wait(waits_of(self.points))

    @property
    def mean_throws_if_won(self) -> Fraction | None:
        """The mean length of the games that are won; None if none is."""
        return self._mean_throws_if(Outcome.WON) if self.win > 0 else None

    @property
    def mean_throws_if_lost(self) -> Fraction | None:
        """The mean length of the games that are lost; None if none is."""
        return self._mean_throws_if(Outcome.LOST) if self.win < 1 else None

    @property
    def mean_throws_if_point_set(self) -> Fraction | None:
        """The mean length of the games that set a point; None if none does."""
        return 1 + (self.mean_throws - 1) / self.at_least(2) if self.points else None

    def _mean_throws_if(self, outcome: Outcome) -> Fraction:
        at_once = self.rules.chance_of(outcome, self.dice.total_chances)
        return 1 + mean_wait(waits_if(outcome, at_once, self.points))

    def mean_throws_from(self, point: int | None) -> Fraction:
        """The mean length of the games with this point, or of all games."""
        return self.mean_throws if point is None else 1 + 1 / checked_point(point, self.points).ends

    @property
    def variance_throws(self) -> Fraction:
        """The variance of the length of a game."""
        squares = sum(point.made * (2 - point.ends) / point.ends**2 for point in self.points)
        return squares - (self.mean_throws - 1) ** 2

    @property
    def median_throws(self) -> int:
        """The shortest length within which at least half of all games end."""
        return next(throws for throws in count(1) if self.at_least(throws + 1) <= Fraction(1, 2))

    @property
    def mode_throws(self) -> int:
        """The most likely length. From the second throw on the chances only fall."""
        return max((1, 2), key=lambda throws: self.won_on(throws) + self.lost_on(throws))

    def at_least(self, throws: int) -> Fraction:
        """The chance that a game takes this many throws or more."""
        misses = throw_count(throws) - 2
        if misses < 0:
            return Fraction(1)
        return self._after_misses(misses, [point.made for point in self.points])

    def won_on(self, throw: int) -> Fraction:
        """The chance that a game is won on exactly this throw."""
        misses = throw_count(throw) - 2
        if misses < 0:
            return self.first_throw_win
        return self._after_misses(misses, [point.made**2 for point in self.points])

    def lost_on(self, throw: int) -> Fraction:
        """The chance that a game is lost on exactly this throw."""
        misses = throw_count(throw) - 2
        if misses < 0:
            return self.rules.chance_of(Outcome.LOST, self.dice.total_chances)
        return self._after_misses(misses, [point.made * point.lost for point in self.points])

    def _after_misses(self, misses: int, factors: list[Fraction]) -> Fraction:
        """The sum over the points of factor × (the chance that a throw settles nothing)^misses."""
        # Common denominators spare reducing a huge fraction for every point.
        weights, whole = over_one_denominator(factors)
        ends, scale = over_one_denominator([point.ends for point in self.points])
        terms = (
            weight * (scale - end) ** misses for weight, end in zip(weights, ends, strict=True)
        )
        return Fraction(sum(terms), whole * scale**misses)

    def length_chances(self, bins: int) -> NDArray[np.float64]:
        """Rows of (won, lost) for lengths 1 to `bins`; the last row holds all longer games too."""
        chances = np.zeros((bins, 2))
        chances[0] = float(self.won_on(1)), float(self.lost_on(1))
        for point in self.points:
            running = float(point.made) * float(1 - point.ends) ** np.arange(bins - 1)
            running[:-1] *= float(point.ends)
            chances[1:] += np.outer(running, [float(point.win), float(1 - point.win)])
        return chances


def solve(dice: Dice | None = None, rules: Rules = CASINO) -> Solution:
    """The exact figures for these dice (fair by default) and rules (casino by default)."""
    return Solution(*checked_game(dice, rules))
