"""Evenings under three betting systems, which meet the same dice in each.

These count games, not throws, and cut a stake to the money in hand, which a strategy's steps
cannot say. So they draw each game's ending from the bet's own `endings`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, pairwise
from math import inf

import numpy as np
from numpy.typing import NDArray

from craps_core.betting.bet import Ending, share_of
from craps_core.betting.plan import Plan
from craps_core.betting.summary import SAMPLE_PATHS, Evenings, Flags, percentiles, snapshot_times
from craps_core.checks import whole_number
from craps_core.dice import Dice, over_one_denominator
from craps_core.estimates import Estimate
from craps_core.simulation.draws import blocks
from craps_core.simulation.streams import seed_number
from craps_core.simulation.tally import Counts

SYSTEMS = ("flat", "martingale", "paroli")
PAROLI_WINS = 3
MAX_EVENINGS = 10_000


class _Ratios:
    """A ratio for each ending, over one denominator: NumPy divides by a constant far faster."""

    def __init__(self, ratios: list[Fraction]) -> None:
        parts, self.per = over_one_denominator(ratios)
        self.parts = np.array(parts)

    def of(self, cents: Counts, ending: Counts) -> Counts:
        """`share_of` for every evening."""
        shares: Counts = cents * self.parts.take(ending, mode="wrap") // self.per
        return shares


def _ladder(system: str, plan: Plan) -> list[tuple[int, int, int]]:
    """A system's stakes, each with the rung that follows a loss and the one that follows a win."""

    def doubled(times: int) -> int:
        return min(plan.stake << times, plan.table_max)

    if system == "martingale":
        top = (plan.table_max // plan.stake).bit_length()
        return [(doubled(rung), min(rung + 1, top), 0) for rung in range(top + 1)]
    if system == "paroli":
        return [(doubled(rung), 0, (rung + 1) % PAROLI_WINS) for rung in range(PAROLI_WINS)]
    return [(plan.stake, 0, 0)]


class Players:
    """One system's money in every evening. Only those that are still going cost any time."""

    def __init__(self, system: str, plan: Plan, evenings: int, possible: list[Ending]) -> None:
        self.system, self.plan = system, plan
        self.money = np.full(evenings, plan.bankroll)
        self.staked = np.zeros_like(self.money)
        self.cut_odds = False
        self._going = np.arange(evenings)
        self._line = np.array([int(ending.line) for ending in possible])
        self._odds_stake = _Ratios([ending.odds_stake for ending in possible])
        self._odds_pays = _Ratios([ending.odds_pays for ending in possible])
        # Flat tables by [rung, ending]. A rung is the place of its first cell.
        stakes, lost, won = np.array(_ladder(system, plan)).T
        following = np.column_stack([lost, np.arange(len(stakes)), won])[:, self._line + 1]
        self._next = following.ravel() * len(possible)
        self._wanted = stakes.repeat(len(possible))
        self._rung = np.zeros_like(self.money)

    def play(self, endings: NDArray[np.uint8]) -> None:
        """Settle a few games, given the index of the way each ended by [game, evening]."""
        going = self._going
        money, staked, rung = self.money[going], self.staked[going], self._rung
        for ending in endings.take(going, axis=1).astype(np.int64) if going.size else ():
            stake = np.minimum(self._wanted.take(rung, mode="wrap"), money)
            stake *= self._playing(money)
            if self.plan.odds != "none":
                full = self._odds_stake.of(stake, ending)
                odds = np.minimum(full, money - stake)
                self.cut_odds = self.cut_odds or bool((odds < full).any())
                money += self._odds_pays.of(odds, ending)
                staked += odds
            money += stake * self._line.take(ending, mode="wrap")
            staked += stake
            rung = self._next.take(rung + ending, mode="wrap")
        self.money[going], self.staked[going] = money, staked
        staying = np.flatnonzero(self._playing(money))
        self._going, self._rung = going[staying], rung[staying]

    def _playing(self, money: Counts) -> Flags:
        playing = money >= self.plan.stake
        return playing & (money < self.plan.goal) if self.plan.goal else playing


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
    chances = plan.bet.endings(dice)
    source = chain.from_iterable(blocks(chances.values(), evenings, seed_number(seed)))
    everyone = [Players(system, plan, evenings, list(chances)) for system in SYSTEMS]
    games = snapshot_times(plan.games)
    fans, paths = [], []
    for played, snapshot in pairwise((0, *games)):
        endings = np.array([*islice(source, snapshot - played)], np.uint8).reshape(-1, evenings)
        for players in everyone:
            players.play(endings)
        money = np.stack([players.money for players in everyone])
        fans.append(percentiles(money))
        paths.append(money[:, :SAMPLE_PATHS].copy())
        if progress:
            progress(snapshot / plan.games)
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
