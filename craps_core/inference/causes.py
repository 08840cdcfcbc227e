"""What else could have given a result: a common mistake, or other dice or rules."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from craps_core.dice import Dice
from craps_core.inference.mistakes import Mistake, common_mistakes
from craps_core.inference.result_check import POSSIBLE, USUAL, Claim
from craps_core.rules import RULE_NAMES, Rules
from craps_core.solver import Solution, solve

Cause = Mistake | Solution


class Causes(NamedTuple):
    """The best fit comes first. The result is unusual for those that are not `fitting`."""

    found: list[Cause]
    fitting: list[Cause]


def likely_causes(claim: Claim, exact: Solution, checks: int = 1) -> Causes:
    """What suits the result better than a correct program does, by the verdict's own levels."""
    to_beat = claim.p_value(exact.win)
    scored = [(p_value(claim, cause), cause) for cause in _candidates(exact)]
    # Sorting keeps the order of a tie, which a game wins: it blames nobody.
    scored.sort(key=lambda pair: (-pair[0], abs(settles_on(pair[1]) - claim.rate)))
    fitting, possible = (
        [cause for p, cause in scored if p > to_beat and p * checks >= level]
        for level in (USUAL, POSSIBLE)
    )
    # A correct program with other settings is likely enough to be named even if it was unlucky.
    games = [cause for cause in possible if isinstance(cause, Solution)]
    unlucky = [game for game in games[:1] if game not in fitting]
    return Causes([*fitting, *unlucky] if fitting else possible, fitting)


def p_value(claim: Claim, cause: Cause) -> float:
    """How often this cause gives a result as far out as this one."""
    if isinstance(cause, Solution):
        return claim.p_value(cause.win)
    if cause.in_division and not claim.is_divided:
        return 0.0
    return claim.p_value(cause.win, cause.per_loss)


def settles_on(cause: Cause) -> Fraction:
    """The rate that a long run with this cause prints."""
    return cause.win if isinstance(cause, Solution) else cause.value


def related_games(exact: Solution) -> list[Solution]:
    """Fair dice and the user's own, with the named rules and the user's own."""
    dice = [Dice()] if exact.dice.is_fair else [Dice(), exact.dice]
    rules = dict.fromkeys([*map(Rules.named, RULE_NAMES), exact.rules])
    return [solve(*game) for game in product(dice, rules)]


@lru_cache(maxsize=16)
def _candidates(exact: Solution) -> list[Cause]:
    return [*related_games(exact), *common_mistakes(exact)]
