"""How long an evening lasts: so many shooters, games or throws."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from craps_core.checks import whole_number
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.hand import solve_hand
from craps_core.rules import Rules
from craps_core.solver import solve

DEFAULT_SHOOTERS = 10
MAX_SHOOTERS = 500
MAX_EVENING_GAMES = 1_000
MAX_EVENING_THROWS = 5_000
# A few evenings last ten times their mean when a hand, or the wait for a point, is this long.
MAX_MEAN_WAIT = 500


@dataclass(frozen=True)
class Length:
    """An evening ends when its `clock`, shooters, games or throws, reaches `count`."""

    clock: str
    count: int
    mean_throws: float


@lru_cache(maxsize=16)
def mean_hand(dice: Dice, rules: Rules) -> Fraction | None:
    """A shooter's mean number of throws, which every strategy and every run asks for."""
    return solve_hand(dice, rules).mean_throws


def evening_length(
    dice: Dice,
    rules: Rules,
    shooters: int | None = None,
    games: int | None = None,
    throws: int | None = None,
    other_clock: str = "throws",
) -> Length:
    """The checked length: ten shooters unless one of the three is given.

    Where these dice could make it endless, the refusal advises the caller's `other_clock`.
    """
    if (shooters, games, throws).count(None) < 2:
        raise InputError("An evening lasts so many shooters, games or throws: give only one.")
    instead = f"Measure the evening in {other_clock} instead."
    if throws is not None:
        count = whole_number(throws, "The number of throws in an evening", 1, MAX_EVENING_THROWS)
        return Length("throws", count, count)
    if games is not None:
        return _in_games(dice, rules, games, instead)
    return _in_shooters(dice, rules, DEFAULT_SHOOTERS if shooters is None else shooters, instead)


def _in_games(dice: Dice, rules: Rules, games: int, instead: str) -> Length:
    count = whole_number(games, "The number of games in an evening", 1, MAX_EVENING_GAMES)
    game = solve(dice, rules)
    if any(point.made and point.ends * MAX_MEAN_WAIT < 1 for point in game.points):
        raise InputError(
            f"With these dice a point can stay on for more than {MAX_MEAN_WAIT} throws on "
            f"average. {instead}"
        )
    return Length("games", count, float(count * game.mean_throws))


def _in_shooters(dice: Dice, rules: Rules, shooters: int, instead: str) -> Length:
    count = whole_number(shooters, "The number of shooters in an evening", 1, MAX_SHOOTERS)
    hand = mean_hand(dice, rules)
    if hand is None:
        raise InputError(f"With these dice a shooter never sevens out. {instead}")
    if hand > MAX_MEAN_WAIT:
        raise InputError(
            f"With these dice a shooter averages more than {MAX_MEAN_WAIT} throws. {instead}"
        )
    if count * hand > MAX_EVENING_THROWS:
        raise InputError(
            f"With these dice {count} shooters average more than {MAX_EVENING_THROWS:,} throws, "
            f"the most for an evening. Choose {MAX_EVENING_THROWS // hand} shooters or fewer."
        )
    return Length("shooters", count, float(count * hand))
