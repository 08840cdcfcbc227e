"""A bet as data, and the code that settles and prices every bet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import floor

from craps_core.dice import FACES, Dice, face_chances

# The two faces of a throw, the lower first.
Pair = tuple[int, int]
# The net gain for each unit staked. On a throw that is not listed, the bet stays up.
Payouts = Mapping[Pair, Fraction]

PAIRS: tuple[Pair, ...] = tuple(combinations_with_replacement(FACES, 2))


@dataclass(frozen=True)
class PointStage:
    """What a line bet pays once a point is set, and the odds that are put behind it."""

    line: Payouts
    odds: Payouts
    odds_stake: Fraction


@dataclass(frozen=True)
class Bet:
    """A bet. If it has `points`, a first throw that does not settle it moves it to one of them."""

    name: str
    title: str
    explanation: str
    payouts: Payouts
    points: Mapping[int, PointStage] = field(default_factory=dict)

    def settle(self, throws: Iterable[Pair], stake: int) -> int | None:
        """The net gain in cents after these throws; None if the bet is still up."""
        stage = None
        for faces in throws:
            pair = min(faces), max(faces)
            if stage is None:
                if pair in self.payouts:
                    return floor(stake * self.payouts[pair])
                stage = self.points.get(sum(pair))
            elif pair in stage.line:
                odds = floor(stake * stage.odds_stake)
                return floor(stake * stage.line[pair]) + floor(odds * stage.odds[pair])
        return None

    def edge(self, dice: Dice) -> Fraction | None:
        """The mean loss over the mean amount staked; None if the bet can never resolve."""
        chances = pair_chances(dice)
        if not self.points:
            gain = _mean_gain(self.payouts, chances)
            return None if gain is None else -gain
        gain = sum((chances[pair] * pays for pair, pays in self.payouts.items()), Fraction(0))
        staked = Fraction(1)
        for total, stage in self.points.items():
            line, odds = _mean_gain(stage.line, chances), _mean_gain(stage.odds, chances)
            if line is not None and odds is not None:
                gain += dice.total_chances[total] * (line + stage.odds_stake * odds)
                staked += dice.total_chances[total] * stage.odds_stake
        return -gain / staked


@lru_cache(maxsize=16)
def pair_chances(dice: Dice) -> Mapping[Pair, Fraction]:
    """The chance of each pair of faces, whichever die shows which."""
    chances = dict.fromkeys(PAIRS, Fraction(0))
    second = face_chances(dice.second)
    for face, chance in enumerate(face_chances(dice.first), start=1):
        for other, other_chance in enumerate(second, start=1):
            chances[min(face, other), max(face, other)] += chance * other_chance
    return chances


def _mean_gain(payouts: Payouts, chances: Mapping[Pair, Fraction]) -> Fraction | None:
    """The mean gain of a bet that is left up until one of its throws comes."""
    resolves = sum(chances[pair] for pair in payouts)
    if not resolves:
        return None
    return Fraction(sum(chances[pair] * pays for pair, pays in payouts.items()) / resolves)
