"""The rule, listed for every state that can be reached, as tables. State 0 is the start."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from craps_core.betting.bet import UNORDERED_PAIRS, pair_ways
from craps_core.betting.catalogue import TABLES
from craps_core.betting.strategies.line import Line
from craps_core.betting.strategies.rule import Play, on_table, table_after
from craps_core.betting.strategies.strategy import Strategy
from craps_core.checks import refusal
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.rules import Rules, checked_game
from craps_core.simulation.tally import Counts

MAX_STATES = 2_500
MOST_JOINT_STATES = 2_500
POINTS = range(13)
ANY_POINT = -1
BETTING, STOPPED = 0, 1

# Places in UNORDERED_PAIRS.
Throws = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Machine:
    """`next` and `gain` by [state, BETTING or STOPPED, pair], `up` by the first two."""

    next: Counts
    gain: Counts
    up: Counts
    point: Counts
    step: Counts

    def __len__(self) -> int:
        return len(self.point)


def checked_table(strategy: Strategy, dice: Dice | None, rules: Rules) -> tuple[Dice, Rules]:
    """The dice and rules, once it is clear that this strategy can be played with them."""
    if not isinstance(strategy, Strategy):
        raise refusal("The strategy must be given as Strategy([...]) or Strategy.named", strategy)
    dice, rules = checked_game(dice, rules)
    if rules not in TABLES:
        raise InputError("Strategies are played under casino or crapless rules only.")
    for line in strategy.lines:
        line.bets_at(rules)
    return dice, rules


def throw_chances(dice: Dice) -> NDArray[np.float64]:
    """The chance of each of the UNORDERED_PAIRS."""
    ways = pair_ways(dice)
    total = sum(ways)
    return np.array([count / total for count in ways])


def possible_throws(dice: Dice) -> Throws:
    """The pairs that these dice can show."""
    return tuple(np.flatnonzero(throw_chances(dice)).tolist())


def line_machines(strategy: Strategy, rules: Rules) -> list[Machine]:
    """A machine for each line. Refuses a strategy with more than MAX_STATES states in all."""
    machines, states = [], 0
    for line in strategy.lines:
        machines.append(_listed(line, rules))
        states += len(machines[-1])
        _check_states(states)
    return machines


def _check_states(states: int) -> None:
    if states > MAX_STATES:
        raise InputError(
            f"This strategy can be in more than {MAX_STATES:,} different states, which is too many "
            "to follow. Have fewer come bets up at once, or leave out a Fire or All bet."
        )


@lru_cache(maxsize=48)
def _listed(line: Line, rules: Rules) -> Machine:
    play = Play(line, rules)
    by_total = {sum(pair): pair for pair in UNORDERED_PAIRS}
    by_faces = any(bet.needs_faces for bet in line.bets)
    thrown = UNORDERED_PAIRS if by_faces else tuple(by_total.values())
    columns = [thrown.index(pair if by_faces else by_total[sum(pair)]) for pair in UNORDERED_PAIRS]
    states, numbers = [play.start], {play.start: 0}
    moves: list[int] = []
    up = []
    for state in states:
        _check_states(len(states))
        stopped, betting = play.wagers(state, betting=False), play.wagers(state)
        up.append((on_table(betting), on_table(stopped)))
        for wagers in dict.fromkeys((betting, stopped)):
            for pair in thrown:
                after, gain = play.throw(state, wagers, pair)
                number = numbers.setdefault(after, len(states))
                if number == len(states):
                    states.append(after)
                moves += number, gain
        if stopped == betting:
            moves += moves[-2 * len(thrown) :]
    table = np.array(moves).reshape(len(states), 2, len(thrown), 2)[:, :, columns]
    points = [state.point if play.follows_point else ANY_POINT for state in states]
    steps = [state.step for state in states]
    following, gains = table[..., 0].copy(), table[..., 1].copy()
    return Machine(following, gains, np.array(up), np.array(points), np.array(steps))


def ticks(machine: Machine, rules: Rules, clock: str) -> NDArray[np.bool_]:
    """Whether a throw ends one of the `clock`'s shooters or games, by [state, pair]."""
    return _ticks(rules, clock)[machine.point]


@lru_cache(maxsize=2 * len(TABLES))
def _ticks(rules: Rules, clock: str) -> NDArray[np.bool_]:
    after = [[table_after(rules, at, sum(pair)) for pair in UNORDERED_PAIRS] for at in POINTS]
    return np.array(
        [[out if clock == "shooters" else not point for point, out in row] for row in after]
    )


@lru_cache(maxsize=64)
def reachable(machine: Machine, throws: Throws) -> Counts:
    """The states that a player who never stops betting can reach, the start first. Shared."""
    seen = np.zeros(len(machine), dtype=bool)
    levels = [np.zeros(1, dtype=np.int64)]
    while levels[-1].size:
        seen[levels[-1]] = True
        following = np.unique(machine.next[levels[-1], BETTING][:, throws])
        levels.append(following[~seen[following]])
    return np.concatenate(levels)


@lru_cache(maxsize=16)
def joint_machines(strategy: Strategy, rules: Rules) -> tuple[Machine, ...]:
    """The lines joined into as few machines as stay small. The first one follows the point."""
    machines = sorted(line_machines(strategy, rules), key=lambda m: (m.point[0] < 0, len(m)))
    if machines[0].point[0] == ANY_POINT:
        machines.insert(0, _empty_table(rules))
    joint = machines[:1]
    for machine in machines[1:]:
        both = _joined(joint[-1], machine)
        joint[-1:] = [both] if both else [joint[-1], machine]
    return tuple(joint)


def with_the_point(machine: Machine, rules: Rules) -> Machine | None:
    """The machine, made to follow the table's point. None if it would have too many states."""
    return _joined(_empty_table(rules), machine) if machine.point[0] == ANY_POINT else machine


def _empty_table(rules: Rules) -> Machine:
    """A machine that follows the point and bets nothing."""
    field = _listed(Line({"field": 1}), rules)
    return Machine(field.next, 0 * field.gain, 0 * field.up, field.point, field.step)


def _joined(first: Machine, second: Machine) -> Machine | None:
    """One machine that does the work of both; None if it would have too many states."""

    def following(codes: Counts) -> Counts:
        ours, theirs = np.divmod(codes, len(second))
        return first.next[ours] * len(second) + second.next[theirs]

    codes = newest = np.zeros(1, dtype=np.int64)
    while newest.size:
        newest = np.setdiff1d(following(newest), codes)
        codes = np.union1d(codes, newest)
        if codes.size > MOST_JOINT_STATES:
            return None
    ours, theirs = np.divmod(codes, len(second))
    return Machine(
        codes.searchsorted(following(codes)),
        first.gain[ours] + second.gain[theirs],
        first.up[ours] + second.up[theirs],
        np.maximum(first.point[ours], second.point[theirs]),
        0 * codes,
    )


def first_bets(machines: Sequence[Machine]) -> int:
    """The least money in cents with which any bet comes into play. Some wait for a point."""
    at_once = sum(int(machine.up[0, BETTING]) for machine in machines)
    betting, riding = np.sum([each.up[each.next[0, BETTING]] for each in machines], axis=0).T
    if riding.any() or any(machine.gain[0, BETTING].any() for machine in machines):
        return at_once
    has_point = machines[0].point[machines[0].next[0, BETTING]] > 0
    return max(at_once, int(betting[has_point & (betting > 0)].min()))


@lru_cache(maxsize=8)
def most_on_table(machines: tuple[Machine, ...], throws: Throws) -> int:
    """The most cents up at once. Of several machines it is a ceiling: each at its most."""
    most = np.zeros(len(POINTS), dtype=np.int64)
    for machine in machines:
        states = reachable(machine, throws)
        up, points = machine.up[states, BETTING], machine.point[states]
        most += [up[np.isin(points, (point, ANY_POINT))].max(initial=0) for point in POINTS]
    return int(most.max())
