"""The engine that throws the dice for every game, a block of games at a time.

A throw is a random position from 0 to 1, along which the totals lie end to end. Games with the
same point are thrown together with the point laid out first and the losing totals next, so two
comparisons settle a throw. A block can be counted, or recorded game by game: both make the same
draws and so play the same games.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from craps_core.dice import TOTALS, Dice
from craps_core.rules import Outcome, Point, Rules
from craps_core.simulation.positions import Edge, Mask, Positions
from craps_core.simulation.streams import Purpose, Streams
from craps_core.simulation.tally import (
    CLOSE_CHECKPOINTS,
    FIRST_BLOCK,
    LOST,
    MAX_THROWS,
    OVERFLOW,
    WON,
    Counts,
    Tally,
    checkpoints_after,
)

BLOCK = 2**20


@dataclass(frozen=True)
class GameRecords:
    """Games in the order played."""

    first_throw: NDArray[np.uint8]
    throws: Counts
    won: Mask

    def head(self, games: int) -> "GameRecords":
        """The first games only."""
        return GameRecords(self.first_throw[:games], self.throws[:games], self.won[:games])


class ThrowsEngine:
    """Plays blocks of games with given dice, rules and random streams."""

    def __init__(self, dice: Dice, rules: Rules, streams: Streams) -> None:
        self.rules = rules
        self.streams = streams
        chances = dice.total_chances
        self.first_edges = [Edge.at(end) for end in accumulate(chances[t] for t in TOTALS[:-1])]
        self.points = {
            point: [Edge.at(point.made), Edge.at(point.ends)] for point in rules.points(chances)
        }

    def play(self, tally: Tally, games: int) -> None:
        """Add the first `games` games of the run to an empty tally."""
        records = self.record(0, FIRST_BLOCK).head(games)
        _add_records(tally, records)
        won = records.won
        reached = (at for at in CLOSE_CHECKPOINTS if at <= won.size)
        tally.trace |= {at: int(np.count_nonzero(won[:at])) for at in reached}
        for index, (start, stop, is_checkpoint) in enumerate(_later_blocks(games), start=1):
            if stop > games:
                _add_records(tally, self.record(index, stop - start).head(games - start))
            else:
                self.count(index, stop - start, tally)
                if is_checkpoint:
                    tally.trace[stop] = tally.wins

    def count(self, block: int, games: int, tally: Tally) -> None:
        """Play a block and keep only its counts, which is several times faster."""
        rng = self.streams.generator(Purpose.THROWS, block)
        up_to = map(Positions(rng, games).count_below, self.first_edges)
        first = dict(zip(TOTALS, np.diff([0, *up_to, games]).tolist(), strict=True))
        for total in TOTALS:
            outcome = self.rules.outcome(total)
            if outcome is not Outcome.CONTINUES:
                tally.ended[1, total, WON if outcome is Outcome.WON else LOST] += first[total]
        for point, edges in self.points.items():
            running = first[point.total]
            counts: list[tuple[int, int]] = []
            while running and len(counts) < MAX_THROWS - 1:
                won, ended = map(Positions(rng, running).count_below, edges)
                counts.append((won, ended - won))
                running -= ended
            if counts:
                tally.ended[2 : 2 + len(counts), point.total] += counts
            if running:
                lengths, made = _finish_long_games(rng, running, point)
                tally.ended[OVERFLOW, point.total] += made.sum(), running - made.sum()
                tally.add_overflow_games(lengths.tolist())

    def record(self, block: int, games: int) -> GameRecords:
        """Play a block and keep every game."""
        rng = self.streams.generator(Purpose.THROWS, block)
        first = np.full(games, TOTALS[-1], dtype=np.uint8)
        for below in map(Positions(rng, games).below, self.first_edges):
            first -= below
        throws = np.ones(games, dtype=np.int64)
        won = np.isin(np.arange(TOTALS.stop), list(self.rules.first_wins)).take(first)
        for point, edges in self.points.items():
            running, length = (first == point.total).nonzero()[0], 1
            while running.size and length < MAX_THROWS:
                length += 1
                won[running], ended = map(Positions(rng, running.size).below, edges)
                throws[running] = length
                running = running.compress(~ended)
            if running.size:
                throws[running], won[running] = _finish_long_games(rng, running.size, point)
        return GameRecords(first, throws, won)


def _later_blocks(games: int) -> Iterator[tuple[int, int, bool]]:
    """Each block's start and stop, and whether it stops at a checkpoint."""
    start = FIRST_BLOCK
    for checkpoint in checkpoints_after(start):
        while start < min(checkpoint, games):
            stop = min(start + BLOCK, checkpoint)
            yield start, stop, stop == checkpoint
            start = stop


def _finish_long_games(rng: np.random.Generator, games: int, point: Point) -> tuple[Counts, Mask]:
    """The lengths and outcomes of games still running after the last throw that is made."""
    lengths = MAX_THROWS + rng.geometric(float(point.ends), games)
    return lengths, rng.random(games) < float(point.win)


def _add_records(tally: Tally, records: GameRecords) -> None:
    lengths = np.minimum(records.throws, OVERFLOW).astype(np.uint16)  # Narrow is faster.
    cells = (lengths * TOTALS.stop + records.first_throw) * 2 + ~records.won
    tally.ended += np.bincount(cells, minlength=tally.ended.size).reshape(tally.ended.shape)
    tally.add_overflow_games(records.throws[records.throws > MAX_THROWS].tolist())
