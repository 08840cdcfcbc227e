"""A strategy's exact mean loss. Each line is a Markov chain, and the lines' means add."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from craps_core.betting.strategies.length import Length, evening_length, mean_hand
from craps_core.betting.strategies.machine import (
    ANY_POINT,
    BETTING,
    Machine,
    checked_table,
    joint_machines,
    line_machines,
    most_on_table,
    possible_throws,
    reachable,
    throw_chances,
    ticks,
    with_the_point,
)
from craps_core.betting.strategies.strategy import Strategy
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.rules import CASINO, Rules

Floats = NDArray[np.float64]

# Stopping at every throw with this tiny chance turns the long run into a finite sum, also for
# dice that shut a line into some of its states for ever.
LEAK = 1e-200
SETTLED = 1e-15
CHECK_EVERY = 32
BLOCK = 64


def until_leaving(moves: Floats, exits: Floats) -> Floats:
    """From each state, the mean sum of every column of `exits` until the chain is left.

    The first column is the chance of leaving. This is Grassmann, Taksar and Heyman's elimination
    by halves: it never subtracts chances, so it stays accurate however lopsided the dice are.
    """
    half = len(moves) // 2
    if len(moves) <= BLOCK:
        return _one_by_one(moves, exits)
    back, across = moves[half:, :half], moves[:half, half:]
    leaving = exits[half:, :1] + back.sum(axis=1, keepdims=True)
    tail = until_leaving(moves[half:, half:], np.hstack([leaving, back, exits[half:]]))
    returns, sums = tail[:, 1 : half + 1], tail[:, half + 1 :]
    head = until_leaving(moves[:half, :half] + across @ returns, exits[:half] + across @ sums)
    return np.vstack([head, sums + returns @ head])


def _one_by_one(moves: Floats, exits: Floats) -> Floats:
    """`until_leaving` for a few states, where halving would cost more calls than it saves sums."""
    size = len(moves)
    rows = np.hstack([moves, exits])
    for state, row in enumerate(rows):
        row[state] = 0
        row /= row[: size + 1].sum()
        rows += rows[:, state, None] * row
        rows[:, state] = 0
    return rows[:, size:]


def from_the_start(moves: Floats, exits: Floats) -> Floats:
    """The first row of `until_leaving`, several times faster. It writes over its arguments.

    Blocks of states are taken out from the end, touching only the few states that lead into them.
    """
    for end in range(len(moves), 1, -BLOCK):
        cut = max(end - BLOCK, 1)
        leaving = exits[cut:end, :1] + moves[cut:end, :cut].sum(axis=1, keepdims=True)
        visits = until_leaving(moves[cut:end, cut:end], np.hstack([leaving, np.eye(end - cut)]))
        sources = np.flatnonzero(moves[:cut, cut:end].any(axis=1))
        targets = np.flatnonzero(moves[cut:end, :cut].any(axis=0))
        through = moves[sources, cut:end] @ visits[:, 1:]
        moves[np.ix_(sources, targets)] += through @ moves[cut:end, targets]
        exits[sources] += through @ exits[cut:end]
    return exits[:1].ravel() / float(exits[0, 0])


class Chain:
    """One line with these dice, for a player who never stops. Money is in cents."""

    def __init__(self, machine: Machine, dice: Dice) -> None:
        throws = possible_throws(dice)
        states = reachable(machine, throws)
        numbers = np.zeros(len(machine), dtype=np.int64)
        numbers[states] = np.arange(len(states))
        self.chances = throw_chances(dice)[list(throws)]
        self.next = numbers[machine.next[states, BETTING][:, throws]]
        self.loss = -machine.gain[states, BETTING][:, throws] @ self.chances
        self._cells = np.ix_(states, np.array(throws))

    def _matrix(self, chances: Floats) -> Floats:
        size = len(self.next)
        cells = np.arange(size)[:, None] * size + self.next
        weights = np.broadcast_to(chances, cells.shape).ravel()
        return np.asarray(np.bincount(cells.ravel(), weights, size * size), float).reshape(size, -1)

    @cached_property
    def per_throw(self) -> float:
        """The mean loss for each throw in the long run."""
        exits = np.column_stack([np.full_like(self.loss, LEAK), self.loss])
        loss = float(from_the_start(self._matrix(self.chances), exits)[1]) * LEAK
        # What is lost on the way to a state that is never left counts for nothing in the long run.
        return loss if abs(loss) > LEAK**0.75 else 0.0

    def over_throws(self, throws: int) -> float:
        """The mean loss in the first so many throws."""
        alike, groups = np.unique(self.next.T, axis=0, return_inverse=True)
        chances = np.bincount(groups.ravel(), self.chances)
        # `ahead` is, from each state, the mean loss on the throw that lies `thrown` throws ahead.
        ahead, total, settled = self.loss, 0.0, SETTLED * np.abs(self.loss).max()
        for thrown in range(throws):
            further = chances @ ahead.take(alike, mode="wrap")
            if thrown % CHECK_EVERY == 0 and np.abs(further - ahead).max() <= settled:
                return total + (throws - thrown) * float(ahead[0])
            total += float(ahead[0])
            ahead = further
        return total

    def over_ticks(self, ticking: NDArray[np.bool_], count: int) -> float:
        """The mean loss until a clock that ticks in these cells of the machine reaches `count`."""
        ticking = ticking[self._cells]
        starts = np.union1d(0, self.next[ticking])
        ends = self._matrix(self.chances * ticking)[:, starts]
        exits = np.column_stack([ends.sum(axis=1), self.loss, ends])
        turns = until_leaving(self._matrix(self.chances * ~ticking), exits)[starts]
        shares, total = np.eye(1, len(starts))[0], 0.0
        for _ in range(count):
            total += float(shares @ turns[:, 1])
            shares = shares @ turns[:, 2:]
        return total


@dataclass(frozen=True)
class Cost:
    """Mean dollars lost in the long run; negative is a gain. None if no shooter sevens out."""

    loss_per_throw: float
    loss_per_shooter: float | None


@dataclass(frozen=True)
class StrategySolution(Cost):
    """The cost of a strategy and of each of its `lines`, exact but for floating-point rounding."""

    lines: tuple[Cost, ...]
    # Dollars. Where lines are too many to follow together, it is a ceiling that may not be reached.
    most_on_table: float
    most_is_reached: bool
    strategy: Strategy
    dice: Dice
    rules: Rules

    def evening_loss(
        self, *, shooters: int | None = None, games: int | None = None, throws: int | None = None
    ) -> float:
        """The mean dollars lost in an evening with no bankroll to run out and no goal."""
        length = evening_length(self.dice, self.rules, shooters, games, throws)
        machines = line_machines(self.strategy, self.rules)
        return sum(
            self._line_loss(machine, cost, length)
            for machine, cost in zip(machines, self.lines, strict=True)
        )

    def _line_loss(self, machine: Machine, cost: Cost, length: Length) -> float:
        if length.clock == "throws":
            return Chain(machine, self.dice).over_throws(length.count) / 100
        if length.clock == "shooters":
            carried = machine.next[:, BETTING][ticks(machine, self.rules, length.clock)]
            if machine.point[0] == ANY_POINT or not carried.any():
                # Every shooter finds this line as the first one did.
                return length.count * (cost.loss_per_shooter or 0)
        whole = with_the_point(machine, self.rules)
        if whole is None:
            raise InputError("An All bet has too many states for an exact loss in so many games.")
        ticking = ticks(whole, self.rules, length.clock)
        return Chain(whole, self.dice).over_ticks(ticking, length.count) / 100


def solve_strategy(
    strategy: Strategy, dice: Dice | None = None, rules: Rules = CASINO
) -> StrategySolution:
    """What the strategy costs with these dice, at a casino table or a crapless one."""
    dice, rules = checked_table(strategy, dice, rules)
    mean_throws = mean_hand(dice, rules)
    hand = None if mean_throws is None else float(mean_throws)
    losses = [Chain(m, dice).per_throw / 100 for m in line_machines(strategy, rules)]
    joint = joint_machines(strategy, rules)
    return StrategySolution(
        loss_per_throw=sum(losses),
        loss_per_shooter=hand and hand * sum(losses),
        lines=tuple(Cost(loss, hand and hand * loss) for loss in losses),
        most_on_table=most_on_table(joint, possible_throws(dice)) / 100,
        most_is_reached=len(joint) == 1,
        strategy=strategy,
        dice=dice,
        rules=rules,
    )
