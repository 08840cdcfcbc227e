"""Evenings under three betting systems, which meet the same dice in each.

These count games, not throws, and cut a stake to the money in hand, which a strategy's steps
cannot say. So they draw each game's ending from the bet's own `endings`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import inf, lcm

import numpy as np

from craps_core.bets.bet import Ending, share_of
from craps_core.bets.plan import Plan
from craps_core.bets.summary import SAMPLE_PATHS, Evenings, Flags, percentiles, snapshot_times
from craps_core.checks import whole_number
from craps_core.dice import Dice
from craps_core.estimates import Estimate
from craps_core.simulation.streams import Purpose, Streams, seed_number
from craps_core.simulation.tally import Counts

SYSTEMS = ("flat", "martingale", "paroli")
PAROLI_WINS = 3
MAX_EVENINGS = 10_000


class _Ratios:
    """A ratio for each ending, over one denominator: NumPy divides by a constant far faster."""

    def __init__(self, ratios: list[Fraction]) -> None:
        self.per = lcm(*(ratio.denominator for ratio in ratios))
        self.parts = np.array([int(ratio * self.per) for ratio in ratios])

    def of(self, cents: Counts, ending: Counts) -> Counts:
        """`share_of` for every evening."""
        shares: Counts = cents * self.parts.take(ending) // self.per
        return shares


class Players:
    """One system's money in every evening."""

    def __init__(self, system: str, plan: Plan, evenings: int, possible: list[Ending]) -> None:
        self.system, self.plan = system, plan
        self.money = np.full(evenings, plan.bankroll)
        self.staked = np.zeros_like(self.money)
        self.cut_odds = False
        self._wanted = np.full_like(self.money, plan.stake)
        self._streak = np.zeros(evenings, dtype=np.int8)
        self._line = np.array([int(ending.line) for ending in possible])
        self._odds_stake = _Ratios([ending.odds_stake for ending in possible])
        self._odds_pays = _Ratios([ending.odds_pays for ending in possible])

    def play(self, ending: Counts) -> None:
        """Settle one game in every evening, given the index of the way it ended."""
        plan, line = self.plan, self._line.take(ending)
        playing = self.money >= plan.stake
        if plan.goal is not None:
            playing &= self.money < plan.goal
        stake = np.minimum(self._wanted, self.money) * playing
        if plan.odds != "none":
            full = self._odds_stake.of(stake, ending)
            odds = np.minimum(full, self.money - stake)
            self.cut_odds = self.cut_odds or bool((odds < full).any())
            self.money += self._odds_pays.of(odds, ending)
            self.staked += odds
        self.money += stake * line
        self.staked += stake
        if self.system == "martingale":
            self._next_stake(stake, doubles=line < 0, goes_on=line <= 0)
        elif self.system == "paroli":
            self._streak = (self._streak + (line > 0)) * (line >= 0)
            self._streak *= self._streak < PAROLI_WINS
            self._next_stake(stake, doubles=line > 0, goes_on=self._streak > 0)

    def _next_stake(self, stake: Counts, doubles: Flags, goes_on: Flags) -> None:
        raised = np.minimum(stake + stake * doubles, self.plan.table_max)
        self._wanted = np.maximum(raised * goes_on, self.plan.stake)


@dataclass(frozen=True, eq=False)
class SystemEvenings(Evenings):
    """`Evenings` under one system, with all that was `staked` in each, odds included."""

    staked: Counts
    # Whether a player was ever too short of money for full odds.
    cut_odds: bool

    @property
    def edge(self) -> Estimate:
        """All money lost over all money staked."""
        return self.loss_per(self.staked)


def _swing(system: str, plan: Plan, possible: list[Ending]) -> int:
    """The most that one run of doubled stakes, with their odds, can win or lose."""
    if len(possible) == 1:
        return 0
    run = {"flat": 1, "martingale": plan.games, "paroli": min(PAROLI_WINS, plan.games)}[system]
    stakes = sum({min(plan.stake << doublings, plan.table_max) for doublings in range(run)})
    if system == "martingale":
        stakes = min(stakes, plan.bankroll)
    odds = (
        share_of(min(share_of(stakes, ending.odds_stake), plan.bankroll), abs(ending.odds_pays))
        for ending in possible
    )
    return stakes + max(odds)


def simulate_evenings(
    dice: Dice,
    plan: Plan,
    evenings: int = 2_000,
    seed: int = 1,
    progress: Callable[[float], object] | None = None,
) -> dict[str, SystemEvenings]:
    """Play the plan under each system. `progress` is told the share done, and may raise to stop."""
    evenings = whole_number(evenings, "The number of evenings", 10, MAX_EVENINGS)
    rng = Streams(seed_number(seed)).generator(Purpose.EVENINGS)
    chances = plan.bet.endings(dice)
    edges = np.cumsum([float(chance) for chance in chances.values()])[:-1]
    everyone = [Players(system, plan, evenings, list(chances)) for system in SYSTEMS]
    games, played = snapshot_times(plan.games), 0
    fans, paths = [], []
    for snapshot in games:
        for _ in range(snapshot - played):
            ending = edges.searchsorted(rng.random(evenings), side="right")
            for players in everyone:
                players.play(ending)
        played = snapshot
        money = np.stack([players.money for players in everyone])
        fans.append(percentiles(money))
        paths.append(money[:, :SAMPLE_PATHS].copy())
        if progress:
            progress(played / plan.games)
    return {
        players.system: SystemEvenings(
            bankroll=plan.bankroll,
            goal=plan.goal,
            net=players.money - plan.bankroll,
            went_broke=players.money < plan.stake,
            at_goal=players.money >= (plan.goal or inf),
            swing=_swing(players.system, plan, list(chances)),
            grain=2 * plan.stake,  # A flat bettor's bankroll moves in pairs of stakes.
            clock="games",
            times=games,
            fan=np.array(fans)[:, index],
            paths=np.array(paths)[:, index],
            staked=players.staked,
            cut_odds=players.cut_odds,
        )
        for index, players in enumerate(everyone)
    }
