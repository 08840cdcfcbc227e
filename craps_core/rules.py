"""The rules of the game as data. Everything else in the core derives from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from craps_core.checks import exact_number, one_of, refusal, whole_number
from craps_core.dice import TOTALS, Dice, TotalChances
from craps_core.errors import InputError
from craps_core.wording import either

_NAMED: dict[str, tuple[set[int], set[int], set[int]]] = {
    "casino": ({7, 11}, {2, 3, 12}, {7}),
    "seven-eleven": ({7, 11}, set(), {7, 11}),
    "crapless": ({7}, set(), {7}),
}
RULE_NAMES = tuple(_NAMED)


class Outcome(Enum):
    """What one throw does to a game."""

    WON = "won"
    LOST = "lost"
    CONTINUES = "continues"


class Point(NamedTuple):
    """A total that can become the point, and the chances that one throw makes or loses it."""

    total: int
    made: Fraction
    lost: Fraction

    @property
    def ends(self) -> Fraction:
        """The chance that the next throw ends the game."""
        return self.made + self.lost

    @property
    def win(self) -> Fraction:
        """The chance of winning the game from here."""
        return self.made / self.ends


def checked_point(total: object, points: Iterable[Point]) -> Point:
    """The point with this total."""
    by_total = {point.total: point for point in points}
    number = exact_number(total)
    if number is None or number not in by_total:
        allowed = f"must be {either(by_total)}" if by_total else "must be None, as none can be set"
        raise refusal(f"With these dice and rules the point {allowed}", total)
    return by_total[int(number)]


def totals_set(values: Iterable[object]) -> frozenset[int]:
    """A checked set of two-dice totals."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise refusal("Each rule must be a set of totals", values)
    return frozenset(whole_number(value, "A total", TOTALS[0], TOTALS[-1]) for value in values)


@dataclass(frozen=True, init=False)
class Rules:
    """Three sets of totals. Any other first total is the point, and making it beats losing."""

    first_wins: frozenset[int]
    first_loses: frozenset[int]
    point_loses: frozenset[int]

    def __init__(
        self, first_wins: Iterable[int], first_loses: Iterable[int], point_loses: Iterable[int]
    ) -> None:
        object.__setattr__(self, "first_wins", totals_set(first_wins))
        object.__setattr__(self, "first_loses", totals_set(first_loses))
        object.__setattr__(self, "point_loses", totals_set(point_loses))
        if both := self.first_wins & self.first_loses:
            raise InputError(
                f"A first throw of {', '.join(map(str, sorted(both)))} cannot both win and lose. "
                "Take it out of one of the two lists."
            )

    @classmethod
    def named(cls, name: str) -> "Rules":
        """The rules called casino, seven-eleven or crapless."""
        return cls(*_NAMED[one_of(name, "The name of the rules", RULE_NAMES)])

    def outcome(self, total: int, point: int | None = None) -> Outcome:
        """What a throw of `total` does, on the first throw or once `point` is set."""
        if point is None:
            wins, loses = total in self.first_wins, total in self.first_loses
        else:
            wins, loses = total == point, total in self.point_loses
        return Outcome.WON if wins else Outcome.LOST if loses else Outcome.CONTINUES

    def point_after(self, total: int, point: int | None = None) -> int | None:
        """The point once `total` has been thrown; None if that throw ended the game."""
        return (point or total) if self.outcome(total, point) is Outcome.CONTINUES else None

    def chance_of(
        self, outcome: Outcome, chances: TotalChances, point: int | None = None
    ) -> Fraction:
        """The chance that one throw has this outcome."""
        matching = (chances[total] for total in TOTALS if self.outcome(total, point) is outcome)
        return sum(matching, 0 * chances[TOTALS[0]])  # A zero of the same kind as the chances.

    @property
    def point_totals(self) -> list[int]:
        """The first totals that become the point."""
        return [total for total in TOTALS if self.outcome(total) is Outcome.CONTINUES]

    def point(self, total: int, chances: TotalChances) -> Point:
        """One point, for dice with these chances."""
        return Point(total, chances[total], self.chance_of(Outcome.LOST, chances, total))

    def points(self, chances: TotalChances) -> tuple[Point, ...]:
        """The points that dice with these chances can set."""
        return tuple(self.point(total, chances) for total in self.point_totals if chances[total])


CASINO = Rules.named("casino")


def checked_game(dice: Dice | None, rules: Rules) -> tuple[Dice, Rules]:
    """The dice (fair if None) and rules that a caller passed, checked for their types."""
    if not isinstance(dice, Dice | None):
        raise refusal("The dice must be given as Dice([...])", dice)
    if not isinstance(rules, Rules):
        raise refusal("The rules must be given as Rules(...) or Rules.named(...)", rules)
    return dice or Dice(), rules
