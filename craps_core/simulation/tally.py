"""What both engines produce: counts of games by first throw, length and outcome."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_core.dice import TOTALS
from craps_core.simulation.streams import MAX_GAMES

Counts = NDArray[np.int64]

WON, LOST = 0, 1
MAX_THROWS = 1_000
OVERFLOW = MAX_THROWS + 1
# The games that `auto` throws one by one.
FIRST_BLOCK = 100_000


def _round_numbers(leading_digits: tuple[int, ...]) -> list[int]:
    numbers = {digits * 10**power // 10 for power in range(13) for digits in leading_digits}
    return sorted(number for number in numbers if number <= MAX_GAMES)


# Fixed places to note the wins so far. Fixed, so that a longer run passes through a shorter one.
CHECKPOINTS = _round_numbers((10, 15, 20, 30, 50, 70))
CLOSE_CHECKPOINTS = _round_numbers((10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85))


def checkpoints_after(start: int) -> list[int]:
    """The checkpoints beyond this many games."""
    return CHECKPOINTS[bisect_right(CHECKPOINTS, start) :]


def no_games() -> Counts:
    """Empty counts, indexed by [length, first total, outcome]."""
    return np.zeros((OVERFLOW + 1, TOTALS.stop, 2), dtype=np.int64)


class GameRecords(NamedTuple):
    """Games, each with its first throw, its length and its outcome."""

    first_throw: Counts
    throws: Counts
    won: NDArray[np.bool_]

    def take(self, games: NDArray[np.intp]) -> "GameRecords":
        """The games at these places."""
        return GameRecords(self.first_throw[games], self.throws[games], self.won[games])

    @classmethod
    def joined(cls, parts: Iterable["GameRecords"]) -> "GameRecords":
        """These games, one part after another."""
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class Sums:
    """Some games, with the sum of their lengths and of the squares of their lengths."""

    games: int = 0
    throws: int = 0
    squares: int = 0

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.games + other.games, self.throws + other.throws, self.squares + other.squares
        )


@dataclass
class Tally:
    """A run in progress. Its size does not depend on the number of games."""

    ended: Counts = field(default_factory=no_games)
    trace: dict[int, int] = field(default_factory=dict)
    # Games in the overflow bin differ in length, so their lengths are added up here.
    overflow_by_point: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    overflow_by_outcome: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    overflow_longest: int = 0

    @property
    def wins(self) -> int:
        """The games won so far."""
        return int(self.ended[:, :, WON].sum())

    def add(self, kinds: GameRecords, counts: Counts) -> None:
        """Count so many games of each kind."""
        outcomes = np.where(kinds.won, WON, LOST)
        cells = np.minimum(kinds.throws, OVERFLOW), kinds.first_throw, outcomes
        np.add.at(self.ended, cells, counts)
        for kind in np.flatnonzero((kinds.throws > MAX_THROWS) & (counts > 0)):
            games, length = int(counts[kind]), int(kinds.throws[kind])
            sums = Sums(games, games * length, games * length**2)
            self.overflow_by_point[int(kinds.first_throw[kind])] += sums
            self.overflow_by_outcome[int(outcomes[kind])] += sums
            self.overflow_longest = max(self.overflow_longest, length)

    def sums(self, longest: int) -> tuple[tuple[Sums, ...], tuple[Sums, ...]]:
        """The lengths added up for each first total, and for each outcome."""
        ended = self.ended[: min(longest + 1, OVERFLOW)]
        # A trillion squares of at most a million fit into 64 bits.
        powers = np.arange(len(ended))[:, np.newaxis] ** np.arange(3)
        cells = ended.transpose(1, 2, 0) @ powers
        return (
            _with_overflow(cells.sum(axis=1), self.overflow_by_point),
            _with_overflow(cells.sum(axis=0), self.overflow_by_outcome),
        )


def _with_overflow(rows: Counts, overflow: Mapping[int, Sums]) -> tuple[Sums, ...]:
    sums = [Sums(*row) for row in rows.tolist()]
    for place, more in overflow.items():
        sums[place] += more
    return tuple(sums)
