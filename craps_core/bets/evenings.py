"""Many evenings at once. The three betting systems meet the same dice in each."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

from craps_core.bets.bet import Ending
from craps_core.bets.plan import Plan
from craps_core.checks import whole_number
from craps_core.dice import Dice
from craps_core.estimates import Estimate, mean, proportion, z_score
from craps_core.simulation.streams import Purpose, Streams, seed_number
from craps_core.simulation.tally import Counts

SYSTEMS = ("flat", "martingale", "paroli")
FLAT, MARTINGALE, PAROLI = range(3)
PAROLI_WINS = 3
MAX_EVENINGS = 10_000
PERCENTILES = (5, 25, 50, 75, 95)
SAMPLE_PATHS = 3
MOST_SNAPSHOTS = 50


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


@dataclass(frozen=True)
class Evenings:
    """How the evenings went under one system."""

    plan: Plan
    final: Counts
    staked: Counts
    # The bankroll after each of `games`: its PERCENTILES, and that of the first few evenings.
    games: tuple[int, ...]
    fan: Counts
    paths: Counts

    @property
    def broke(self) -> Estimate:
        """The share of evenings that ended with less than one stake."""
        return self._share(self.final < self.plan.stake)

    @property
    def reached_goal(self) -> Estimate:
        """The share of evenings that stopped at the goal."""
        return self._share(self.final >= (self.plan.goal or inf))

    @property
    def ahead(self) -> Estimate:
        """The share of evenings that ended above the starting bankroll."""
        return self._share(self.final > self.plan.bankroll)

    @property
    def mean_final(self) -> Estimate:
        """The mean final bankroll."""
        final = self.final.tolist()
        return mean(sum(final), sum(amount**2 for amount in final), len(final), floor=0)

    @property
    def edge(self) -> Estimate:
        """All money lost over all money staked, with a ratio estimator's interval."""
        lost, staked = self.plan.bankroll - self.final, float(self.staked.sum())
        value = float(lost.sum()) / staked
        half = z_score() * sqrt(((lost - value * self.staked) ** 2).sum()) / staked
        return Estimate(value, value - half, value + half)

    def spread(self, bins: int = 20) -> list[tuple[int, int, float]]:
        """The (start, end, share) of a histogram of final bankrolls, in whole pairs of stakes."""
        # A flat bettor's bankroll moves in pairs of stakes, so other widths would leave gaps.
        step = 2 * self.plan.stake
        lowest = int(self.final.min()) // step * step
        width = ((int(self.final.max()) - lowest) // (bins * step) + 1) * step
        shares = (np.bincount((self.final - lowest) // width) / self.final.size).tolist()
        return [(lowest + i * width, lowest + (i + 1) * width, s) for i, s in enumerate(shares)]

    def _share(self, chosen: NDArray[np.bool_]) -> Estimate:
        return proportion(int(chosen.sum()), chosen.size)


def simulate_evenings(
    dice: Dice,
    plan: Plan,
    evenings: int = 2_000,
    seed: int = 1,
    progress: Callable[[float], object] | None = None,
) -> dict[str, Evenings]:
    """Play the plan under each system. `progress` is told the share done, and may raise to stop."""
    evenings = whole_number(evenings, "The number of evenings", 10, MAX_EVENINGS)
    rng = Streams(seed_number(seed)).generator(Purpose.EVENINGS)
    chances = plan.bet.endings(dice)
    edges = np.cumsum([float(chance) for chance in chances.values()])[:-1]
    players = Players(plan, evenings, list(chances))
    games = (*range(0, plan.games, -(-plan.games // MOST_SNAPSHOTS)), plan.games)
    ranks = [evenings * percentile // 100 for percentile in PERCENTILES]
    fan, paths, played = [], [], 0
    for snapshot in games:
        for _ in range(snapshot - played):
            players.play(edges.searchsorted(rng.random(evenings), side="right"))
        played = snapshot
        fan.append(np.sort(players.money)[:, ranks])
        paths.append(players.money[:, :SAMPLE_PATHS].copy())
        if progress:
            progress(played / plan.games)
    fans, all_paths = np.stack(fan, axis=1), np.stack(paths, axis=1)
    return {
        system: Evenings(plan, players.money[i], players.staked[i], games, fans[i], all_paths[i])
        for i, system in enumerate(SYSTEMS)
    }
