"""Many evenings at once. The three betting systems meet the same dice in each."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from craps_core.bets.bet import Ending, share_of
from craps_core.bets.plan import Plan
from craps_core.bets.summary import SAMPLE_PATHS, Evenings, percentiles, snapshot_times
from craps_core.checks import whole_number
from craps_core.dice import Dice
from craps_core.estimates import Estimate
from craps_core.simulation.streams import Purpose, Streams, seed_number
from craps_core.simulation.tally import Counts

SYSTEMS = ("flat", "martingale", "paroli")
FLAT, MARTINGALE, PAROLI = range(3)
PAROLI_WINS = 3
MAX_EVENINGS = 10_000


class Players:
    """Everybody's money, indexed by [system, evening]."""

    def __init__(self, plan: Plan, evenings: int, possible: list[Ending]) -> None:
        self.plan = plan
        self.money = np.full((len(SYSTEMS), evenings), plan.bankroll)
        self.wanted = np.full_like(self.money, plan.stake)
        self.staked = np.zeros_like(self.money)
        self.streak = np.zeros(evenings, dtype=np.int64)
        self._line = np.array([int(ending.line) for ending in possible])
        self._odds_stake = np.array([e.odds_stake.as_integer_ratio() for e in possible]).T
        self._odds_pays = np.array([e.odds_pays.as_integer_ratio() for e in possible]).T

    def play(self, ending: Counts) -> None:
        """Settle one game in every evening, given the index of the way it ended."""
        plan, line = self.plan, self._line[ending]
        playing = self.money >= plan.stake
        if plan.goal is not None:
            playing &= self.money < plan.goal
        stake = np.minimum(np.minimum(self.wanted, plan.table_max), self.money) * playing
        if plan.odds != "none":
            multiple, pays = self._odds_stake[:, ending], self._odds_pays[:, ending]
            odds = np.minimum(stake * multiple[0] // multiple[1], self.money - stake)
            self.money += odds * pays[0] // pays[1]
            self.staked += odds
        self.money += stake * line
        self.staked += stake

        won, lost = line > 0, line < 0
        self.streak = (self.streak + won) % PAROLI_WINS * ~lost
        self._double(MARTINGALE, stake, doubles=lost, resets=won)
        self._double(PAROLI, stake, doubles=won, resets=self.streak == 0)

    def _double(
        self, system: int, stake: Counts, doubles: NDArray[np.bool_], resets: NDArray[np.bool_]
    ) -> None:
        self.wanted[system] = np.where(resets, self.plan.stake, stake[system] << doubles)


@dataclass(frozen=True, eq=False)
class SystemEvenings(Evenings):
    """`Evenings` under one system, with all that was `staked` in each, odds included."""

    staked: Counts

    @property
    def edge(self) -> Estimate:
        """All money lost over all money staked."""
        return self.loss_per(self.staked)


def _swing(plan: Plan, system: int, possible: list[Ending]) -> int:
    """The most that one run of doubled stakes, with their odds, can win or lose."""
    if len(possible) == 1:
        return 0
    longest = min((1, plan.games, PAROLI_WINS)[system], plan.games)
    most = min(plan.table_max, plan.bankroll) if system == MARTINGALE else plan.table_max
    stakes = sum({min(plan.stake << doublings, most) for doublings in range(longest)})
    if system == MARTINGALE:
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
    players = Players(plan, evenings, list(chances))
    games = snapshot_times(plan.games)
    fan, paths, played = [], [], 0
    for snapshot in games:
        for _ in range(snapshot - played):
            players.play(edges.searchsorted(rng.random(evenings), side="right"))
        played = snapshot
        fan.append(percentiles(players.money))
        paths.append(players.money[:, :SAMPLE_PATHS].copy())
        if progress:
            progress(played / plan.games)
    fans, all_paths = np.stack(fan, axis=1), np.stack(paths, axis=1)
    return {
        system: SystemEvenings(
            bankroll=plan.bankroll,
            goal=plan.goal,
            net=players.money[i] - plan.bankroll,
            went_broke=players.money[i] < plan.stake,
            at_goal=players.money[i] >= (plan.goal or inf),
            swing=_swing(plan, i, list(chances)),
            # A flat bettor's bankroll moves in pairs of stakes.
            grain=2 * plan.stake,
            clock="games",
            times=games,
            fan=fans[i],
            paths=all_paths[i],
            staked=players.staked[i],
        )
        for i, system in enumerate(SYSTEMS)
    }
