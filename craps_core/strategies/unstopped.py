"""The mean loss of players whom no bankroll or goal stops, for several strategies in one pass.

All their evenings end on the same throws, so they share the dice and the clock.
"""

from collections.abc import Callable, Sequence

import numpy as np

from craps_core.bets.summary import loss_per
from craps_core.dice import Dice
from craps_core.estimates import Estimate
from craps_core.rules import Rules
from craps_core.simulation.draws import blocks
from craps_core.simulation.tally import Counts
from craps_core.strategies.length import Length
from craps_core.strategies.machine import BETTING, Machine, empty_table, joint_machines, seven_outs
from craps_core.strategies.players import COLUMNS, WIDTH
from craps_core.strategies.simulation import swing
from craps_core.strategies.stops import Stops
from craps_core.strategies.strategy import Strategy

# One more column in every table, for an evening that is over: nothing moves and nothing is paid.
NO_THROW = WIDTH
ROW = WIDTH + 1


class _Walk:
    """Many evenings' way through one table. A state is the place of its first cell."""

    def __init__(self, following: Counts, evenings: int) -> None:
        self._next = np.column_stack([following, np.arange(len(following))]).ravel() * ROW
        self.state = np.zeros(evenings, dtype=np.int64)

    def cells(self, columns: Counts) -> Counts:
        """Move on by these throws, and give the cell that each one met."""
        cells = np.empty_like(columns)
        for thrown, met in zip(columns, cells, strict=True):
            self.state = self._next.take(np.add(thrown, self.state, out=met), mode="wrap")
        return cells


class _Clock(_Walk):
    """The table's point, for each count of shooters or throws so far."""

    def __init__(self, length: Length, rules: Rules, evenings: int) -> None:
        if length.clock == "shooters":
            table = empty_table(rules)
            points, ticks = table.next[:, BETTING], seven_outs(table, rules)
        else:
            points, ticks = np.zeros((1, WIDTH), dtype=np.int64), np.ones((1, WIDTH), dtype=bool)
        states = length.count * len(points)
        following = (np.arange(length.count)[:, None, None] + ticks) * len(points) + points
        following = np.vstack([following.reshape(states, WIDTH), np.full(WIDTH, states)])
        super().__init__(np.minimum(following, states), evenings)
        self.end = states * ROW
        self._counted = np.append(np.tile(np.arange(ROW), states), np.full(ROW, NO_THROW))

    def counted(self, columns: Counts) -> Counts:
        """These throws, with NO_THROW for those after an evening's end."""
        return self._counted.take(self.cells(columns), mode="wrap")


class _Player(_Walk):
    def __init__(self, machine: Machine, evenings: int) -> None:
        super().__init__(machine.next[:, BETTING], evenings)
        self._gain = np.pad(machine.gain[:, BETTING], ((0, 0), (0, 1))).ravel()

    def gains(self, columns: Counts) -> Counts:
        """What each evening gains on these throws."""
        gains: Counts = self._gain.take(self.cells(columns), mode="wrap").sum(axis=0)
        return gains


def unstopped_losses(
    strategies: Sequence[Strategy],
    dice: Dice,
    rules: Rules,
    length: Length,
    *,
    evenings: int,
    seed: int,
    progress: Callable[[float], object],
) -> list[Estimate]:
    """Each `mean_loss` that `simulate_strategy` gives with no bankroll or goal, but sooner."""
    clock, going = _Clock(length, rules, evenings), np.arange(evenings)
    nets = np.zeros((len(strategies), evenings), dtype=np.int64)
    players = [
        (net, _Player(machine, evenings))
        for net, strategy in zip(nets, strategies, strict=True)
        for machine in joint_machines(strategy, rules)
    ]
    source = blocks(dice.pair_chances.values(), evenings, seed)
    while going.size:
        thrown = next(source)
        if going.size < evenings:
            thrown = thrown.take(going, axis=1)
        columns = clock.counted(COLUMNS.take(thrown, mode="wrap"))
        staying = np.flatnonzero(clock.state < clock.end)
        for net, player in players:
            net[going] += player.gains(columns)
            player.state = player.state[staying]
        going, clock.state = going[staying], clock.state[staying]
        progress(1 - float((clock.end - clock.state).sum()) / (clock.end * evenings))
    return [
        loss_per(net, np.ones_like(net), swing(strategy, dice, rules, Stops(None, None)))
        for net, strategy in zip(nets, strategies, strict=True)
    ]
