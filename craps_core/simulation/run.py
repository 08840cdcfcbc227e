"""`simulate`, and the run that it returns."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from craps_core.checks import one_of, whole_number
from craps_core.dice import TOTALS, Dice
from craps_core.estimates import Estimate, mean, proportion
from craps_core.rules import CASINO, Outcome, Point, Rules, checked_game, checked_point
from craps_core.simulation.batches import play_batches
from craps_core.simulation.streams import Streams, game_count, seed_number
from craps_core.simulation.tally import (
    FIRST_BLOCK,
    LOST,
    OVERFLOW,
    WON,
    Counts,
    GameRecords,
    Sums,
    Tally,
)
from craps_core.simulation.throws import ThrowsEngine
from craps_core.waits import Waits, games_for_a_range, waits_if, waits_if_point_set

ENGINES = ("auto", "throws", "batches")


class Results(NamedTuple):
    """How many of some games were won and lost."""

    won: int
    lost: int


class Checkpoint(NamedTuple):
    """The wins after a number of games."""

    games: int
    wins: int


@dataclass(frozen=True)
class Run:
    """The results of simulated games. A length counts the first throw."""

    dice: Dice
    rules: Rules
    games: int
    seed: int
    streams: Streams = field(repr=False)
    thrown_one_by_one: int
    wins: int
    total_throws: int
    longest: int
    mean_throws: Estimate
    # Lengths 1, 2, 3 and so on. Entry 1,001, if there is one, holds all longer games too.
    lengths: tuple[Results, ...] = field(repr=False)
    trace: tuple[Checkpoint, ...] = field(repr=False)
    _by_first_throw: tuple[Results, ...] = field(repr=False)
    _sums_by_first_throw: tuple[Sums, ...] = field(repr=False)
    _sums_by_outcome: tuple[Sums, ...] = field(repr=False)

    @property
    def losses(self) -> int:
        """The games lost."""
        return self.games - self.wins

    @property
    def win(self) -> Estimate:
        """The share of games won."""
        return proportion(self.wins, self.games)

    @property
    def by_first_throw(self) -> dict[int, Results]:
        """The results of the games that started with each total."""
        return dict(zip(TOTALS, self._by_first_throw, strict=True))

    @property
    def by_point(self) -> dict[int, Results]:
        """The results for each point that these dice can set."""
        results = self.by_first_throw
        return {p.total: results[p.total] for p in self._points}

    @property
    def mean_throws_if_won(self) -> Estimate | None:
        """The mean length of the games won; None if there was none."""
        return self._mean_throws_if(Outcome.WON, self._sums_by_outcome[WON])

    @property
    def mean_throws_if_lost(self) -> Estimate | None:
        """The mean length of the games lost; None if there was none."""
        return self._mean_throws_if(Outcome.LOST, self._sums_by_outcome[LOST])

    @property
    def mean_throws_if_point_set(self) -> Estimate | None:
        """The mean length of the games that set a point; None if there was none."""
        sums = sum((self._sums_by_first_throw[point.total] for point in self._points), Sums())
        return _mean_length(sums, waits_if_point_set(self._points), shortest=2)

    def mean_throws_from(self, point: int | None) -> Estimate | None:
        """The mean length of the games with this point, or of all; None if there was none."""
        if point is None:
            return self.mean_throws
        known = checked_point(point, self._points)
        sums = self._sums_by_first_throw[known.total]
        return _mean_length(sums, ((Fraction(1), known.ends),), shortest=2)

    def _mean_throws_if(self, outcome: Outcome, sums: Sums) -> Estimate | None:
        at_once = self.rules.chance_of(outcome, self.dice.total_chances)
        return _mean_length(sums, waits_if(outcome, at_once, self._points), shortest=1)

    @cached_property
    def _points(self) -> tuple[Point, ...]:
        return self.rules.points(self.dice.total_chances)

    @property
    def median_throws(self) -> int:
        """The shortest length within which at least half of the games ended."""
        so_far = accumulate(map(sum, self.lengths))
        return next(n for n, games in enumerate(so_far, start=1) if 2 * games >= self.games)

    @property
    def mode_throws(self) -> int:
        """The most common length."""
        return 1 + int(np.argmax([sum(results) for results in self.lengths]))

    def games_of_at_least(self, throws: int) -> int:
        """How many games took this many throws or more."""
        shortest = whole_number(throws, "The number of throws", 1, OVERFLOW)
        return sum(map(sum, self.lengths[shortest - 1 :]))

    def at_least(self, throws: int) -> Estimate:
        """The share of games that took this many throws or more."""
        return proportion(self.games_of_at_least(throws), self.games)

    def length_counts(self, bins: int) -> Counts:
        """Rows of (won, lost) for lengths 1 to `bins`; the last row holds all longer games too."""
        counts = np.zeros((max(bins, len(self.lengths)), 2), dtype=np.int64)
        counts[: len(self.lengths)] = self.lengths
        counts[bins - 1] = counts[bins - 1 :].sum(axis=0)
        return counts[:bins]


def _mean_length(sums: Sums, waits: Waits, shortest: int) -> Estimate | None:
    if not sums.games:
        return None
    estimate = mean(sums.throws, sums.squares, sums.games, floor=shortest)
    return estimate.trusted_if(sums.games >= games_for_a_range(waits))


def simulate(
    dice: Dice | None = None,
    rules: Rules = CASINO,
    games: int = 100_000,
    seed: int = 1,
    engine: str = "auto",
    *,
    stream: int = 0,
) -> Run:
    """Play games. Runs of one seed are independent if one alone has fair dice, or by `stream`."""
    dice, rules = checked_game(dice, rules)
    games, seed = game_count(games), seed_number(seed)
    streams = Streams.of_a_run(dice, seed, stream)
    most_thrown = {"auto": FIRST_BLOCK, "throws": games, "batches": 0}
    thrown = min(games, most_thrown[one_of(engine, "The engine", ENGINES)])
    tally = Tally()
    if thrown:
        ThrowsEngine(dice, rules, streams).play(tally, thrown)
    if games > thrown:
        play_batches(tally, dice, rules, streams, thrown, games)
    return _summary(tally, dice, rules, seed, streams, thrown)


@lru_cache(maxsize=4)  # A page asks for the same few games several times.
def first_games(run: Run, most: int = FIRST_BLOCK) -> GameRecords:
    """The run's first games, up to 100,000."""
    games = min(run.thrown_one_by_one, most, FIRST_BLOCK)
    if not games:
        return GameRecords(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.bool_))
    return ThrowsEngine(run.dice, run.rules, run.streams).record(games)


def _summary(
    tally: Tally, dice: Dice, rules: Rules, seed: int, streams: Streams, thrown: int
) -> Run:
    last = int((tally.ended.ravel() > 0).nonzero()[0][-1]) // tally.ended[0].size
    ended = tally.ended[1 : last + 1]
    lengths = tuple(map(Results._make, ended.sum(axis=1).tolist()))
    sums_by_first_throw, (won, lost) = tally.sums(last)
    played = won + lost
    games, wins = played.games, won.games
    squares = sum(sums.squares for sums in sums_by_first_throw)
    by_first_throw = ended.sum(axis=0)[TOTALS.start :].tolist()
    return Run(
        dice=dice,
        rules=rules,
        games=games,
        seed=seed,
        streams=streams,
        thrown_one_by_one=thrown,
        wins=wins,
        total_throws=played.throws,
        longest=max(last, tally.overflow_longest),
        mean_throws=mean(played.throws, squares, games, floor=1),
        lengths=lengths,
        trace=tuple(map(Checkpoint._make, (tally.trace | {games: wins}).items())),
        _by_first_throw=tuple(map(Results._make, by_first_throw)),
        _sums_by_first_throw=sums_by_first_throw,
        _sums_by_outcome=(won, lost),
    )
