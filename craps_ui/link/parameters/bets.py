"""The parameters of /bets."""

from fractions import Fraction
from typing import Any

from craps_core.betting.catalogue import COMMISSIONS, ODDS
from craps_core.betting.money import cents
from craps_core.betting.strategies.length import MAX_EVENING_GAMES
from craps_core.checks import number_text
from craps_ui.link.parameters.kinds import NONE, Parameter, choice, whole

MAX_EVENINGS = 10_000
LINE_BETS = ("pass", "dont-pass")
SYSTEMS = ("flat", "martingale", "paroli")


def write_money(amount: int | None) -> str:
    """Cents as plain dollars; nothing for no amount."""
    return "" if amount is None else number_text(Fraction(amount, 100))


def _money(name: str, default: int, title: str) -> Parameter[int]:
    return Parameter(name, default, lambda text: cents(text, title), write_money)


def money_or_none(name: str, default: int | None, title: str) -> Parameter[int | None]:
    """A limit in dollars, which can be left empty."""
    return Parameter(
        name,
        default,
        lambda text: None if text.strip() in ("", NONE) else cents(text, title),
        lambda amount: write_money(amount) or NONE,
    )


# An evening as links up to release 1.2 hold it. link/systems.py turns it into strategies.
BANKROLL = _money("bankroll", 200_00, "The bankroll")
STAKE = _money("stake", 10_00, "The stake")
TABLE_MAX = _money("table_max", 500_00, "The table maximum")
GOAL = money_or_none("goal", 400_00, "The goal")
LINE_BET = choice("bet", "The bet", LINE_BETS)
BET_ODDS = choice("odds", "The odds", tuple(ODDS))
SYSTEM = choice("system", "The system", SYSTEMS)
ROUNDS = whole("rounds", 100, "The number of games in an evening", 1, MAX_EVENING_GAMES)
EVENINGS = whole("evenings", 2_000, "The number of evenings", 10, MAX_EVENINGS)
EVENING: tuple[Parameter[Any], ...]
EVENING = (BANKROLL, STAKE, TABLE_MAX, GOAL, LINE_BET, BET_ODDS, SYSTEM, ROUNDS, EVENINGS)

COMMISSION = choice("commission", "The commission", COMMISSIONS)
EXPLAIN = choice("explain", "The choice to explain the bets", ("no", "yes"))
