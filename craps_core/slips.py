"""The names that release 1.1.0 had for what is now in `mistakes.py` and `causes.py`."""

from collections.abc import Iterable

from craps_core.causes import Cause, p_value, related_games
from craps_core.mistakes import Mistake, common_mistakes
from craps_core.result_check import POSSIBLE, Claim
from craps_core.solver import Solution

Slip, common_slips = Mistake, common_mistakes


def fitting_slips(claim: Claim, slips: Iterable[Mistake]) -> list[Mistake]:
    """The mistakes that could have given the result, the best fit first."""
    fitting = (slip for slip in slips if p_value(claim, slip) >= POSSIBLE)
    return sorted(fitting, key=lambda slip: -p_value(claim, slip))


def fitting_games(claim: Claim, exact: Solution) -> list[Solution]:
    """Fair dice and named rules that suit the result better than these do, the best fit first."""
    to_beat = max(claim.p_value(exact.win), POSSIBLE)
    fitting = (game for game in related_games(exact) if p_value(claim, game) > to_beat)
    return sorted(fitting, key=lambda game: -p_value(claim, game))


def best_explanation(claim: Claim, exact: Solution, slips: Iterable[Mistake]) -> Cause | None:
    """The other game or the mistake that fits best."""
    causes: list[Cause] = [*fitting_games(claim, exact), *fitting_slips(claim, slips)]
    return max(causes, key=lambda cause: p_value(claim, cause), default=None)
