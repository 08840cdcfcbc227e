"""A shooter's hand: game after game, until one is lost with a point set (the seven-out)."""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from craps_core.dice import Dice, over_one_denominator
from craps_core.rules import CASINO, Rules
from craps_core.solver import Solution, solve, throw_count

MAX_HAND_THROWS = 1_000
QUICK_TO_SOLVE = 100
DIGITS = 200
# A chance of exactly a half must count as one, however it was rounded.
TIE = Decimal("1e-100")


@dataclass(frozen=True)
class Hand:
    """The exact length of a hand, which counts the throw that ends it."""

    game: Solution

    @property
    def mean_throws(self) -> Fraction | None:
        """The mean length; None if these dice can never end a hand."""
        ends_hand = sum(point.made * (1 - point.win) for point in self.game.points)
        return self.game.mean_throws / ends_hand if ends_hand else None

    @cached_property
    def median_throws(self) -> int | None:
        """The shortest length within which at least half of all hands end; None if none does."""
        if self.mean_throws is None:
            return None
        # Leaps of 1, 2, 4 ... throws, since with some dice a hand lasts for trillions.
        with localcontext(prec=DIGITS):
            half, leaps = Decimal("0.5") + TIE, [self._rounded_moves()]
            while leaps[-1][0].sum() > half:
                leaps.append(leaps[-1] @ leaps[-1])
            survived, state = 0, np.eye(len(leaps[0]), dtype=object)[0]
            for doublings, leap in reversed(list(enumerate(leaps))):
                if (later := state @ leap).sum() > half:
                    survived, state = survived + 2**doublings, later
        return survived + 1

    def at_least(self, throws: int) -> Fraction:
        """The chance that a hand takes this many throws or more."""
        survived = throw_count(throws, MAX_HAND_THROWS) - 1
        moves = self._moves()
        # Whole numbers over one denominator: fractions would be reduced at every step.
        parts, scale = over_one_denominator(list(moves.flat))
        whole = np.array(parts, dtype=object).reshape(moves.shape)
        alive = np.ones(len(moves), dtype=object)
        for _ in range(survived):
            alive = whole @ alive
        return Fraction(alive[0], scale**survived)

    def nearly_at_least(self, throws: int) -> Fraction:
        """`at_least`, rounded for long hands, whose exact fractions can take seconds."""
        if throw_count(throws, MAX_HAND_THROWS) <= QUICK_TO_SOLVE or self.mean_throws is None:
            return self.at_least(throws)
        with localcontext(prec=DIGITS):
            return Fraction(np.linalg.matrix_power(self._rounded_moves(), throws - 1)[0].sum())

    def length_chances(self, bins: int) -> list[float]:
        """The chance of each length from 1 to `bins`; the last holds all longer hands too."""
        moves = self._moves().astype(float)
        ends = np.array([0, *(float(point.lost) for point in self.game.points)])
        state = np.eye(len(moves))[0]
        chances = []
        for _ in range(bins - 1):
            chances.append(float(state @ ends))
            state = state @ moves
        return [*chances, float(state.sum())]

    def _rounded_moves(self) -> NDArray[Any]:
        rows = self._moves()
        return np.array([[Decimal(c.numerator) / c.denominator for c in row] for row in rows])

    def _moves(self) -> NDArray[Any]:
        """The chance that a throw leads from one state to another: no point, then each point."""
        points = self.game.points
        moves = np.zeros((len(points) + 1,) * 2, dtype=object)
        moves[0, 0] = 1 - sum(point.made for point in points)
        for state, point in enumerate(points, start=1):
            moves[0, state] = moves[state, 0] = point.made
            moves[state, state] = 1 - point.ends
        return moves


def solve_hand(dice: Dice | None = None, rules: Rules = CASINO) -> Hand:
    """The exact length of a shooter's hand for these dice and rules."""
    return Hand(solve(dice, rules))
