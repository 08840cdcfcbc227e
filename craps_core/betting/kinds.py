"""The four kinds of bet, and what one throw does to each."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from craps_core.betting.bet import UNORDERED_PAIRS, ZERO, Bet, BetStage, Ending, Pair, Timing
from craps_core.dice import SEVEN
from craps_core.rules import Outcome, Rules

LOST = Ending(Fraction(-1))


@dataclass(frozen=True, eq=False)
class SimpleBet(Bet):
    """Gains `payouts` for each unit staked, and stays up on a throw that is not listed."""

    payouts: Mapping[Pair, Fraction]
    number: int = 0

    rides: ClassVar[bool] = False

    @property
    def needs_faces(self) -> bool:
        by_total = {sum(pair): self.payouts.get(pair) for pair in UNORDERED_PAIRS}
        return any(self.payouts.get(pair) != by_total[sum(pair)] for pair in UNORDERED_PAIRS)

    def after(self, stage: BetStage, pair: Pair) -> BetStage | Ending:
        return Ending(self.payouts[pair]) if pair in self.payouts else stage


@dataclass(frozen=True, eq=False)
class LineBet(Bet):
    """A game of its own, backed or opposed. `odds` has each point's stake and what a win pays."""

    rules: Rules
    wins_on: Outcome
    barred: frozenset[int]
    odds: Mapping[int, tuple[Fraction, Fraction]]
    goes_up: Timing

    @property
    def timing(self) -> Timing:
        return self.goes_up

    def odds_behind(self, stage: BetStage) -> Fraction:
        return self.odds[stage.point][0] if stage.point in self.odds else ZERO

    def after(self, stage: BetStage, pair: Pair) -> BetStage | Ending:
        total, point = sum(pair), stage.point or None
        if following := self.rules.point_after(total, point):
            return BetStage(following)
        if not point and total in self.barred:
            return Ending(ZERO)
        odds, pays = self.odds.get(stage.point, (ZERO, ZERO))
        if self.rules.outcome(total, point) is self.wins_on:
            return Ending(Fraction(1), odds, pays)
        return Ending(LOST.line, odds, LOST.line if odds else ZERO)


@dataclass(frozen=True, eq=False)
class FireBet(Bet):
    """Collects the different points that one shooter makes, and `pays` by their number."""

    rules: Rules
    pays: Mapping[int, int]

    @property
    def timing(self) -> Timing:
        return Timing.NEW_SHOOTER

    def after(self, stage: BetStage, pair: Pair) -> BetStage | Ending:
        total, point, made = sum(pair), stage.point or None, stage.collected
        outcome = self.rules.outcome(total, point) if point else Outcome.CONTINUES
        if outcome is Outcome.WON:
            made |= {total}
        if outcome is Outcome.LOST or len(made) == max(self.pays):
            return Ending(Fraction(self.pays.get(len(made), -1)))
        return BetStage(self.rules.point_after(total, point) or 0, made)


@dataclass(frozen=True, eq=False)
class AllBet(Bet):
    """Wins once all its `totals` have been thrown, and loses on any 7."""

    totals: frozenset[int]
    pays: int

    @property
    def timing(self) -> Timing:
        return Timing.AFTER_SEVEN

    def after(self, stage: BetStage, pair: Pair) -> BetStage | Ending:
        total = sum(pair)
        if total == SEVEN:
            return LOST
        if total not in self.totals or total in stage.collected:
            return stage
        collected = stage.collected | {total}
        return Ending(Fraction(self.pays)) if collected == self.totals else BetStage(0, collected)
