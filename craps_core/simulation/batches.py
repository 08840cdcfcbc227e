"""The engine that plays whole batches of games with one draw for each throw.

Games with the same point are alike, so only how many of them end on each throw matters. The work
grows with the length of the longest game, not with the number of games. One batch lies between
each two checkpoints, and all are played whatever the run's size, so every run sees the same ones.
"""

from bisect import bisect_right
from collections.abc import Iterator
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
    wins_before = tally.wins
    wins = np.zeros(whole, dtype=np.int64)
    next_batch = no_games()
    overflow = np.zeros((whole, TOTALS.stop), dtype=np.int64)
    for length, ended in _endings(streams.generator(Purpose.BATCHES), dice, rules, sizes):
        tally.ended[length] += ended[:whole].sum(axis=0)
        next_batch[length] = ended[whole : whole + 1].sum(axis=0)
        wins += ended[:whole, :, WON].sum(axis=1)
        if length == OVERFLOW:
            overflow = ended[:whole].sum(axis=2)
    tally.trace |= zip(stops, (wins_before + np.cumsum(wins)).tolist(), strict=False)

    rest = _first_games(
        streams.generator(Purpose.ORDER), next_batch, games - start - sizes[:whole].sum()
    )
    tally.ended += rest
    rng = streams.generator(Purpose.LONG_GAMES)
    points = rules.points(dice.total_chances)
    for long_games in [*overflow.tolist(), rest[OVERFLOW].sum(axis=1).tolist()]:
        for point in points:
            if long_games[point.total]:
                tally.add_overflow(*_long_lengths(rng, long_games[point.total], point))


def _endings(
    rng: np.random.Generator, dice: Dice, rules: Rules, sizes: Counts
) -> Iterator[tuple[int, Counts]]:
    """For each length, the games that end there, indexed by [batch, first total, outcome]."""
    first = first_throws(rng, dice, sizes)
    outcomes = [rules.outcome(total) for total in range(TOTALS.stop)]
    decides = [[outcome is Outcome.WON, outcome is Outcome.LOST] for outcome in outcomes]
    yield 1, first[:, :, np.newaxis] * decides

    points = rules.points(dice.total_chances)
    totals = [point.total for point in points]
    ends = np.array([float(point.ends) for point in points])
    win = np.array([float(point.win) for point in points])
    running = first[:, totals]
    for length in range(2, OVERFLOW + 1):
        if not running.any():
            return
        # Two binomial draws make the three-way split, and keep impossible outcomes impossible.
        ending = running if length == OVERFLOW else rng.binomial(running, ends)
        won = rng.binomial(ending, win)
        ended = np.zeros((*first.shape, 2), dtype=np.int64)
        ended[:, totals, WON], ended[:, totals, LOST] = won, ending - won
        yield length, ended
        running = running - ending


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


def _long_lengths(rng: np.random.Generator, games: int, point: Point) -> tuple[int, int, int]:
    """The sum, sum of squares and maximum of the lengths of games in the overflow bin.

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
    throws = games * (MAX_THROWS + 1) + misses
    # The squares only set an interval's width: a geometric law's spread follows from its mean.
    spread = (games - 1) * misses * (misses + games) // games**2
    return throws, -(-(throws**2) // games) + spread, MAX_THROWS + 1 + most_misses
