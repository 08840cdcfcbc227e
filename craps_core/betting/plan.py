"""What a player sets out to do in an evening. All money is whole cents."""

from dataclasses import dataclass

from craps_core.betting.bet import Bet
from craps_core.betting.catalogue import ODDS, find_bet, line_name
from craps_core.betting.money import MAX_CENTS as MAX_CENTS
from craps_core.betting.money import cents as cents
from craps_core.betting.money import dollars as dollars
from craps_core.checks import one_of, whole_number
from craps_core.errors import InputError
from craps_core.rules import CASINO, Rules

MAX_EVENING_GAMES = 1_000
LINE_BETS = ("pass", "dont-pass")


def check_goal(goal: int | None, bankroll: int) -> None:
    """Refuse a goal that is reached before play begins."""
    if goal is not None and goal <= bankroll:
        raise InputError(
            f"The goal ({dollars(goal)}) must be above the bankroll ({dollars(bankroll)}). "
            "Raise the goal, or leave it empty."
        )


@dataclass(frozen=True)
class Plan:
    """Play stops after `games`, at the goal, or when less than one stake is left (broke)."""

    bankroll: int
    stake: int
    table_max: int
    games: int
    goal: int | None = None
    line: str = "pass"
    odds: str = "none"
    rules: Rules = CASINO

    def __post_init__(self) -> None:
        for amount in (self.bankroll, self.stake, self.table_max, self.goal):
            if amount is not None:
                whole_number(amount, "An amount in cents", 1, MAX_CENTS)
        whole_number(self.games, "The number of games in an evening", 1, MAX_EVENING_GAMES)
        one_of(self.line, "The bet", LINE_BETS)
        one_of(self.odds, "The odds", tuple(ODDS))
        for name, limit in (("bankroll", self.bankroll), ("table maximum", self.table_max)):
            if self.stake > limit:
                raise InputError(
                    f"The stake ({dollars(self.stake)}) is above the {name} ({dollars(limit)}). "
                    f"Lower the stake or raise the {name}."
                )
        check_goal(self.goal, self.bankroll)

    @property
    def bet(self) -> Bet:
        """The bet made on every game."""
        return find_bet(line_name(self.line, self.odds), self.rules)
