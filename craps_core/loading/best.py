"""The search for the dice that win most, or least, within a limit."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product

import numpy as np
import scipy
from numpy.typing import NDArray

from craps_core.checks import Number, exact_number, one_of, refusal
from craps_core.dice import FACES, MAX_DECIMALS, MAX_WEIGHT, PAIRS, TOTALS, Dice, die_weights
from craps_core.loading.curves import Floats, Games
from craps_core.rules import CASINO, Rules, checked_game

GOALS = ("most", "least")
DECIMALS = 3
STARTS = 16
# Stands in for a weight of 0, so that the search never meets a die without faces.
ALMOST_NOTHING = 1e-9
NUDGE = 1e-7
# Each face light, middling or heavy, and one of them heavy. The first is a fair die.
GRID = np.array([row for row in product((1, 0.5, 0), repeat=len(FACES)) if 1 in row])
PAIR_TOTALS = np.array([[sum(pair) == total for total in TOTALS] for pair in PAIRS], dtype=float)

Score = Callable[[Floats], Floats]


def best_dice(
    limit: Number | None,
    rules: Rules = CASINO,
    goal: str = "most",
    *,
    beside: Iterable[Number] | None = None,
) -> Dice:
    """The best dice found with weights from 1 to `limit`, or with any weights if it is None.

    Both dice are alike, unless `beside` gives the weights of a first die that stays as it is.
    """
    _, rules = checked_game(None, rules)
    heaviest = None if limit is None else weight_limit(limit)
    sign = -1 if one_of(goal, "The goal", GOALS) == "most" else 1
    first = None if beside is None else die_weights(beside)
    fixed = None if first is None else np.array(first, dtype=float)

    def score(dice: Floats) -> Floats:
        pairs = (dice if fixed is None else fixed)[..., np.newaxis] * dice[..., np.newaxis, :]
        return sign * Games.of(pairs.reshape(-1, len(PAIRS)) @ PAIR_TOTALS, rules).win

    lightest = float(1 / heaviest) if heaviest else ALMOST_NOTHING
    # Beside a fixed die the win chance is convex: it has one valley, and its peaks are corners.
    found = _lowest(score, lightest, STARTS if first is None else 1)
    weights = _written(found, heaviest)
    return Dice(weights) if first is None else Dice(first, weights)


def weight_limit(value: object) -> Fraction:
    """How many times as likely as another a face may be, checked."""
    limit = exact_number(value)
    if limit is None or not 1 <= limit <= MAX_WEIGHT or limit.denominator > 10**MAX_DECIMALS:
        raise refusal(
            f"The limit must be a number from 1 to {MAX_WEIGHT:,} with at most {MAX_DECIMALS} "
            "decimal places",
            value,
        )
    return limit


def _lowest(score: Score, lightest: float, starts: int) -> Floats:
    """The weights from `lightest` to 1 with the lowest score found."""
    nudges = NUDGE * np.vstack([np.zeros(len(FACES)), np.eye(len(FACES))])

    def with_slope(weights: Floats) -> tuple[float, Floats]:
        scores = score(weights + nudges)
        return scores[0], (scores[1:] - scores[0]) / NUDGE

    def improved(start: Floats) -> Floats:
        return scipy.optimize.minimize(
            with_slope,
            start,
            method="L-BFGS-B",
            jac=True,
            bounds=[(lightest, 1)] * len(FACES),
            options={"ftol": 1e-13, "gtol": 1e-8, "maxfun": 100},
        ).x

    grid = lightest + (1 - lightest) * GRID
    best = grid[_ranked(score(grid))[:starts]]
    found = np.array([best[0], *map(improved, best)])
    return np.asarray(found[_ranked(score(found))[0]])


def _ranked(scores: Floats) -> NDArray[np.intp]:
    """Places from the lowest score up. Rounding noise must not choose among equals."""
    return np.argsort(scores.round(12), kind="stable")


def _written(found: Floats, heaviest: Fraction | None) -> list[Fraction]:
    """The weights with few decimals: the lightest is 1 or, without a limit, the heaviest is."""
    if heaviest is None:
        return [round(Fraction(weight), DECIMALS + 1) for weight in found / found.max()]
    at_limit = float(heaviest) * (1 - 1e-12)
    return [
        heaviest if weight >= at_limit else min(round(Fraction(weight), DECIMALS), heaviest)
        for weight in found / found.min()
    ]
