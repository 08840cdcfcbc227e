"""A strategy played on given throws, by calling the rule itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from craps_core.betting.bet import UNORDERED_PAIRS, Pair
from craps_core.betting.strategies.machine import checked_table
from craps_core.betting.strategies.rule import Play, Wager, on_table, settle, table_after
from craps_core.betting.strategies.stops import Stops
from craps_core.betting.strategies.strategy import Strategy
from craps_core.checks import Number, refusal, whole_number
from craps_core.dice import FACES, TOTALS, Faces
from craps_core.errors import InputError
from craps_core.rules import CASINO, Rules

# Two faces, or only their total.
Roll = Faces | int

_A_PAIR_FOR = {sum(pair): pair for pair in UNORDERED_PAIRS}


@dataclass(frozen=True)
class ReplayedThrow:
    """One throw of a replay. Money is in cents, and a point of 0 is the come-out."""

    faces: Faces | None
    total: int
    point: int
    point_after: int
    sevens_out: bool
    # False for a player who cannot cover the bets or has reached the goal: only what rides is up.
    betting: bool
    wagers: tuple[Wager, ...]
    gain: int
    net: int

    @property
    def paid(self) -> list[tuple[Wager, int]]:
        """Each bet that this throw settled, with its gain: negative if lost, 0 for a push."""
        pair = _pair(self.faces, self.total)
        results = ((wager, settle(wager, pair)) for wager in self.wagers)
        return [(wager, gain) for wager, gain in results if isinstance(gain, int)]


def follow_strategy(
    strategy: Strategy,
    throws: Iterable[Roll],
    rules: Rules = CASINO,
    *,
    bankroll: Number | None = None,
    goal: Number | None = None,
) -> Iterator[ReplayedThrow]:
    """Each throw in full, until the throws run out or the player leaves."""
    _, rules = checked_table(strategy, None, rules)
    if isinstance(throws, str | bytes) or not isinstance(throws, Iterable):
        raise refusal("The throws must be a list such as [(3, 4), (2, 2)]", throws)
    return _follow(strategy, throws, rules, Stops.of(bankroll, goal))


def replay_strategy(
    strategy: Strategy,
    throws: Iterable[Roll],
    rules: Rules = CASINO,
    *,
    bankroll: Number | None = None,
    goal: Number | None = None,
) -> list[int]:
    """The net cents after each throw. Bets that are still up count at their stake."""
    followed = follow_strategy(strategy, throws, rules, bankroll=bankroll, goal=goal)
    return [throw.net for throw in followed]


def _follow(
    strategy: Strategy, throws: Iterable[Roll], rules: Rules, stops: Stops
) -> Iterator[ReplayedThrow]:
    plays = [Play(line, rules) for line in strategy.lines]
    wagers_of = [cache(play.wagers) for play in plays]
    states, point, net, at_goal = [play.start for play in plays], 0, 0, False
    needs_faces = strategy.needs_faces

    def bets_up() -> tuple[bool, list[tuple[Wager, ...]]]:
        wanted = [wagers(state) for wagers, state in zip(wagers_of, states, strict=True)]
        if not at_goal and sum(map(on_table, wanted)) <= net + stops.credit:
            return True, wanted
        return False, [
            wagers(state, False) for wagers, state in zip(wagers_of, states, strict=True)
        ]

    betting, up = bets_up()
    for roll in throws:
        if not betting and not any(up):
            return
        faces, total = _read(roll, needs_faces)
        pair = _pair(faces, total)
        moves = [p.throw(s, w, pair) for p, s, w in zip(plays, states, up, strict=True)]
        states, gain = [state for state, _ in moves], sum(gain for _, gain in moves)
        before = point, betting, tuple(wager for wagers in up for wager in wagers)
        point, sevens_out = table_after(rules, point, total)
        net += gain
        at_goal |= net >= stops.target
        betting, up = bets_up()
        yield ReplayedThrow(faces, total, before[0], point, sevens_out, *before[1:], gain, net)


def _read(roll: object, needs_faces: bool) -> tuple[Faces | None, int]:
    """A throw's faces, if it has them, and its total."""
    if isinstance(roll, Iterable) and not isinstance(roll, str | bytes):
        faces = [_within(face, "A face", FACES) for face in roll]
        if len(faces) != 2:
            raise refusal("A throw must be two faces, such as (3, 4), or their total", roll)
        return (faces[0], faces[1]), sum(faces)
    if needs_faces:
        raise InputError("Hardway and hop bets need both faces of a throw, not only its total.")
    return None, _within(roll, "A total", TOTALS)


def _within(value: object, name: str, allowed: range) -> int:
    if type(value) is int and value in allowed:
        return value
    return whole_number(value, name, allowed[0], allowed[-1])


def _pair(faces: Faces | None, total: int) -> Pair:
    return (min(faces), max(faces)) if faces else _A_PAIR_FOR[total]
