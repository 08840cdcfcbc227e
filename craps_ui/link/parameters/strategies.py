"""The parameters of /strategies."""

from dataclasses import replace

from craps_core.betting.money import cents
from craps_core.betting.strategies.length import MAX_EVENING_GAMES
from craps_core.checks import whole_number
from craps_ui.link.parameters.bets import MAX_EVENINGS, money_or_none, write_money
from craps_ui.link.parameters.kinds import NONE, Parameter, choice, whole
from craps_ui.link.parameters.strategy_form import PresetOrLines, read_strategy, write_strategy

MAX_UNIT = 10_000_00
MAX_PACE = 1_000
MAX_SHOOTERS = 200
MAX_HOURS = 24


def _strategy(name: str, default: str) -> Parameter[PresetOrLines]:
    return Parameter(name, read_strategy(default), read_strategy, write_strategy)


def _read_unit(text: str) -> int:
    return cents(text, "The unit", MAX_UNIT)


def _private_count(name: str) -> Parameter[int]:
    return Parameter(name, 0, lambda text: whole_number(text, "A place", 0, 10**6), private=True)


S1 = _strategy("s1", "pass")
S2 = _strategy("s2", "three-point-molly")
S3 = _strategy("s3", "iron-cross")
S4 = _strategy("s4", NONE)
SLOTS = dict(enumerate((S1, S2, S3, S4), 1))
# The visitor's own lines that a preset has replaced. One arrow key is enough to do that.
SET_ASIDE = {slot: replace(S4, name=f"s{slot}_aside", private=True) for slot in SLOTS}

UNIT = Parameter("unit", 10_00, _read_unit, write_money)
PACE = whole("pace", 100, "The number of throws in an hour", 1, MAX_PACE)
CLOCK = choice("clock", "The measure of an evening", ("shooters", "games", "hours"))
SHOOTERS = whole("shooters", 10, "The number of shooters", 1, MAX_SHOOTERS)
HOURS = whole("hours", 2, "The number of hours", 1, MAX_HOURS)
GAMES = whole("s_games", 100, "The number of games in an evening", 1, MAX_EVENING_GAMES)
LENGTHS = {"shooters": SHOOTERS, "games": GAMES, "hours": HOURS}
TABLE_MAX = money_or_none("s_table_max", None, "The table maximum")
BUY_IN = money_or_none("buy_in", 300_00, "The bankroll")
WIN_GOAL = money_or_none("win_goal", 200_00, "The gain to stop at")
EVENINGS = whole("s_evenings", 2_000, "The number of evenings", 10, MAX_EVENINGS)
SHOWN = whole("s_shown", 1, "The strategy to show", 1, len(SLOTS))
FOLLOWED = whole("s_follow", 1, "The evening to follow", 1, MAX_EVENINGS)

# The strategy whose editor is open, if any, and the first throw in view in each replay.
EDITING = _private_count("s_editing")
EVENING_FROM = _private_count("s_evening_from")
ROLLS_FROM = _private_count("s_rolls_from")
