"""Many players at once: NumPy looks up each throw in the machines' tables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from craps_core.betting.bet import UNORDERED_PAIRS
from craps_core.betting.strategies.evenings import Flags
from craps_core.betting.strategies.machine import BETTING, STOPPED, Machine
from craps_core.betting.strategies.stops import Stops
from craps_core.dice import PAIRS
from craps_core.simulation.tally import Counts

WIDTH = len(UNORDERED_PAIRS)
# The column of the tables for each of the 36 pairs.
COLUMNS = np.array([UNORDERED_PAIRS.index((min(faces), max(faces))) for faces in PAIRS])


class PlayedThrows(NamedTuple):
    """A few throws, by [throw, evening]. `cells` are places in the first machine's tables."""

    cells: Counts
    nets: Counts
    leaves: Flags
    at_goal: Flags


class _Lookup:
    """A machine laid flat. A state is the place of its first cell, so adding a pair finds one."""

    def __init__(self, machine: Machine, evenings: int) -> None:
        self.next = machine.next.ravel() * 2 * WIDTH
        self.gain = machine.gain.ravel()
        self.wanted = machine.up[:, BETTING].repeat(2 * WIDTH)
        self.clear = (machine.up[:, STOPPED] == 0).repeat(2 * WIDTH)
        self.state = np.zeros(evenings, dtype=np.int64)

    def throw(self, cells: Counts) -> Counts:
        """Move every evening on, and give its gain."""
        self.state = self.next.take(cells, mode="wrap")  # No cell wraps: it spares a check.
        return self.gain.take(cells, mode="wrap")


class Players:
    """The evenings that are still going."""

    def __init__(self, machines: Sequence[Machine], stops: Stops, evenings: int) -> None:
        self._stops = stops
        self._lookups = [_Lookup(machine, evenings) for machine in machines]
        self._net = np.zeros(evenings, dtype=np.int64)
        self._at_goal = np.zeros(evenings, dtype=bool)
        self.stopped = self._stopped()

    def play(self, pairs: Counts) -> PlayedThrows:
        """Throw these COLUMNS, which are written over.

        An evening that ends is played on to the end of the block: that is faster than holding it.
        """
        first, *others = self._lookups
        limits = self._stops.limits
        block = PlayedThrows(pairs, np.empty_like(pairs), *np.zeros((2, *pairs.shape), dtype=bool))
        for row, (cells, net) in enumerate(zip(block.cells, block.nets, strict=True)):
            if limits:
                np.add(cells, WIDTH, out=cells, where=self.stopped)
            for lookup in others:
                self._net = self._net + lookup.throw(cells + lookup.state)
            cells += first.state
            self._net = np.add(self._net, first.throw(cells), out=net)
            if limits:
                self._decide(block.leaves[row], block.at_goal[row])
        return block

    def keep(self, going: Counts) -> None:
        """Forget the other evenings."""
        self._net, self._at_goal = self._net[going], self._at_goal[going]
        self.stopped = self.stopped[going]
        for lookup in self._lookups:
            lookup.state = lookup.state[going]

    def _decide(self, leaves: Flags, at_goal: Flags) -> None:
        """Who makes no new bets now, and who of those has nothing riding and so leaves."""
        self._at_goal = np.logical_or(self._at_goal, self._net >= self._stops.target, out=at_goal)
        self.stopped = leaves[:] = self._stopped()
        for lookup in self._lookups:
            leaves &= lookup.clear.take(lookup.state, mode="wrap")

    def _stopped(self) -> Flags:
        spare = self._net
        for lookup in self._lookups:
            spare = spare - lookup.wanted.take(lookup.state, mode="wrap")
        return (spare < -self._stops.credit) | self._at_goal
