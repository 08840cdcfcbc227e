"""Where the win chance is exactly a half."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np

from craps_core.dice import TOTALS, Dice, TotalChances
from craps_core.errors import InputError
from craps_core.loading.levers import FaceWeight, Lever
from craps_core.loading.roots import Polynomial, roots_between, sign_at
from craps_core.rules import CASINO, Outcome, Rules, checked_game
from craps_core.solver import win_chance

HEAVIEST = 100
EVEN = Fraction(1, 2)


def break_even(
    faces: Iterable[int], dice: Dice | None = None, rules: Rules = CASINO, die: str = "both"
) -> tuple[float, ...]:
    """Every weight from 0 to 100 for these faces that makes the win chance 1/2, rising."""
    dice, rules = checked_game(dice, rules)
    lever = FaceWeight.checked(dice, faces, die).levelled()
    lead = _players_lead(lever, rules)
    if not any(lead):
        raise InputError("The game is exactly even at every weight, so there is no list to give.")
    weights = list(roots_between(lead, 0, HEAVIEST))
    for end in (0, HEAVIEST):
        # A weight of 0 can leave no die at all, or no 7 to control.
        with suppress(InputError):
            if win_chance(lever.dice_at(end).total_chances, rules) == EVEN:
                weights.append(float(end))
    return tuple(sorted(weights))


class Turns(NamedTuple):
    """The values at which the lead passes between the player and the house.

    `last_lead` is who has it after the last of them: 1 the player, -1 the house, 0 nobody ever.
    """

    at: tuple[float, ...]
    last_lead: int


def turning_points(lever: Lever, rules: Rules, most: int) -> Turns:
    """The turns below `most`. A curve that only touches a half makes none there."""
    lead = _players_lead(lever, rules)
    roots = list(roots_between(lead, lever.least, most))
    sides = [sign_at(lead, (a + b) / 2) for a, b in pairwise([lever.least, *roots, most])]
    turns = (root for root, (a, b) in zip(roots, pairwise(sides), strict=True) if a != b)
    return Turns(tuple(turns), sides[-1])


def _players_lead(lever: Lever, rules: Rules) -> Polynomial:
    """The win chance less a half, times a denominator that is always positive."""
    # The rules only add chances up, which they can do to polynomials too.
    ways = cast(TotalChances, dict(zip(TOTALS, lever.ways, strict=True)))
    lead: Any = 2 * rules.chance_of(Outcome.WON, ways) - lever.ways.sum(axis=0)
    denominator = np.ones(1, dtype=object)
    for total in rules.point_totals:
        point: Any = rules.point(total, ways)
        if point.made.any():
            wins = np.convolve(np.convolve(point.made, point.made), denominator)
            lead = np.convolve(lead, point.ends) + 2 * wins
            denominator = np.convolve(denominator, point.ends)
    return list(lead)
