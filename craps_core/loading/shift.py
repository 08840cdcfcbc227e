"""Why loading the dice moves the win chance.

A game is won with chance a + (1 - a - b) m, where a and b are the chances of winning and of losing
on the first throw, and m is that of making a point once one is set. Changing a, then b, then m
gives three steps that add up exactly.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from craps_core.dice import TOTALS
from craps_core.rules import Point
from craps_core.solver import ZERO, Solution

# The totals named for a step give at least this share of all that pushes it that way.
MAIN_SHARE = Fraction(2, 3)


@dataclass(frozen=True)
class ShiftStep:
    """One of a, b and m with fair and with loaded dice, and what that does to the win chance.

    `pushes` shares the step among the totals, up to a positive factor. A chance is None where no
    point can be set.
    """

    fair: Fraction | None
    loaded: Fraction | None
    change: Fraction
    pushes: Mapping[int, Fraction]

    @property
    def causes(self) -> dict[int, Fraction]:
        """The totals that push the way that the step goes, and how hard."""
        sign = (self.change > 0) - (self.change < 0)
        return {total: abs(push) for total, push in self.pushes.items() if sign * push > 0}

    @property
    def main_causes(self) -> list[int]:
        """The fewest of those that explain most of it, and any that are tied with them."""
        causes = self.causes
        rest = MAIN_SHARE * sum(causes.values())
        for least in sorted(causes.values(), reverse=True):
            if (rest := rest - least) <= 0:
                return sorted(total for total, push in causes.items() if push >= least)
        return []


class Shift(NamedTuple):
    """The three steps from the fair dice's win chance to the loaded dice's."""

    first_wins: ShiftStep
    first_losses: ShiftStep
    points: ShiftStep

    @classmethod
    def between(cls, fair: Solution, loaded: Solution) -> "Shift":
        """The steps for two solutions of the same rules."""
        before, after = fair.dice.total_chances, loaded.dice.total_chances
        rises = {total: after[total] - before[total] for total in TOTALS}
        made, made_loaded = _share_made(fair.points), _share_made(loaded.points)

        def first_throw(totals: frozenset[int], worth: Fraction) -> ShiftStep:
            old, new = (sum((each[total] for total in totals), ZERO) for each in (before, after))
            pushes = {total: rises[total] * worth for total in totals}
            return ShiftStep(old, new, (new - old) * worth, pushes)

        # A first throw that wins or loses takes the place of a point, which was worth m.
        wins = first_throw(fair.rules.first_wins, 1 - (made or ZERO))
        losses = first_throw(fair.rules.first_loses, -(made or ZERO))
        rest = loaded.win - fair.win - wins.change - losses.change
        pushes = _pushes_on_points(fair, loaded, rises) if rest else {}
        return cls(wins, losses, ShiftStep(made, made_loaded, rest, pushes))


def _share_made(points: Iterable[Point]) -> Fraction | None:
    set_and_made = [(point.made, point.made * point.win) for point in points]
    if not set_and_made:
        return None
    set_at_all, made = map(sum, zip(*set_and_made, strict=True))
    return Fraction(made) / set_at_all


def _pushes_on_points(
    fair: Solution, loaded: Solution, rises: Mapping[int, Fraction]
) -> dict[int, Fraction]:
    """The change in m by total: first the losing totals take their new chances, then the points."""
    rules, chances = loaded.rules, loaded.dice.total_chances
    new = [rules.point(point.total, chances) for point in fair.points]
    halfway = [old._replace(lost=now.lost) for old, now in zip(fair.points, new, strict=True)]
    made, made_halfway = _share_made(fair.points) or ZERO, _share_made(halfway) or ZERO

    def above_average(point: Point) -> Fraction:
        return point.made and point.made * (point.win - made_halfway)

    set_at_all = sum(point.made for point in new)
    pushes = {
        now.total: (above_average(now) - above_average(old)) / set_at_all
        for old, now in zip(halfway, new, strict=True)
    }
    by_losers = made_halfway - made
    losers = [total for total in rules.point_loses if rises[total] * by_losers < 0]
    for total in losers:
        share = rises[total] / sum(rises[each] for each in losers)
        pushes[total] = pushes.get(total, ZERO) + by_losers * share
    return pushes
