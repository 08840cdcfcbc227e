"""Mystery dice: a pair that is fair or loaded, and what a count of wins says about it."""

from enum import Enum
from functools import cache
from math import exp, log
from random import Random

from craps_core.dice import Dice
from craps_core.estimates import CONFIDENCE
from craps_core.inference.accuracy import games_to_detect
from craps_core.solver import solve

# Under casino rules each moves the win chance by about five points, three down and three up.
# So 100 games rarely show it, and 3,000 nearly always do.
LOADINGS = (
    Dice([2, 1, 1, 1, 1, 1]),
    Dice([2, 1, 1, 1, 1, 2]),
    Dice([2, 2, 1, 1, 1, 1]),
    Dice([1, 1, 1, 2, 2, 1]),
    Dice([1, 1, 1, 2, 2, 2]),
    Dice([1, 1, 2, 1, 2, 2]),
)
FAIR_WIN = solve().win
POWER = 0.8


class Says(Enum):
    """What a player, or the evidence, says of the dice."""

    FAIR = "fair"
    LOADED = "loaded"
    CANNOT_TELL = "can't tell"


def draw_mystery(chance: Random) -> Dice:
    """Fair dice half of the time, and otherwise any of the loadings."""
    return chance.choice(LOADINGS) if chance.random() < 0.5 else Dice()


def truth_of(dice: Dice) -> Says:
    """The right answer."""
    return Says.FAIR if dice.is_fair else Says.LOADED


@cache
def _loaded_wins() -> list[float]:
    return [float(solve(dice).win) for dice in LOADINGS]


def chance_loaded(wins: int, games: int) -> float:
    """The share of loaded pairs among all mysteries that reach this result, by Bayes' rule.

    Unlike a tail chance, it stays true for a player who stops when the result looks good.
    """
    fair, *loaded = (
        wins * log(win) + (games - wins) * log(1 - win)
        for win in (float(FAIR_WIN), *_loaded_wins())
    )
    likeliest = max(fair, *loaded)
    for_loaded = sum(exp(each - likeliest) for each in loaded) / len(loaded)
    return for_loaded / (for_loaded + exp(fair - likeliest))


def evidence_says(wins: int, games: int) -> Says:
    """Fair or loaded at odds of 19 to 1 or better."""
    loaded = chance_loaded(wins, games)
    if 1 - CONFIDENCE < loaded < CONFIDENCE:
        return Says.CANNOT_TELL
    return Says.LOADED if loaded >= CONFIDENCE else Says.FAIR


@cache
def games_to_tell(dice: Dice) -> int:
    """The games in which a test of wins catches these dice 4 times in 5, at the 5% level.

    For fair dice, it is the games that would catch any of the loadings.
    """
    suspects = LOADINGS if dice.is_fair else (dice,)
    needed = (games_to_detect(FAIR_WIN, solve(each).win, CONFIDENCE, POWER) for each in suspects)
    return max(filter(None, needed))
