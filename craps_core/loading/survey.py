"""Curves of one figure of the game along some levers, on one axis."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from math import isclose
from statistics import median_low
from typing import NamedTuple

import numpy as np

from craps_core.dice import MAX_WEIGHT
from craps_core.loading.crossings import HEAVIEST, Turns, turning_points
from craps_core.loading.curves import Floats, Games, along
from craps_core.loading.levers import DiceControl, Lever
from craps_core.rules import Rules

MEASURES = ("win", "tail", "mean")
STEPS = 50
# A step along a shorter axis would be no legal weight.
AXIS_ENDS = [digit * Fraction(10) ** power for power in range(-17, 10) for digit in (1, 2, 5)]
SEARCHED_AXES = 20
TURN_DIGITS = 3
ROUNDING_NOISE = 1e-12


class Measure(NamedTuple):
    """The win chance, the chance of `tail` throws or more, or the mean length."""

    name: str = "win"
    tail: int = 10

    def of(self, games: Games) -> Floats:
        """Its value in each game."""
        if self.name == "mean":
            return games.mean_throws
        return np.minimum(games.win if self.name == "win" else games.at_least(self.tail), 1)


class Curve(NamedTuple):
    """The measure by the lever's value, and once the lever is `pulled`.

    Only the win chance has `turns`. They are rounded, and those on the axis are `points` too.
    """

    lever: Lever
    points: dict[float, float]
    pulled: float
    turns: Turns | None


class Survey(NamedTuple):
    """Curves on an axis that goes up to `end`. Turns were looked for up to `searched_to`."""

    measure: Measure
    curves: tuple[Curve, ...]
    end: float
    searched_to: int

    @property
    def highest(self) -> list[Curve]:
        """The curves whose levers take the measure highest when they are pulled."""
        most = max(curve.pulled for curve in self.curves)
        return [curve for curve in self.curves if alike(curve.pulled, most)]

    @property
    def distinct(self) -> list[list[Curve]]:
        """The curves, with those that lie on each other together."""
        groups: list[list[Curve]] = []
        for curve in self.curves:
            if twins := next((group for group in groups if _coincide(group[0], curve)), None):
                twins.append(curve)
            else:
                groups.append([curve])
        return groups


def _coincide(first: Curve, second: Curve) -> bool:
    both = first.points.keys() & second.points.keys()
    return all(alike(first.points[at], second.points[at]) for at in both)


def alike(first: float, second: float) -> bool:
    """Whether two values of a measure differ by no more than rounding."""
    return isclose(first, second, rel_tol=ROUNDING_NOISE)


def survey(levers: Sequence[Lever], rules: Rules, measure: Measure) -> Survey:
    """The curves of one or more levers of the same kind, on the same dice."""
    end = _end_of_axis(levers[0])
    searched_to = min(max(HEAVIEST, int(end * SEARCHED_AXES)), MAX_WEIGHT)
    steps = [end.numerator * step / (end.denominator * STEPS) for step in range(STEPS + 1)]

    def curve(lever: Lever) -> Curve:
        turns = None
        if measure.name == "win":
            turns = turning_points(lever, rules, searched_to)
            turns = turns._replace(at=_rounded(turns.at))
        wanted = {*steps, *(turns.at if turns else ()), float(lever.present)}
        on_axis = sorted(at for at in wanted if lever.least <= at <= steps[-1])
        values, games = along(lever, rules, on_axis)
        points = dict(zip(values.tolist(), measure.of(games).tolist(), strict=True))
        (pulled,) = measure.of(along(lever, rules, [float(lever.pulled)])[1])
        return Curve(lever, points, float(pulled), turns)

    return Survey(measure, tuple(map(curve, levers)), steps[-1], searched_to)


def _rounded(values: tuple[float, ...]) -> tuple[float, ...]:
    """To three digits, or to as many as tell them apart."""
    tries = (tuple(float(f"{each:.{n}g}") for each in values) for n in count(TURN_DIGITS))
    return next(rounded for rounded in tries if len(set(rounded)) == len(set(values)))


def _end_of_axis(lever: Lever) -> Fraction:
    """A round number with room beyond the dice as they are, which few changes to them move."""
    if isinstance(lever, DiceControl):
        needed = max(lever.present, Fraction(10))
    else:
        weights = [weight for weight in lever.weights_of_its_dice if weight]
        needed = max(3 * median_low(weights), *weights)
    return AXIS_ENDS[bisect_left(AXIS_ENDS, min(needed, MAX_WEIGHT))]
