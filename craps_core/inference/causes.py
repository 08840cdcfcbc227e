"""What else could have given a result: a mistake, or other dice or rules."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import sqrt
from typing import NamedTuple

from craps_core.dice import Dice
from craps_core.estimates import CONFIDENCE
from craps_core.inference.accuracy import games_to_detect
from craps_core.inference.mistakes import Mistake, all_mistakes
from craps_core.inference.result_check import POSSIBLE, USUAL, Claim
from craps_core.inference.wrong_programs import COMMON
from craps_core.rules import RULE_NAMES, Rules
from craps_core.solver import Solution, solve

Cause = Mistake | Solution

PROGRAMS_GAMES = 10_000
POWER = 0.8
REACH = 3  # Over the root of the games, it is six standard errors or more.


class Causes(NamedTuple):
    """The likeliest comes first. The result is unusual for those that are not `fitting`."""

    found: list[Cause]
    fitting: list[Cause]

    @property
    def rivals(self) -> list[Cause]:
        """The likeliest cause of each rate. More games would tell these apart."""
        by_rate = {settles_on(cause): cause for cause in reversed(self.found)}
        return [cause for cause in self.found if by_rate[settles_on(cause)] is cause]


def is_a_programs(games: int) -> bool:
    """Whether nobody would play so many games by hand."""
    return games >= PROGRAMS_GAMES


def likely_causes(
    claim: Claim, exact: Solution, checks: int = 1, *, of_program: bool | None = None
) -> Causes:
    """What suits the result better than the right game does, by the verdict's own levels.

    Mistakes are tried only on the result of a program. Unless told, the games say if it is one.
    """
    candidates: list[Cause] = [*related_games(exact)]
    if is_a_programs(claim.games) if of_program is None else of_program:
        candidates += _mistakes_near(claim, exact)
    to_beat = claim.p_value(exact.win)
    scored = [(p_value(claim, cause), cause) for cause in candidates]
    # Sorting keeps the order of a tie, which a game wins: it blames nobody.
    scored.sort(key=lambda pair: -pair[0] * getattr(pair[1], "weight", COMMON))
    fitting, possible = (
        [cause for p, cause in scored if p > to_beat and p * checks >= level]
        for level in (USUAL, POSSIBLE)
    )
    # A correct program with other settings is likely enough to be named even if it was unlucky.
    games = [cause for cause in possible if isinstance(cause, Solution)]
    unlucky = [game for game in games[:1] if game not in fitting]
    return Causes([*fitting, *unlucky] if fitting else possible, fitting)


def games_to_tell_apart(one: Cause, other: Cause) -> int | None:
    """The games with which a test at the 5% level does so 4 times in 5."""
    return games_to_detect(other.win, one.win, CONFIDENCE, POWER)


def p_value(claim: Claim, cause: Cause) -> float:
    """How often this cause gives a result as far out as this one."""
    if isinstance(cause, Solution):
        return claim.p_value(cause.win)
    if cause.in_division and not claim.is_divided:
        return 0.0
    if cause.miscounts and not claim.possible_wins():  # Its rate was not taken over the games.
        claim = Claim.from_wins(claim.games, round(claim.rate * claim.games))
    return claim.p_value(cause.win, cause.per_loss)


def settles_on(cause: Cause) -> Fraction:
    """The rate that a long run with this cause prints."""
    return cause.win if isinstance(cause, Solution) else cause.value


@lru_cache(maxsize=16)
def related_games(exact: Solution) -> list[Solution]:
    """Fair dice and the user's own, with the named rules and the user's own."""
    dice = [Dice()] if exact.dice.is_fair else [Dice(), exact.dice]
    rules = dict.fromkeys([*map(Rules.named, RULE_NAMES), exact.rules])
    return [solve(*game) for game in product(dice, rules)]


def _mistakes_near(claim: Claim, exact: Solution) -> list[Mistake]:
    """Of several hundred, those that are worth an exact test."""
    rate, reach = float(claim.rate), float(claim.rounding) + REACH / sqrt(claim.games)
    return [each for at, each in _mistakes(exact) if abs(at - rate) <= reach or each.per_loss]


@lru_cache(maxsize=16)
def _mistakes(exact: Solution) -> list[tuple[float, Mistake]]:
    return [(float(each.win), each) for each in all_mistakes(exact)]
