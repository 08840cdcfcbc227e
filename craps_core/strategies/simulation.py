"""Many evenings at once: NumPy looks up each throw in the machines' tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd

import numpy as np
from numpy.typing import NDArray

from craps_core.bets import bet
from craps_core.bets.summary import SAMPLE_PATHS, Evenings, Flags, percentiles, snapshot_times
from craps_core.checks import Number, whole_number
from craps_core.dice import PAIRS, Dice, Faces
from craps_core.errors import InputError
from craps_core.estimates import Estimate
from craps_core.rules import CASINO, Rules
from craps_core.simulation.streams import seed_number
from craps_core.simulation.tally import Counts
from craps_core.strategies.draws import blocks, evening_throws
from craps_core.strategies.length import Length, evening_length
from craps_core.strategies.line import Strategy
from craps_core.strategies.machine import (
    BETTING,
    STOPPED,
    Machine,
    checked_table,
    joint_machines,
    line_machines,
    possible_throws,
    reachable,
    seven_outs,
)
from craps_core.strategies.purse import NEVER, Purse

MAX_EVENINGS = 50_000
# Evenings × their mean throws × machines.
MAX_WORK = 25_000_000

WIDTH = len(bet.PAIRS)
COLUMNS = np.array([bet.PAIRS.index((min(faces), max(faces))) for faces in PAIRS])


@dataclass(frozen=True, eq=False)
class StrategyEvenings(Evenings):
    """`Evenings`, with the number of `throws` in each and the means to see them again."""

    throws: Counts
    dice: Dice
    seed: int

    @property
    def loss_per_throw(self) -> Estimate:
        """All cents lost over all throws."""
        return self.loss_per(self.throws)

    def rolls(self, evening: int) -> list[Faces]:
        """The throws of one evening, counted from 0, to pass to `follow_strategy`."""
        index = whole_number(evening, "The evening", 0, self.net.size - 1)
        return evening_throws(self.dice, self.net.size, self.seed, index, int(self.throws[index]))


class _Lookup:
    """A machine's tables laid flat. A state is the place of its first cell: add the pair to it."""

    def __init__(self, machine: Machine, evenings: int) -> None:
        self.next = machine.next[:, ::-1].ravel() * 2 * WIDTH
        self.gain = machine.gain[:, ::-1].ravel()
        self.wanted = machine.up[:, BETTING].repeat(2 * WIDTH)
        self.rides = (machine.up[:, STOPPED] > 0).repeat(2 * WIDTH)
        self.state = np.zeros(evenings, dtype=np.int64)


class _Players:
    """The evenings that are still going."""

    def __init__(self, machines: Sequence[Machine], purse: Purse, evenings: int) -> None:
        self.purse = purse
        self.lookups = [_Lookup(machine, evenings) for machine in machines]
        self.net = np.zeros(evenings, dtype=np.int64)
        self.at_goal = np.zeros(evenings, dtype=bool)
        self.stopped = self._stopped()

    def play(self, cells: Counts) -> tuple[Counts, Flags | None]:
        """Throw the pairs in `cells`, which become the first machine's cells.

        Gives the net after each throw, and whether the player leaves then. An evening that ends
        is played on to the end of the block, which is faster than holding it still.
        """
        nets = np.empty_like(cells)
        leaves = np.empty(cells.shape, dtype=bool) if self.purse.limits else None
        for row, pairs in enumerate(cells):
            if leaves is not None:
                pairs += self.stopped * WIDTH
            for lookup in reversed(self.lookups):
                cell = np.add(pairs, lookup.state, out=pairs if lookup is self.lookups[0] else None)
                lookup.state = lookup.next.take(cell)
                self.net = np.add(self.net, lookup.gain.take(cell), out=nets[row])
            if leaves is not None:
                self.at_goal |= self.net >= self.purse.target
                self.stopped = leaves[row] = self._stopped()
                for lookup in self.lookups:
                    leaves[row] &= ~lookup.rides.take(lookup.state)
        return nets, leaves

    def keep(self, going: Flags) -> None:
        """Forget the other evenings."""
        self.net, self.at_goal = self.net[going], self.at_goal[going]
        self.stopped = self.stopped[going]
        for lookup in self.lookups:
            lookup.state = lookup.state[going]

    def _stopped(self) -> Flags:
        spare = self.net + self.purse.credit
        for lookup in self.lookups:
            spare -= lookup.wanted.take(lookup.state)
        return (spare < 0) | self.at_goal


class _Record:
    """What is kept of every evening: how it ended, and its net at each of `times`."""

    def __init__(self, length: Length, evenings: int) -> None:
        self.times = snapshot_times(length.count)
        self.snapshots = np.full((len(self.times), evenings), NEVER)
        self.snapshots[0] = 0
        self.net = np.zeros(evenings, dtype=np.int64)
        self.throws = np.zeros_like(self.net)
        self.left = np.ones(evenings, dtype=bool)
        self.at_goal = np.zeros_like(self.left)
        # A time that is not kept goes to the last row, which is written over at the end.
        self._rows = np.full(length.count + 1, -1)
        self._rows[list(self.times)] = range(len(self.times))

    def snap(self, times: NDArray[np.int16], evenings: Counts, nets: Counts) -> None:
        """Note these evenings' nets, each at its own time."""
        self.snapshots[self._rows.take(times, mode="clip"), evenings] = nets

    def over_time(self) -> Counts:
        """The nets by [time, evening]. An evening that has ended stays where it was."""
        self.snapshots[-1] = self.net
        return np.where(self.snapshots == NEVER, self.net, self.snapshots)


def _play(
    players: _Players,
    source: Iterator[NDArray[np.uint8]],
    ticks: Flags | None,
    record: _Record,
    progress: Callable[[float], object] | None,
) -> None:
    """Play until every evening has ended. The clock `ticks` in these cells, or at every throw."""
    count, everyone = record.times[-1], record.net.size
    going = np.flatnonzero(~players.stopped)
    clock, thrown = np.zeros(going.size, dtype=np.int16), 0
    while going.size:
        block = next(source)
        cells = COLUMNS.take(block if going.size == everyone else block.take(going, axis=1))
        at_goal = players.at_goal.copy()
        nets, leaves = players.play(cells)
        ticked = np.ones(cells.shape, dtype=bool) if ticks is None else ticks.take(cells)
        clocks = np.empty(cells.shape, dtype=np.int16)
        over = np.empty(cells.shape, dtype=bool)
        for row in range(len(cells)):
            clock = np.add(clock, ticked[row], out=clocks[row])
        np.greater_equal(clocks, count, out=over)
        if leaves is not None:
            over |= leaves
            for row in range(1, len(cells)):
                over[row] |= over[row - 1]
            ticked[1:] &= ~over[:-1]
        if ticks is None:
            ticked[~np.isin(clocks[:, 0], record.times)] = False
        marks = np.flatnonzero(ticked)
        record.snap(clocks.take(marks), going.take(marks % going.size), nets.take(marks))
        ended = np.flatnonzero(over[-1])
        if ended.size:
            after = over.take(ended, axis=1)
            last, evenings = len(cells) - after.sum(axis=0), going[ended]
            record.net[evenings], record.throws[evenings] = nets[last, ended], thrown + last + 1
            record.left[evenings] = leaves is not None and leaves[last, ended]
            if players.purse.goal:
                reached = (nets[:, ended] >= players.purse.target) & ~after
                now = record.net[evenings] >= players.purse.target
                record.at_goal[evenings] = at_goal[ended] | reached.any(axis=0) | now
            players.keep(~over[-1])
            going, clock = going[~over[-1]], clock[~over[-1]]
        thrown += len(cells)
        if progress:
            progress(1 - float((count - clock).sum()) / (count * everyone))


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
    throws: int | None = None,
    bankroll: Number | None = None,
    goal: Number | None = None,
    seed: int = 1,
    progress: Callable[[float], object] | None = None,
) -> StrategyEvenings:
    """Play evenings of so many `shooters` (10) or `throws`, with a bankroll and goal in dollars.

    With one seed and number of evenings, every strategy meets the same dice. `progress` is told
    the share done, and may raise to stop.
    """
    dice, rules = checked_table(strategy, dice, rules)
    evenings = whole_number(evenings, "The number of evenings", 1, MAX_EVENINGS)
    length, purse = evening_length(dice, rules, shooters, throws), Purse.of(bankroll, goal)
    seed = seed_number(seed)
    if evenings > (most := most_evenings(strategy, length, rules)):
        raise InputError(
            f"{evenings:,} evenings of {length.count:,} {length.clock} would take too long with "
            f"this strategy. Choose {most:,} evenings or fewer, or shorter ones."
        )
    machines, record = joint_machines(strategy, rules), _Record(length, evenings)
    ticks = None if length.clock == "throws" else np.tile(seven_outs(machines[0], rules), 2).ravel()
    players = _Players(machines, purse, evenings)
    _play(players, blocks(dice, evenings, seed), ticks, record, progress)
    money = record.over_time() + (purse.bankroll or 0)
    return StrategyEvenings(
        bankroll=purse.bankroll,
        goal=purse.goal,
        net=record.net,
        went_broke=record.left & ~record.at_goal,
        at_goal=record.at_goal,
        swing=_swing(strategy, dice, rules, purse),
        grain=2 * gcd(*(stake for line in strategy.lines for s in line.stakes for _, stake in s)),
        clock=length.clock,
        times=record.times,
        fan=percentiles(money),
        paths=money[:, :SAMPLE_PATHS].copy(),
        throws=record.throws,
        dice=dice,
        seed=seed,
    )


def _swing(strategy: Strategy, dice: Dice, rules: Rules, purse: Purse) -> int:
    """The largest win or loss of every step, added up: a run can take a line through them all."""
    throws, swing = possible_throws(dice), 0
    if len(throws) == 1:
        return 0
    for line, machine in zip(strategy.lines, line_machines(strategy, rules), strict=True):
        states = reachable(machine, throws)
        if line.on_win != "next":  # Only wins can pay for a stake above the bankroll.
            states = states[machine.up[states, BETTING] <= purse.credit]
        largest, steps = abs(machine.gain[states, BETTING][:, throws]), machine.step[states]
        swing += sum(int(largest[steps == step].max()) for step in np.unique(steps))
    return swing
