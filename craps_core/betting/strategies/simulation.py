"""Plays evenings of a strategy, and keeps what happened in each."""

from collections.abc import Callable
from itertools import pairwise
from math import gcd

import numpy as np
from numpy.typing import NDArray

from craps_core.betting.strategies.evenings import (
    SAMPLE_PATHS,
    Flags,
    StrategyEvenings,
    percentiles,
    snapshot_times,
)
from craps_core.betting.strategies.length import Length, evening_length
from craps_core.betting.strategies.machine import (
    BETTING,
    checked_table,
    joint_machines,
    line_machines,
    possible_throws,
    reachable,
    ticks,
)
from craps_core.betting.strategies.players import COLUMNS, PlayedThrows, Players
from craps_core.betting.strategies.stops import NEVER, Stops
from craps_core.betting.strategies.strategy import Strategy
from craps_core.checks import Number, whole_number
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.rules import CASINO, Rules
from craps_core.simulation.draws import blocks
from craps_core.simulation.streams import seed_number
from craps_core.simulation.tally import Counts

MAX_EVENINGS = 50_000
# Evenings × their mean throws × machines.
MAX_WORK = 50_000_000


class _Record:
    """How every evening ended, and its net at each of `times`."""

    def __init__(self, length: Length, ticking: Flags | None, playing: Flags) -> None:
        """The clock is `ticking` in these cells of the first machine, or else at every throw."""
        self.times = snapshot_times(length.count)
        self.net, self.throws = np.zeros((2, playing.size), dtype=np.int64)
        self.left, self.at_goal = ~playing, np.zeros_like(playing)
        self.going = np.flatnonzero(playing)
        self._length, self._ticks, self._thrown = length.count, ticking, 0
        self._clock = np.zeros(self.going.size, dtype=np.int16)
        self._snapshots = np.full((len(self.times), playing.size), NEVER)
        self._snapshots[0] = 0

    @property
    def done(self) -> float:
        """The share of the work that is behind us."""
        left = self.going.size * self._length - int(self._clock.sum())
        return 1 - left / (self._length * self.net.size)

    def add(self, block: PlayedThrows) -> Counts:
        """Note these throws, and give the places among them of the evenings that go on."""
        ticked = (
            np.ones_like(block.leaves) if self._ticks is None else self._ticks.take(block.cells)
        )
        clocks = np.empty(ticked.shape, dtype=np.int16)
        for row, clock in zip(ticked, clocks, strict=True):
            self._clock = np.add(self._clock, row, out=clock)
        over = (clocks >= self._length) | block.leaves
        if block.leaves.any():
            for earlier, later in pairwise(over):
                later |= earlier
        ticked[1:] &= ~over[:-1]
        self._snap(block, ticked, clocks)
        self._end(block, over)
        staying = np.flatnonzero(~over[-1])
        self.going, self._clock = self.going[staying], self._clock[staying]
        self._thrown += len(over)
        return staying

    def over_time(self) -> Counts:
        """The nets by [time, evening]. An evening that has ended stays where it was."""
        self._snapshots[-1] = self.net
        return np.where(self._snapshots == NEVER, self.net, self._snapshots)

    def _snap(self, block: PlayedThrows, ticked: Flags, clocks: NDArray[np.int16]) -> None:
        rows = clocks // self.times[1]  # NumPy divides far faster than it takes a remainder.
        marks = np.flatnonzero(ticked & (rows * self.times[1] == clocks))
        evenings = self.going.take(marks - marks // self.going.size * self.going.size)
        places = rows.take(marks).astype(np.int64) * self.net.size + evenings
        self._snapshots.put(places, block.nets.take(marks))

    def _end(self, block: PlayedThrows, over: Flags) -> None:
        ended = np.flatnonzero(over[-1])
        rows = len(over) - over.view(np.uint8).sum(axis=0, dtype=np.uint8)[ended].astype(np.int64)
        last, evenings = rows * self.going.size + ended, self.going[ended]
        self.throws[evenings] = self._thrown + rows + 1
        self.net[evenings] = block.nets.take(last)
        self.left[evenings] = block.leaves.take(last)
        self.at_goal[evenings] = block.at_goal.take(last)


def most_evenings(strategy: Strategy, length: Length, rules: Rules = CASINO) -> int:
    """The most evenings of this length that can be simulated."""
    each = length.mean_throws * len(joint_machines(strategy, rules))
    return min(int(MAX_WORK / each), MAX_EVENINGS)


def simulate_strategy(
    strategy: Strategy,
    dice: Dice | None = None,
    rules: Rules = CASINO,
    *,
    evenings: int = 2_000,
    shooters: int | None = None,
    games: int | None = None,
    throws: int | None = None,
    bankroll: Number | None = None,
    goal: Number | None = None,
    seed: int = 1,
    progress: Callable[[float], object] | None = None,
) -> StrategyEvenings:
    """Play evenings of so many `shooters` (10), `games` or `throws`. Amounts are in dollars.

    With one seed and number of evenings, every strategy meets the same dice. `progress` is told
    the share done, and may raise to stop.
    """
    dice, rules = checked_table(strategy, dice, rules)
    evenings = whole_number(evenings, "The number of evenings", 1, MAX_EVENINGS)
    length, stops = evening_length(dice, rules, shooters, games, throws), Stops.of(bankroll, goal)
    seed = seed_number(seed)
    if evenings > (most := most_evenings(strategy, length, rules)):
        raise InputError(
            f"{evenings:,} evenings of {length.count:,} {length.clock} would take too long with "
            f"this strategy. Choose {most:,} evenings or fewer, or shorter ones."
        )
    machines = joint_machines(strategy, rules)
    by_throws = length.clock == "throws"
    ticking = None if by_throws else np.tile(ticks(machines[0], rules, length.clock), 2).ravel()
    players = Players(machines, stops, evenings)
    source = blocks(dice.pair_chances.values(), evenings, seed)
    record = _Record(length, ticking, ~players.stopped)
    while record.going.size:
        thrown = next(source)
        if record.going.size < evenings:
            thrown = thrown.take(record.going, axis=1)
        staying = record.add(players.play(COLUMNS.take(thrown, mode="wrap")))
        if staying.size < thrown.shape[1]:
            players.keep(staying)
        if progress:
            progress(record.done)
    money = record.over_time() + (stops.bankroll or 0)
    return StrategyEvenings(
        bankroll=stops.bankroll,
        goal=stops.goal,
        net=record.net,
        ran_short=record.left & ~record.at_goal,
        at_goal=record.at_goal,
        swing=swing(strategy, dice, rules, stops),
        grain=2 * gcd(*(stake for line in strategy.lines for s in line.stakes for _, stake in s)),
        clock=length.clock,
        times=record.times,
        fan=percentiles(money),
        paths=money[:, :SAMPLE_PATHS].copy(),
        throws=record.throws,
        dice=dice,
        seed=seed,
    )


def swing(strategy: Strategy, dice: Dice, rules: Rules, stops: Stops) -> int:
    """The largest win or loss of every step, added up: a run can take a line through them all."""
    throws, total = possible_throws(dice), 0
    if len(throws) == 1:
        return 0
    for line, machine in zip(strategy.lines, line_machines(strategy, rules), strict=True):
        states = reachable(machine, throws)
        if line.on_win != "next":  # Only wins can pay for a stake above the bankroll.
            states = states[machine.up[states, BETTING] <= stops.credit]
        largest, steps = abs(machine.gain[states, BETTING][:, throws]), machine.step[states]
        total += sum(int(largest[steps == step].max()) for step in np.unique(steps))
    return total
