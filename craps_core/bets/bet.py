"""A bet, and its price. Prices, replays and simulations all derive from `Bet.after`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import fsum, sqrt
from types import MappingProxyType
from typing import ClassVar, NamedTuple, TypeVar

from craps_core.dice import FACES, Dice

# The two faces of a throw, the lower first.
Pair = tuple[int, int]
Chance = TypeVar("Chance", Fraction, float)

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


class Stage(NamedTuple):
    """How far a bet has come: its own point (0 for none), and the numbers it has collected."""

    point: int = 0
    collected: frozenset[int] = frozenset()


class Ending(NamedTuple):
    """How a bet is settled: its gain for each unit, the odds behind each unit, and their gain."""

    line: Fraction
    odds_stake: Fraction = ZERO
    odds_pays: Fraction = ZERO


class Price(NamedTuple):
    """The mean loss over the mean amount staked, and the deviation for each unit on the line."""

    edge: Fraction
    deviation: float


FRESH = Stage()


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

    def odds_behind(self, stage: Stage) -> Fraction:
        """The odds that stand behind each unit at this stage."""
        return ZERO

    def after(self, stage: Stage, pair: Pair) -> Stage | Ending:
        """The bet's next stage, or its ending if this throw settles it."""
        raise NotImplementedError

    def endings(self, dice: Dice) -> Mapping[Ending, Fraction]:
        """The chance of each way in which the bet can end; empty if these dice never settle it."""
        return _exact_endings(self, dice)

    def edge(self, dice: Dice) -> Fraction | None:
        """The exact edge; None if the bet can never resolve."""
        price = _price(self.endings(dice))
        return price.edge if price else None

    def price(self, dice: Dice) -> Price | None:
        """Edge and deviation, at once: fractions of thousands of digits give way to floats."""
        if self.family is not Family.RUN:
            return _price(self.endings(dice))
        rounded = {pair: float(chance) for pair, chance in pair_chances(dice).items()}
        return _price({end: Fraction(c) for end, c in _ending_chances(self, rounded).items()})


@lru_cache(maxsize=16)
def pair_chances(dice: Dice) -> Mapping[Pair, Fraction]:
    """The chance of each pair of faces, whichever die shows which."""
    chances = dict.fromkeys(UNORDERED_PAIRS, ZERO)
    for faces, chance in dice.pair_chances.items():
        chances[min(faces), max(faces)] += chance
    return chances


@lru_cache(maxsize=16)
def _exact_endings(bet: Bet, dice: Dice) -> Mapping[Ending, Fraction]:
    return MappingProxyType(_ending_chances(bet, pair_chances(dice)))


@lru_cache(maxsize=512)
def _moves(bet: Bet) -> tuple[list[list[tuple[Pair, int]]], list[Ending]]:
    """For each stage, the throws that leave it and where to. Ending n has the number ~n."""
    stages = [FRESH]
    places: dict[Stage | Ending, int] = {FRESH: 0}
    found: list[Ending] = []
    moves = []
    for stage in stages:
        reached = [(pair, bet.after(stage, pair)) for pair in UNORDERED_PAIRS]
        for _, place in reached:
            if place in places:
                continue
            if isinstance(place, Ending):
                places[place] = ~len(found)
                found.append(place)
            else:
                places[place] = len(stages)
                stages.append(place)
        moves.append([(pair, places[place]) for pair, place in reached if place != stage])
    return moves, found


def _ending_chances(bet: Bet, chances: Mapping[Pair, Chance]) -> dict[Ending, Chance]:
    """Takes out the stages from the last to the first, sending each one's chance onwards."""
    moves, found = _moves(bet)
    onwards: dict[int, dict[int, Chance]] = {}
    for stage in reversed(range(len(moves))):
        row: dict[int, Chance] = {}
        for pair, place in moves[stage]:
            if chances[pair]:
                row[place] = row[place] + chances[pair] if place in row else chances[pair]
        while (later := max(row, default=stage)) > stage:
            through = row.pop(later)
            for place, chance in onwards[later].items():
                row[place] = row[place] + through * chance if place in row else through * chance
        row.pop(stage, None)
        leaves = sum(row.values())
        onwards[stage] = {place: chance / leaves for place, chance in row.items() if chance}
    return {found[~place]: chance for place, chance in onwards[0].items()}


def _price(chances: Mapping[Ending, Fraction]) -> Price | None:
    if not chances:
        return None
    gains = [
        (c, ending.line + ending.odds_stake * ending.odds_pays) for ending, c in chances.items()
    ]
    mean = sum(chance * gain for chance, gain in gains)
    staked = sum(chance * (1 + ending.odds_stake) for ending, chance in chances.items())
    variance = fsum(float(chance) * float(gain - mean) ** 2 for chance, gain in gains)
    return Price(Fraction(-mean / staked), sqrt(variance))
