"""A block of games that have been played, and the order in which they count as having come."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from craps_core.simulation.tally import Counts, GameRecords


@dataclass(frozen=True)
class Block:
    """Each kind of game that was played, and how many games there were of it."""

    kinds: GameRecords
    counts: Counts


class Order:
    """A random order for a block's games. They are independent, so every order is as likely.

    The wins are shared out among the stretches between some marks first. That is all that a trace
    needs, and takes a hundredth of the time of ordering every game.
    """

    def __init__(self, rng: np.random.Generator, block: Block, marks: list[int]) -> None:
        """The marks count games from the block's start, and the last one is its end."""
        self._rng, self._block, self._marks = rng, block, marks
        self._sizes = [stop - start for start, stop in pairwise([0, *marks])]
        wins = int(block.counts @ block.kinds.won)
        self.wins = rng.multivariate_hypergeometric(self._sizes, wins)

    def first(self, games: int) -> NDArray[np.intp]:
        """The kinds of the first games, in order. It uses the random stream up, so call it once."""
        winners, losers = self._queues()
        reached = self._sizes[: bisect_left(self._marks, games) + 1]
        stretches = zip(reached, self.wins.tolist(), strict=False)
        won = np.concatenate([self._rng.permutation(size) < wins for size, wins in stretches])
        kinds = np.empty(won.size, dtype=np.intp)
        for places, queue in ((won.nonzero()[0], winners), ((~won).nonzero()[0], losers)):
            kinds[places] = queue[: places.size]
        return kinds[:games]

    def by_stretch(self) -> Counts:
        """The games of that order, indexed by [stretch, kind]. It too uses the stream up."""
        kinds = self._block.counts.size
        rows = kinds * np.arange(len(self._sizes))
        cells = np.concatenate([rows.repeat(self.wins), rows.repeat(self._sizes - self.wins)])
        cells += np.concatenate(self._queues())
        return np.bincount(cells, minlength=rows.size * kinds).reshape(-1, kinds)

    def _queues(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The kinds of the games won, in order, and of the games lost."""
        counts, is_win = self._block.counts, self._block.kinds.won
        winners, losers = (fits.nonzero()[0].repeat(counts[fits]) for fits in (is_win, ~is_win))
        self._rng.shuffle(winners)
        self._rng.shuffle(losers)
        return winners, losers
