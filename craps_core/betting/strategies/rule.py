"""What one throw does to one line. The replay calls this; the solver and simulation list it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from craps_core.betting.bet import FRESH, Bet, BetStage, Ending, Pair, Timing, share_of
from craps_core.betting.strategies.line import OFF_ON_COME_OUT, SKIPS_POINT, Line
from craps_core.dice import SEVEN
from craps_core.rules import Outcome, Rules

STEPS_BACK = {"back": 1, "back-2": 2}


class State(NamedTuple):
    """All that a line remembers between throws."""

    # The table's point; 0 on the come-out.
    point: int = 0
    # One past the last step while the line is down.
    step: int = 0
    # The stages of the bets that cannot be taken down.
    riding: frozenset[BetStage] = frozenset()
    # Whether the moment has come at which such a bet goes up.
    due: bool = False


class Wager(NamedTuple):
    """A bet on the table, in cents. What is `off` can neither win nor lose on the next throw."""

    bet: Bet
    stake: int
    stage: BetStage = FRESH
    odds: int = 0
    off: bool = False
    odds_off: bool = False


def on_table(wagers: Sequence[Wager]) -> int:
    """The cents that these bets and their odds tie up."""
    return sum(wager.stake + wager.odds for wager in wagers)


@lru_cache(maxsize=512)
def table_after(rules: Rules, point: int, total: int) -> tuple[int, bool]:
    """The table's next point, and whether the shooter has sevened out."""
    sevens_out = bool(point) and rules.outcome(total, point) is Outcome.LOST
    return rules.point_after(total, point or None) or 0, sevens_out


@lru_cache(maxsize=4096)
def settle(wager: Wager, pair: Pair) -> BetStage | int:
    """The bet's next stage, or its gain in cents if this throw settles it."""
    after = wager.stage if wager.off else wager.bet.after(wager.stage, pair)
    if not isinstance(after, Ending):
        return after
    odds = 0 if wager.odds_off else wager.odds
    return share_of(wager.stake, after.line) + share_of(odds, after.odds_pays)


class Play:
    """A line at a table."""

    def __init__(self, line: Line, rules: Rules) -> None:
        self.line, self.rules = line, rules
        bets = line.bets_at(rules)
        self._steps = [[(bets[name], stake) for name, stake in step] for step in line.stakes]
        self._timing = line.bets[0].timing
        # Small, Tall and All never look at the point, and have seven times fewer states without.
        self.follows_point = self._timing is not Timing.AFTER_SEVEN
        self.start = State(due=self._timing is not Timing.POINT_ON)

    def wagers(self, state: State, betting: bool = True) -> tuple[Wager, ...]:
        """The bets up for the next throw. A player who is not `betting` leaves only what rides."""
        line, come_out = self.line, not state.point
        down = state.step == len(self._steps)
        bets = self._steps[state.step - down]
        new = betting and not down and line.when != ("point" if come_out else "come-out")
        bet, stake = bets[0]
        if not bet.rides:
            return tuple(
                Wager(bet, stake, off=come_out and bet.kind in OFF_ON_COME_OUT)
                for bet, stake in bets
                if new and not self._skips(bet, state.point)
            )
        stages = sorted(state.riding)
        if new and state.due and len(stages) < line.most:
            stages.append(FRESH)
        odds_off = come_out and bet.kind == "come"
        return tuple(
            Wager(bet, stake, at, betting * share_of(stake, bet.odds_behind(at)), False, odds_off)
            for at in stages
        )

    def throw(self, state: State, wagers: Sequence[Wager], pair: Pair) -> tuple[State, int]:
        """The state after this throw, and the cents that it gains."""
        gain, riding = 0, []
        for wager in wagers:
            result = settle(wager, pair)
            if isinstance(result, int):
                gain += result
            elif wager.bet.rides:
                riding.append(result)
        total = sum(pair)
        point, sevens_out = table_after(self.rules, state.point, total)
        step = self._step_after(state.step, gain)
        if sevens_out and step == len(self._steps):
            step = 0
        due = self._is_due(point, sevens_out, total)
        return State(point * self.follows_point, step, frozenset(riding), due), gain

    def _skips(self, bet: Bet, point: int) -> bool:
        return self.line.skip_point and bet.name in (f"{kind}-{point}" for kind in SKIPS_POINT)

    def _step_after(self, step: int, gain: int) -> int:
        line, last = self.line, len(self._steps) - 1
        move = line.on_win if gain > 0 else line.on_loss if gain < 0 else "stay"
        if move == "stay" or step > last:
            return step
        if move == "restart":
            return 0
        if move in STEPS_BACK:
            return max(step - STEPS_BACK[move], 0)
        if step < last or line.at_end == "down":
            return step + 1
        return 0 if line.at_end == "restart" else last

    def _is_due(self, point: int, sevens_out: bool, total: int) -> bool:
        match self._timing:
            case Timing.COME_OUT:
                return not point
            case Timing.POINT_ON:
                return bool(point)
            case Timing.NEW_SHOOTER:
                return sevens_out
            case Timing.AFTER_SEVEN:
                return total == SEVEN
        return True
