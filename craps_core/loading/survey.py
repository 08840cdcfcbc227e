"""Curves of one figure of the game along some levers, on one axis."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from statistics import median_low
from typing import NamedTuple

import numpy as np

from craps_core.dice import MAX_WEIGHT
from craps_core.loading.crossings import HEAVIEST, turning_points
from craps_core.loading.curves import Floats, Games, along
from craps_core.loading.levers import DiceControl, FaceWeight, Lever
from craps_core.rules import Rules

MEASURES = ("win", "tail", "mean")
STEPS = 50
FINEST_AXIS = -17  # A power of ten. A step along a shorter axis would be no legal weight.
TURN_DIGITS = 3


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
    """The measure by the lever's value, and once the lever's faces have doubled in weight.

    `turns` are where the lead changes sides, to three digits. Those on the axis are `points` too.
    """

    lever: Lever
    points: dict[float, float]
    turns: tuple[float, ...]
    doubled: float | None


class Survey(NamedTuple):
    """Curves, the measure with the dice as they are, and how far turns were looked for."""

    curves: tuple[Curve, ...]
    present: float
    searched_to: int


def survey(levers: Sequence[Lever], rules: Rules, measure: Measure) -> Survey:
    """The curves of one or more levers of the same kind, on the same dice."""
    end = _end_of_axis(levers[0])
    searched_to = min(max(HEAVIEST, int(end * HEAVIEST / 5)), MAX_WEIGHT)
    steps = {float(end * step / STEPS) for step in range(STEPS + 1)}

    def figure(ways: Sequence[object]) -> float:
        return float(measure.of(Games.of(np.array(ways, dtype=float), rules)))

    def curve(lever: Lever) -> Curve:
        found = turning_points(lever, rules, searched_to) if measure.name == "win" else ()
        turns = tuple(float(f"{turn:.{TURN_DIGITS}g}") for turn in found)
        wanted = sorted(at for at in {*steps, *turns} if lever.least <= at <= float(end))
        values, games = along(lever, rules, wanted)
        points = dict(zip(values.tolist(), measure.of(games).tolist(), strict=True))
        doubled = figure(lever.ways_if_doubled) if isinstance(lever, FaceWeight) else None
        return Curve(lever, points, turns, doubled)

    present = figure(list(levers[0].dice.total_chances.values()))
    return Survey(tuple(map(curve, levers)), present, searched_to)


def _end_of_axis(lever: Lever) -> Fraction:
    """A round number with room beyond the dice as they are, which few changes to them move."""
    if isinstance(lever, DiceControl):
        needed = max(lever.present, Fraction(10))
    else:
        weights = [weight for weight in lever.weights_of_its_dice if weight]
        needed = max(4 * median_low(weights), *weights)
    ends = (digit * Fraction(10) ** power for power in count(FINEST_AXIS) for digit in (1, 2, 5))
    return next(end for end in ends if end >= min(needed, MAX_WEIGHT))
