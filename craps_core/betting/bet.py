"""A bet, and its price. Prices, replays and simulations all derive from `Bet.after`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import fsum, sqrt
from typing import ClassVar, NamedTuple

from craps_core.betting.course import Course, course_of
from craps_core.dice import FACES, Dice, over_one_denominator

# The two faces of a throw, the lower first.
Pair = tuple[int, int]

UNORDERED_PAIRS: tuple[Pair, ...] = tuple(combinations_with_replacement(FACES, 2))
ZERO = Fraction(0)


class Family(Enum):
    """The groups in which bets are listed."""

    LINE = "Line bets and odds"
    NUMBER = "Bets on a number"
    ONE_THROW = "One-throw bets"
    HOP = "Hop bets"
    RUN = "Bets on a long run"


class Timing(Enum):
    """When a new bet can go up."""

    ANY_THROW = auto()
    COME_OUT = auto()
    POINT_ON = auto()
    NEW_SHOOTER = auto()
    AFTER_SEVEN = auto()


class BetStage(NamedTuple):
    """How far a bet has come: its own point (0 for none), and the numbers it has collected."""

    point: int = 0
    collected: frozenset[int] = frozenset()


class Ending(NamedTuple):
    """How a bet is settled: its gain for each unit, the odds behind each unit, and their gain."""

    line: Fraction
    odds_stake: Fraction = ZERO
    odds_pays: Fraction = ZERO


class Price(NamedTuple):
    """The mean loss over the mean amount `staked`. That and the deviation are for a unit's bet."""

    edge: Fraction
    deviation: float
    staked: Fraction


FRESH = BetStage()


def share_of(cents: int, ratio: Fraction) -> int:
    """An amount times a ratio, rounded down to the cent as the table does."""
    return cents * ratio.numerator // ratio.denominator


@dataclass(frozen=True, eq=False)
class Bet:
    """A bet. `kind` is its name without the number or the odds: place, hop, pass."""

    name: str
    title: str
    explanation: str
    family: Family
    kind: str

    # Whether it stays until it is settled, and so can be caught half way.
    rides: ClassVar[bool] = True

    @property
    def timing(self) -> Timing:
        """When a new one can go up."""
        return Timing.ANY_THROW

    @property
    def needs_faces(self) -> bool:
        """Whether two throws with the same total can treat it differently."""
        return False

    def odds_behind(self, stage: BetStage) -> Fraction:
        """The odds that stand behind each unit at this stage."""
        return ZERO

    def after(self, stage: BetStage, pair: Pair) -> BetStage | Ending:
        """The bet's next stage, or its ending if this throw settles it."""
        raise NotImplementedError

    def endings(self, dice: Dice) -> Mapping[Ending, Fraction]:
        """The chance of each way in which the bet can end; empty if these dice never settle it."""
        listed = _listed(self)
        ways = _ways(listed.course, dice)
        total = sum(ways.values())
        return {listed.endings[n]: Fraction(count, total) for n, count in ways.items()}

    def edge(self, dice: Dice) -> Fraction | None:
        """The exact edge; None if the bet can never resolve."""
        listed = _listed(self)
        price = listed.price(_ways(listed.course, dice))
        return price.edge if price else None

    def price(self, dice: Dice) -> Price | None:
        """Edge and deviation, at once: fractions of thousands of digits give way to floats."""
        listed = _listed(self)
        if self.family is Family.RUN:
            return listed.price(listed.course.rounded_ways(pair_ways(dice)))
        return listed.price(_ways(listed.course, dice))


@lru_cache(maxsize=16)
def pair_ways(dice: Dice) -> tuple[int, ...]:
    """Whole numbers in proportion to the chances of the UNORDERED_PAIRS. Those add far faster."""
    ordered, _ = over_one_denominator([*dice.pair_chances.values()])
    ways = dict.fromkeys(UNORDERED_PAIRS, 0)
    for faces, count in zip(dice.pair_chances, ordered, strict=True):
        ways[min(faces), max(faces)] += count
    return tuple(ways.values())


def pair_chances(dice: Dice) -> Mapping[Pair, Fraction]:
    """The chance of each pair of faces, whichever die shows which."""
    ways = pair_ways(dice)
    total = sum(ways)
    return {pair: Fraction(n, total) for pair, n in zip(UNORDERED_PAIRS, ways, strict=True)}


@lru_cache(maxsize=128)
def _ways(course: Course, dice: Dice) -> Mapping[int, int]:
    return course.ways(pair_ways(dice))


class _Listed(NamedTuple):
    """A bet's course and endings, with each one's gain and total stake for `per` on the line."""

    course: Course
    endings: list[Ending]
    gains: list[int]
    stakes: list[int]
    per: int

    def price(self, ways: Mapping[int, int]) -> Price | None:
        if not ways:
            return None
        total = sum(ways.values())
        gained = sum(count * self.gains[n] for n, count in ways.items())
        staked = sum(count * self.stakes[n] for n, count in ways.items())
        variance = fsum(
            count / total * ((self.gains[n] * total - gained) / (total * self.per)) ** 2
            for n, count in ways.items()
        )
        return Price(Fraction(-gained, staked), sqrt(variance), Fraction(staked, total * self.per))


@lru_cache(maxsize=512)
def _listed(bet: Bet) -> _Listed:
    """Every stage and ending that `after` can reach."""
    stages = [FRESH]
    places: dict[BetStage | Ending, int] = {FRESH: 0}
    found: list[Ending] = []
    moves = []
    for stage in stages:
        reached = [bet.after(stage, pair) for pair in UNORDERED_PAIRS]
        for place in reached:
            if place in places:
                continue
            if isinstance(place, Ending):
                places[place] = ~len(found)
                found.append(place)
            else:
                places[place] = len(stages)
                stages.append(place)
        moves.append(tuple((n, places[place]) for n, place in enumerate(reached) if place != stage))
    gains = [end.line + end.odds_stake * end.odds_pays for end in found]
    amounts, per = over_one_denominator([*gains, *(1 + end.odds_stake for end in found)])
    course = course_of(tuple(moves))
    return _Listed(course, found, amounts[: len(found)], amounts[len(found) :], per)
