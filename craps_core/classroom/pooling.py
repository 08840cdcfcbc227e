"""A verdict for each result of a class, and what the results say together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cache, cached_property
from math import hypot, sqrt
from statistics import fmean
from typing import TypeVar

import scipy

from craps_core.classroom.columns import tell_apart
from craps_core.classroom.reading import Result
from craps_core.estimates import Estimate, proportion, z_score
from craps_core.inference.accuracy import normal_is_poor
from craps_core.inference.result_check import USUAL, Claim, Verdict
from craps_core.solver import Solution, solve

Key = TypeVar("Key")

# Rounding to steps of more standard deviations than this moves most results the same way.
COARSEST_POOLED = 2.1


class LeftOut(Enum):
    """Why a result is not pooled."""

    OTHER_GAME = auto()
    REPEAT = auto()
    ROUNDED = auto()


@dataclass(frozen=True)
class Checked:
    """A result, judged against the exact chance of its own dice and rules."""

    result: Result
    exact: Solution
    verdict: Verdict
    outside_band: bool
    left_out: LeftOut | None

    @property
    def flagged(self) -> bool:
        """Whether it lies too far out, even with so many checked at once."""
        return self.verdict in (Verdict.UNUSUAL, Verdict.ALMOST_NEVER)


@dataclass(frozen=True)
class Spread:
    """The standard deviation of some rates, and the one that luck gives, with its usual range."""

    measured: float
    expected: Estimate


@dataclass(frozen=True)
class Pool:
    """Results taken together as one long run."""

    claims: tuple[Claim, ...]
    win: Fraction

    @cached_property
    def total(self) -> Claim:
        """All games and all wins. A rounded rate counts as the middle of what it could mean."""
        games = sum(claim.games for claim in self.claims)
        return Claim(games, Fraction(round(sum(map(_middle, self.claims))), games))

    @cached_property
    def estimate(self) -> Estimate:
        """The share of all games won, with a range that allows for the rates' rounding."""
        total = self.total
        plain = proportion(int(total.rate * total.games), total.games)
        extra = z_score() * sqrt(sum(map(_rounding_variance, self.claims))) / total.games
        if not extra:
            return plain
        below, above = hypot(plain.value - plain.low, extra), hypot(plain.high - plain.value, extra)
        return Estimate(plain.value, max(plain.value - below, 0), min(plain.value + above, 1))

    @cached_property
    def spread(self) -> Spread | None:
        """None for a single result, or where wins or losses are too rare for a bell curve."""
        freedom, luck = len(self.claims) - 1, float(self.win * (1 - self.win))
        if not freedom or not luck or any(normal_is_poor(self.win, c.games) for c in self.claims):
            return None
        rates = [float(_middle(claim) / claim.games) for claim in self.claims]
        variances = [luck / c.games + _rounding_variance(c) / c.games**2 for c in self.claims]
        centre = fmean(rates, [1 / variance for variance in variances])
        chi_square = sum((r - centre) ** 2 / v for r, v in zip(rates, variances, strict=True))
        expected = sqrt(fmean(variances))
        measured, low, high = (
            expected * sqrt(value / freedom)
            for value in (
                chi_square,
                scipy.special.chdtri(freedom, 1 - USUAL / 2),
                scipy.special.chdtri(freedom, USUAL / 2),
            )
        )
        return Spread(measured, Estimate(expected, low, high))


def _middle(claim: Claim) -> Fraction:
    wins = claim.possible_wins()
    return Fraction(wins[0] + wins[-1], 2) if wins else claim.rate * claim.games


def _rounding_variance(claim: Claim) -> float:
    return max(len(claim.possible_wins()) ** 2 - 1, 0) / 12


def check_class(results: Sequence[Result], exact: Solution) -> list[Checked]:
    """Judge every result, so that a class of correct programs is flagged 1 time in 20 at most."""
    solved = cache(solve)
    games = [solved(each.dice or exact.dice, each.rules or exact.rules) for each in results]
    repeats = _repeats(results, games)
    checks = len(results) - len(repeats)
    checked = []
    for index, (result, game) in enumerate(zip(results, games, strict=True)):
        claim = result.claim
        reasons = {
            LeftOut.OTHER_GAME: not _same_game(game, exact),
            LeftOut.REPEAT: index in repeats,
            LeftOut.ROUNDED: _too_rounded(claim, game.win),
        }
        left_out = next((reason for reason, holds in reasons.items() if holds), None)
        outside = claim.p_value(game.win) < USUAL
        checked.append(Checked(result, game, claim.verdict(game.win, checks), outside, left_out))
    return checked


def _same_game(one: Solution, other: Solution) -> bool:
    """Weights of 2, 2, 2, 2, 2, 2 are fair dice too."""
    return one.rules == other.rules and one.dice.total_chances == other.dice.total_chances


def _too_rounded(claim: Claim, win: Fraction) -> bool:
    step = len(claim.possible_wins())
    return step > max(1, COARSEST_POOLED * sqrt(claim.games * win * (1 - win)))


def _repeats(results: Sequence[Result], games: Sequence[Solution]) -> set[int]:
    """The results whose games another holds too. With one seed, a longer run holds a shorter."""
    seen: set[Hashable] = set()
    repeats = set()
    by_name = tell_apart([each.name.casefold() for each in results if each.name])
    for index in sorted(range(len(results)), key=lambda index: -results[index].claim.games):
        result, game = results[index], games[index]
        played: Hashable = (tuple(game.dice.total_chances.values()), game.rules)
        if result.stream is not None:
            run: Hashable = (played, result.seed, result.stream)
        elif result.seed is not None:
            run = (played, result.seed, result.claim)  # Other programs make other use of a seed.
        else:
            run = (played, by_name * result.name.casefold() or index, result.claim)  # Sent twice.
        if run in seen:
            repeats.add(index)
        seen.add(run)
    return repeats


def pool(checked: Sequence[Checked], win: Fraction) -> Pool | None:
    """The results that can be taken together, if there are any."""
    claims = tuple(each.result.claim for each in checked if each.left_out is None)
    return Pool(claims, win) if claims else None


def shared_seeds(results: Sequence[Result]) -> dict[int, list[Result]]:
    """Each seed that more than one result has, with those results."""
    return _shared((each.seed, each) for each in results if each.seed is not None)


def shared_names(results: Sequence[Result]) -> list[list[Result]]:
    """The results of each name that comes more than once."""
    return [*_shared((each.name.casefold(), each) for each in results if each.name).values()]


def _shared(keyed: Iterable[tuple[Key, Result]]) -> dict[Key, list[Result]]:
    by_key = defaultdict(list)
    for key, result in keyed:
        by_key[key].append(result)
    return {key: sharing for key, sharing in by_key.items() if len(sharing) > 1}
