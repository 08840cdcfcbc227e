"""How many games an answer needs, and what repeating an experiment shows."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, nextafter, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import scipy

from craps_core.checks import Number, exact_number, refusal, share, whole_number
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.estimates import Estimate, proportion, z_score
from craps_core.rules import Rules
from craps_core.simulation.repeats import repeat_runs
from craps_core.simulation.streams import Purpose, Streams, game_count

MAX_REPEATS = 1_000
KEPT_BITS = 500
RUNS_PER_SIZE = 100
SPREAD_BINS = 25
SIZES = tuple(digit * 10**power for power in range(1, 13) for digit in (1, 3))[:-1]
# The usual rule of thumb: a bell curve fits once each outcome is expected this often.
ENOUGH_FOR_NORMAL = 10


def shortened(chance: Fraction) -> Fraction:
    """The chance to about 150 digits. Long games have fractions too long to calculate with."""
    numerator, denominator = chance.as_integer_ratio()
    if numerator.bit_length() <= KEPT_BITS:
        return chance
    shift = denominator.bit_length() - numerator.bit_length() + KEPT_BITS
    return Fraction((numerator << shift) // denominator, 1 << shift)


def error_allowed(
    chance: Fraction, relative_error: Number | None = None, absolute_error: Number | None = None
) -> Fraction:
    """The distance from the exact chance that one of the two kinds of error allows."""
    if (relative_error is None) == (absolute_error is None):
        raise InputError("Give either a relative error or an absolute error, and not both.")
    if absolute_error is not None:
        return share(absolute_error, "The absolute error")
    relative = share(relative_error, "The relative error")
    if chance == 0:
        raise InputError(
            "The exact chance is 0, so a relative error does not exist: it would divide by 0. "
            "Choose an absolute error."
        )
    return relative * chance


def games_needed(
    chance: Number,
    relative_error: Number | None = None,
    confidence: Number = 0.95,
    *,
    absolute_error: Number | None = None,
) -> int:
    """The games needed to measure a chance within an error, by the normal approximation."""
    exact = exact_number(chance)
    if exact is None or not 0 <= exact <= 1:
        raise refusal("The chance must be a number from 0 to 1", chance)
    z = Fraction(z_score(float(share(confidence, "The confidence"))))
    error = error_allowed(exact, relative_error, absolute_error)
    return max(1, ceil(z**2 * exact * (1 - exact) / error**2))


def normal_is_poor(chance: Fraction, games: int) -> bool:
    """Whether one outcome is too rare in this many games for the normal approximation."""
    return 0 < games * min(chance, 1 - chance) < ENOUGH_FOR_NORMAL


def games_to_detect(
    assumed: Fraction, actual: Fraction, confidence: float, power: float
) -> int | None:
    """The games a two-sided test needs to reject the assumed chance; None if it is the true one."""
    if assumed == actual:
        return None
    false_alarm = z_score(confidence) * sqrt(assumed * (1 - assumed))
    miss = NormalDist().inv_cdf(power) * sqrt(actual * (1 - actual))
    return max(1, ceil((Fraction(false_alarm + miss) / (actual - assumed)) ** 2))


def games_to_tell_apart(
    first: Fraction, second: Fraction, confidence: float, power: float
) -> int | None:
    """The games in each of two runs for a two-sided test to find their gap; None without one."""
    if first == second:
        return None
    pooled = (first + second) / 2
    false_alarm = z_score(confidence) * sqrt(2 * pooled * (1 - pooled))
    miss = NormalDist().inv_cdf(power) * sqrt(first * (1 - first) + second * (1 - second))
    return max(1, ceil((Fraction(false_alarm + miss) / (first - second)) ** 2))


def chance_of_more(hits: int, games: int, chance: float | Fraction) -> float:
    """The binomial chance of more than `hits` successes."""
    if not 0 <= hits < games:
        return float(hits < 0)
    return float(scipy.special.betainc(hits + 1, games - hits, float(chance)))


def chance_of_at_most(hits: int, games: int, chance: float | Fraction) -> float:
    """The binomial chance of `hits` successes or fewer."""
    if not 0 <= hits < games:
        return float(hits >= games)
    return float(scipy.special.betaincc(hits + 1, games - hits, float(chance)))


def _chance_of_counts(games: int, chance: Fraction, *spans: tuple[int, int]) -> float:
    """The chance of a count in one of these spans. It is 0 or 1 only if that is exactly so."""
    possible = (0, games) if 0 < chance < 1 else (int(games * chance),) * 2
    clipped = ((max(fewest, possible[0]), min(most, possible[1])) for fewest, most in spans)
    kept = [(fewest, most) for fewest, most in clipped if fewest <= most]
    if not kept or kept == [possible]:
        return float(bool(kept))
    total = sum(
        chance_of_more(fewest - 1, games, chance) - chance_of_more(most, games, chance)
        if fewest
        else chance_of_at_most(most, games, chance)
        for fewest, most in kept
    )
    return min(max(total, nextafter(0, 1)), nextafter(1, 0))


def chance_ahead(games: int, win: Fraction) -> float:
    """The chance of winning more games than are lost."""
    return _chance_of_counts(games, win, (games // 2 + 1, games))


def _hits_within(games: int, chance: Fraction, error: Fraction) -> tuple[int, int]:
    return ceil((chance - error) * games), floor((chance + error) * games)


def chance_within(games: int, chance: Fraction, error: Fraction) -> float:
    """The chance that a run's share lands within `error` of the true chance."""
    return _chance_of_counts(games, chance, _hits_within(games, chance, error))


def chance_of_a_miss(games: int, chance: Fraction, confidence: float) -> float:
    """The chance that a run's interval does not hold the true chance."""
    counts, truth = range(games + 1), float(chance)
    fewest = bisect_left(counts, truth, key=lambda hits: proportion(hits, games, confidence).high)
    beyond = bisect_right(counts, truth, key=lambda hits: proportion(hits, games, confidence).low)
    return _chance_of_counts(games, chance, (0, fewest - 1), (beyond, games))


class SpreadBar(NamedTuple):
    """The runs whose shares lie between two ends, and how many of those met the target."""

    start: float
    end: float
    runs: int
    met: int


@dataclass(frozen=True)
class Repeats:
    """One experiment made many times: each run's count of what is being measured."""

    games: int
    hits: tuple[int, ...]

    @property
    def shares(self) -> list[float]:
        """Each run's estimate."""
        return [hits / self.games for hits in self.hits]

    def intervals(self, confidence: float) -> list[Estimate]:
        """Each run's estimate with its interval."""
        return [proportion(hits, self.games, confidence) for hits in self.hits]

    @property
    def standard_deviation(self) -> float:
        """The spread of the estimates. It takes two runs or more."""
        return float(np.std(self.hits, ddof=1)) / self.games

    def within(self, chance: Fraction, error: Fraction) -> int:
        """How many runs landed within `error` of the chance."""
        fewest, most = _hits_within(self.games, chance, error)
        return sum(fewest <= hits <= most for hits in self.hits)

    @property
    def ahead(self) -> int:
        """How many runs counted more than half of their games."""
        return sum(2 * hits > self.games for hits in self.hits)

    @property
    def bin_width(self) -> int:
        """How many possible counts each bar of `spread` holds: one, wherever there is room."""
        span = max(self.hits) - min(self.hits)
        return 1 if span < 2 * SPREAD_BINS else span // SPREAD_BINS + 1

    def spread(self, chance: Fraction, error: Fraction) -> list[SpreadBar]:
        """A histogram whose bars hold equally many possible counts, and start with the target."""
        (fewest, most), width = _hits_within(self.games, chance, error), self.bin_width
        runs = Counter((hits - fewest) // width for hits in self.hits)
        met = Counter((hits - fewest) // width for hits in self.hits if fewest <= hits <= most)

        def edge(bar: int) -> float:
            return min(max((fewest + bar * width - 0.5) / self.games, 0), 1)

        return [SpreadBar(edge(bar), edge(bar + 1), runs[bar], met[bar]) for bar in sorted(runs)]


def repeat(
    dice: Dice, rules: Rules, games: int, seed: int, repeats: int, tail: int | None = None
) -> Repeats:
    """Independent runs that count wins or, with `tail`, games of that many throws or more."""
    repeats = whole_number(repeats, "The number of repeats", 1, MAX_REPEATS)
    # Always the most there can be, so that asking for more keeps the first ones.
    sizes = np.full(MAX_REPEATS, game_count(games))
    hits = repeat_runs(Streams(seed).generator(Purpose.REPEATS), dice, rules, sizes, tail)
    return Repeats(games, tuple(hits[:repeats].tolist()))


def typical_errors(
    dice: Dice, rules: Rules, seed: int, chance: Fraction, tail: int | None = None
) -> dict[int, float]:
    """For run sizes from 10 to a trillion, the root-mean-square error of many runs."""
    sizes = np.repeat(SIZES, RUNS_PER_SIZE)
    hits = repeat_runs(Streams(seed).generator(Purpose.REPEATS, 1), dice, rules, sizes, tail)
    squares = ((hits / sizes - float(chance)) ** 2).reshape(len(SIZES), RUNS_PER_SIZE)
    return dict(zip(SIZES, np.sqrt(squares.mean(axis=1)).tolist(), strict=True))
