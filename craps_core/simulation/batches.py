"""The engine that plays whole batches of games with one draw for each throw.

Games with the same point are alike, so only how many of them end on each throw matters. The work
grows with the length of the longest game, not with the number of games. One batch lies between
each two checkpoints, and all are played whatever the run's size, so every run sees the same ones.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import exp, log1p

import numpy as np

from craps_core.dice import TOTALS, Dice
from craps_core.rules import Outcome, Point, Rules
from craps_core.simulation.streams import Purpose, Streams
from craps_core.simulation.tally import (
    LOST,
    MAX_THROWS,
    OVERFLOW,
    WON,
    Counts,
    Sums,
    Tally,
    checkpoints_after,
    no_games,
)

NEGLIGIBLE = 1e-30


def first_throws(rng: np.random.Generator, dice: Dice, sizes: Counts) -> Counts:
    """How many games of each batch start with each total, indexed by [batch, total]."""
    chances = dice.total_chances
    # NumPy gives rounding leftovers to the last total, so that one must be a likely one.
    totals = sorted(TOTALS, key=chances.__getitem__)
    counts = np.zeros((len(sizes), TOTALS.stop), dtype=np.int64)
    counts[:, totals] = rng.multinomial(sizes, [float(chances[total]) for total in totals])
    return counts


def play_batches(
    tally: Tally, dice: Dice, rules: Rules, streams: Streams, start: int, games: int
) -> None:
    """Bring a tally of `start` games up to `games`."""
    stops = checkpoints_after(start)
    sizes = np.diff([start, *stops])
    whole = bisect_right(stops, games)
    points = rules.points(dice.total_chances)
    totals = [point.total for point in points]
    decided, later = _all_batches(dice, rules, streams, sizes)

    def games_of(batches: slice) -> Counts:
        ended = no_games()
        ended[1] = decided[batches].sum(axis=0)
        ended[2 : 2 + len(later), totals] = later[:, batches].sum(axis=1)
        return ended

    wins = decided[:whole, :, WON].sum(axis=1) + later[:, :whole, :, WON].sum(axis=(0, 2))
    tally.trace |= zip(stops, (tally.wins + np.cumsum(wins)).tolist(), strict=False)
    rest = _first_games(
        streams.generator(Purpose.ORDER),
        games_of(slice(whole, whole + 1)),
        games - start - sizes[:whole].sum(),
    )
    tally.ended += games_of(slice(whole)) + rest

    overflow = later[OVERFLOW - 2 :, :whole].sum(axis=0)
    _finish(tally, points, streams, np.concatenate([overflow, rest[OVERFLOW:, totals]]))


def lengths_by_batch(dice: Dice, rules: Rules, streams: Streams, start: int, bins: int) -> Counts:
    """Every batch after `start` games, indexed by [batch, length - 1, outcome].

    The last of the `bins` lengths holds all longer games too.
    """
    sizes = np.diff([start, *checkpoints_after(start)])
    decided, later = _all_batches(dice, rules, streams, sizes)
    lengths = np.zeros((max(bins, len(later) + 1), len(sizes), 2), dtype=np.int64)
    lengths[0], lengths[1 : len(later) + 1] = decided.sum(axis=1), later.sum(axis=2)
    lengths[bins - 1] = lengths[bins - 1 :].sum(axis=0)
    return lengths[:bins].transpose(1, 0, 2)


def _all_batches(
    dice: Dice, rules: Rules, streams: Streams, sizes: Counts
) -> tuple[Counts, Counts]:
    """The games that a first throw decides, by [batch, total, outcome], and the `_endings`."""
    points, rng = rules.points(dice.total_chances), streams.generator(Purpose.BATCHES)
    first = first_throws(rng, dice, sizes)
    later = _endings(rng, points, first[:, [point.total for point in points]])
    return first[:, :, np.newaxis] * _decides(rules), later


def _finish(tally: Tally, points: Sequence[Point], streams: Streams, overflow: Counts) -> None:
    """Give lengths to the games in the overflow bin, indexed by [batch, point, outcome]."""
    if not overflow.any():
        return
    rng, sharing = (streams.generator(Purpose.LONG_GAMES, index) for index in (0, 1))
    for batch in overflow.tolist():
        for point, (won, lost) in zip(points, batch, strict=True):
            if not won + lost:
                continue
            misses, most_misses = _misses(rng, won + lost, point)
            tally.overflow_longest = max(tally.overflow_longest, OVERFLOW + most_misses)
            tally.overflow_by_point[point.total] += _long_games(won + lost, misses)
            # A length says nothing about who wins, so the winners' share of the sum is a beta draw.
            share = Fraction(sharing.beta(won, lost)) if won and lost else bool(won)
            winners = round(misses * share)
            tally.overflow_by_outcome[WON] += _long_games(won, winners)
            tally.overflow_by_outcome[LOST] += _long_games(lost, misses - winners)


def _decides(rules: Rules) -> list[list[bool]]:
    """Whether a first throw decides the game, indexed by [total, outcome]."""
    outcomes = map(rules.outcome, range(TOTALS.stop))
    return [[outcome is Outcome.WON, outcome is Outcome.LOST] for outcome in outcomes]


def _endings(rng: np.random.Generator, points: Sequence[Point], running: Counts) -> Counts:
    """The games that end from the second throw on, indexed by [throw, batch, point, outcome]."""
    ends = np.array([float(point.ends) for point in points])
    steps = [running]
    while len(steps) < MAX_THROWS and running.any():
        running = running - rng.binomial(running, ends)
        steps.append(running)
    # Whatever still runs after the last throw ends in the overflow bin.
    ending = -np.diff(steps, axis=0, append=0)
    # Two binomial draws make the three-way split, and keep impossible outcomes impossible.
    won = rng.binomial(ending, np.array([float(point.win) for point in points]))
    return np.stack([won, ending - won], axis=-1)


def _first_games(rng: np.random.Generator, batch: Counts, games: int) -> Counts:
    """The first games of a batch, in a random order that does not depend on how many are taken.

    A coin sends each game to the earlier or the later half, and the half in which the cut falls
    is halved again.
    """
    taken = np.zeros_like(batch)
    cells = batch.nonzero()
    pool = batch[cells]
    while games:
        earlier = rng.binomial(pool, 0.5)
        if earlier.sum() > games:
            pool = earlier
        else:
            taken[cells] += earlier
            games -= int(earlier.sum())
            pool = pool - earlier
    return taken


def _misses(rng: np.random.Generator, games: int, point: Point) -> tuple[int, int]:
    """The sum and the maximum of the throws that overflow games miss after their 1,000th.

    The binary digits of a geometric number are independent. Drawing how many games have each
    digit set, from the top down, gives the sum and the maximum together for any number of games.
    """
    log_miss = log1p(-float(point.ends))
    odds: list[float] = []
    while (next_odds := exp(log_miss * 2 ** len(odds))) > NEGLIGIBLE:
        odds.append(next_odds)
    misses = most_misses = 0
    leaders = games
    for digit in reversed(range(len(odds))):
        chance = odds[digit] / (1 + odds[digit])
        leaders_set = int(rng.binomial(leaders, chance))
        misses += (leaders_set + int(rng.binomial(games - leaders, chance))) << digit
        if leaders_set:
            most_misses += 1 << digit
            leaders = leaders_set
    return misses, most_misses


def _long_games(games: int, misses: int) -> Sums:
    """Games in the overflow bin that missed so many throws after their 1,000th."""
    if not games:
        return Sums()
    throws = games * OVERFLOW + misses
    # The squares only set an interval's width: a geometric law's spread follows from its mean.
    spread = (games - 1) * misses * (misses + games) // games**2
    return Sums(games, throws, -(-(throws**2) // games) + spread)
