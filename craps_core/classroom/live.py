"""A round of a live class, and the exact distribution of wins that lies behind it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

import numpy as np

from craps_core.classroom.mystery import Says
from craps_core.dice import Dice
from craps_core.estimates import Estimate, proportion
from craps_core.inference.accuracy import chance_of_at_most
from craps_core.rules import Rules

# A bell is followed for this many standard deviations either side, in at most this many strips.
BELL_REACH, MOST_STRIPS = 4, 60


class RoundEntry(NamedTuple):
    """What one player has done in a round so far."""

    guess: float | None = None
    says: Says | None = None
    wins: int | None = None


@dataclass(frozen=True)
class Round:
    """What everybody may know of a round. Until the reveal, mystery `dice` are None."""

    number: int
    dice: Dice | None
    rules: Rules
    games: int
    is_mystery: bool = False
    asks_first: bool = False
    is_revealed: bool = False
    entries: tuple[RoundEntry, ...] = ()  # The finished ones lead, in the order of finishing.

    @cached_property
    def wins(self) -> list[int]:
        """Of each finished run."""
        return [each.wins for each in self.entries if each.wins is not None]

    @property
    def guesses(self) -> list[float]:
        """Of those who have guessed."""
        return [each.guess for each in self.entries if each.guess is not None]

    @property
    def answers(self) -> Counter[Says]:
        """How many say what of the mystery dice."""
        return Counter(each.says for each in self.entries if each.says)

    @property
    def all_games(self) -> int:
        """The games of all finished runs."""
        return self.games * len(self.wins)

    @property
    def pooled(self) -> Estimate:
        """The share of those that were won."""
        return proportion(sum(self.wins), self.all_games)

    @property
    def spread(self) -> float | None:
        """The standard deviation of the players' win rates; None until there are two."""
        return float(np.std(self.wins, ddof=1)) / self.games if len(self.wins) > 1 else None


def bell_span(games: int, win: float | Fraction) -> range:
    """The counts of wins outside which next to none fall."""
    reach = BELL_REACH * sqrt(games * win * (1 - win)) + (0 < win < 1)
    return range(max(ceil(games * win - reach), 0), min(floor(games * win + reach), games) + 1)


@lru_cache(maxsize=128)
def outline(games: int, win: Fraction, span: range) -> tuple[tuple[float, float], ...]:
    """The binomial distribution over these counts, as corners of (wins, chance of one count)."""
    if not span:
        return ()
    strips = min(len(span), MOST_STRIPS)
    edges = [span.start + len(span) * at // strips for at in range(strips + 1)]
    below = {edge: chance_of_at_most(edge - 1, games, win) for edge in edges}
    heights = [(a, b, (below[b] - below[a]) / (b - a)) for a, b in pairwise(edges)]
    if strips == len(span):
        return tuple((edge - 0.5, height) for a, b, height in heights for edge in (a, b))
    middles = (((a + b - 1) / 2, height) for a, b, height in heights)
    return ((span.start - 0.5, heights[0][2]), *middles, (span.stop - 0.5, heights[-1][2]))
