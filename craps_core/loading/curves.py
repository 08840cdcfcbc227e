"""The solver's formulas in floating point, for hundreds of dice at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from craps_core.dice import TOTALS
from craps_core.loading.levers import Lever
from craps_core.rules import Outcome, Rules

Floats = NDArray[np.float64]


class Games(NamedTuple):
    """Many games. `made` and `ends` are those of `Point`, indexed by [game, point]."""

    first_throw_win: Floats
    made: Floats
    ends: Floats

    @classmethod
    def of(cls, ways: Floats, rules: Rules) -> "Games":
        """The games for these ways to throw each total, indexed by [game, total]."""
        chances = ways / ways.sum(axis=-1, keepdims=True)
        wins, makes, ends = (chances @ totals for totals in _deciding_totals(rules))
        # A point that cannot be set adds nothing to any sum, whatever ends it.
        return cls(wins, makes, np.where(makes > 0, np.minimum(ends, 1), 1))

    @property
    def win(self) -> Floats:
        """The chances of winning."""
        return np.asarray(self.first_throw_win + (self.made**2 / self.ends).sum(axis=-1))

    @property
    def mean_throws(self) -> Floats:
        """The mean lengths."""
        return np.asarray(1 + (self.made / self.ends).sum(axis=-1))

    def at_least(self, throws: int) -> Floats:
        """The chances of this many throws or more."""
        if throws == 1:
            return np.ones_like(self.first_throw_win)
        return np.asarray((self.made * (1 - self.ends) ** (throws - 2)).sum(axis=-1))


def along(lever: Lever, rules: Rules, values: ArrayLike) -> tuple[Floats, Games]:
    """Those of the values that leave a pair of dice, and the game at each."""
    places = np.asarray(values, dtype=float)
    ways = np.vander(places, lever.ways.shape[1], increasing=True) @ lever.ways.astype(float).T
    possible = ways.sum(axis=1) > 0
    return places[possible], Games.of(ways[possible], rules)


@lru_cache(64)
def _deciding_totals(rules: Rules) -> tuple[Floats, Floats, Floats]:
    """Which totals win a first throw, make each point, and end each point's game."""
    points = rules.point_totals
    return (
        np.array([rules.outcome(total) is Outcome.WON for total in TOTALS], dtype=float),
        np.array([[rules.outcome(t, p) is Outcome.WON for p in points] for t in TOTALS], float),
        np.array([[rules.point_after(t, p) is None for p in points] for t in TOTALS], float),
    )
