"""The engine that throws the dice for every game, a block of games at a time.

A throw is a random position from 0 to 1, along which the totals lie end to end. Games with the
same point are thrown together with the point laid out first and the losing totals next, so two
comparisons settle a throw. Only the counts are kept, and `Order` puts the games in a row.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import sqrt

import numpy as np

from craps_core.dice import TOTALS, Dice
from craps_core.rules import Rules
from craps_core.simulation.block import Block, Order
from craps_core.simulation.positions import Edge, Mask, Positions
from craps_core.simulation.streams import Purpose, Streams
from craps_core.simulation.tally import (
    CLOSE_CHECKPOINTS,
    FIRST_BLOCK,
    MAX_THROWS,
    Counts,
    GameRecords,
    Tally,
    checkpoints_after,
)

BLOCK = 2**20
# A block is always thrown whole, so small ones come first and keep a short run cheap.
BLOCK_ENDS = [100, 10_000, FIRST_BLOCK, *checkpoints_after(FIRST_BLOCK)]
TRACED = [*(at for at in CLOSE_CHECKPOINTS if at <= FIRST_BLOCK), *checkpoints_after(FIRST_BLOCK)]


class ThrowsEngine:
    """Plays blocks of games with given dice, rules and random streams."""

    def __init__(self, dice: Dice, rules: Rules, streams: Streams) -> None:
        self.rules = rules
        self.streams = streams
        ways = dice.total_ways
        *ends, whole = accumulate(ways.values())
        self.first_edges = [Edge.at(end, whole) for end in ends]

        def ending(point: int) -> int:
            return sum(ways[total] for total in TOTALS if not rules.point_after(total, point))

        self.points = [
            (point, Edge.at(ways[point], whole), Edge.at(ending(point), whole))
            for point in rules.point_totals
            if ways[point]
        ]

    def play(self, tally: Tally, games: int) -> None:
        """Add the first `games` games of the run to an empty tally."""
        wins = 0
        for start, marks, block, order in self._blocks(games):
            for mark, more in zip(marks, order.wins.tolist(), strict=True):
                wins += more
                if mark <= games and mark in TRACED:
                    tally.trace[mark] = wins
            counts = block.counts
            if games < marks[-1]:
                counts = np.bincount(order.first(games - start), minlength=counts.size)
            tally.add(block.kinds, counts)

    def record(self, games: int) -> GameRecords:
        """The same games as `play` counts, one by one."""
        return GameRecords.joined(
            block.kinds.take(order.first(games - start))
            for start, _, block, order in self._blocks(games)
        )

    def stretches(self, games: int) -> Iterator[tuple[list[int], GameRecords, Counts]]:
        """For each block: its marks, its kinds of game, and their counts by [stretch, kind]."""
        for _, marks, block, order in self._blocks(games):
            yield marks, block.kinds, order.by_stretch()

    def _blocks(self, games: int) -> Iterator[tuple[int, list[int], Block, Order]]:
        """Each block that the run enters: its start, its marks up to its end, games and order."""
        for index, (start, stop) in enumerate(_bounds(games)):
            rng = self.streams.generator(Purpose.THROWS, index)
            block = self._throw(rng, stop - start)
            marks = [*TRACED[bisect_right(TRACED, start) : bisect_right(TRACED, stop - 1)], stop]
            yield start, marks, block, Order(rng, block, [mark - start for mark in marks])

    def _throw(self, rng: np.random.Generator, games: int) -> Block:
        up_to = map(Positions(rng, games).count_below, self.first_edges)
        started = {t: b - a for t, (a, b) in zip(TOTALS, pairwise([0, *up_to, games]), strict=True)}
        # Four numbers for each kind of game. A flat list is the fastest to turn into an array.
        kinds: list[int] = []
        for total in sorted(self.rules.first_wins | self.rules.first_loses):
            kinds += total, 1, total in self.rules.first_wins, started[total]
        for point, made, ends in self.points:
            kinds += _follow(rng, started[point], point, made, ends)
        first, throws, won, counts = np.fromiter(kinds, np.int64, len(kinds)).reshape(-1, 4).T
        return Block(GameRecords(first, throws, won.astype(np.bool_)), counts)


def _follow(
    rng: np.random.Generator, running: int, point: int, made_edge: Edge, ends_edge: Edge
) -> list[int]:
    """Throw for the games with this point until all have ended."""
    kinds: list[int] = []
    unused = 0
    for throw in range(2, MAX_THROWS + 1):
        if not running:
            break
        if running > unused:
            # One draw nearly always holds every throw that these games will need.
            enough = (running + 3 * sqrt(running)) / ends_edge.position
            unused = int(min(enough, running * MAX_THROWS))
            makes, ends = map(_bits, map(Positions(rng, unused).below, (made_edge, ends_edge)))
        these = (1 << running) - 1
        won, ended = (makes & these).bit_count(), (ends & these).bit_count()
        makes, ends, unused = makes >> running, ends >> running, unused - running
        running -= ended
        if ended:
            kinds += point, throw, 1, won, point, throw, 0, ended - won
    for _ in range(running):
        length = MAX_THROWS + rng.geometric(ends_edge.position)
        kinds += point, length, rng.random() < made_edge.position / ends_edge.position, 1
    return kinds


def _bits(mask: Mask) -> int:
    """The mask as the bits of one number, since Python counts a few far faster than NumPy does."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _bounds(games: int) -> Iterator[tuple[int, int]]:
    """The start and stop of each block that a run of this many games enters."""
    for first, last in pairwise([0, *BLOCK_ENDS]):
        for start in range(first, min(last, games), BLOCK):
            yield start, min(start + BLOCK, last)
