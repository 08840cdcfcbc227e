"""Everything that a link can hold. These names and defaults are version 1 of the link format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from craps_core.accuracy import MAX_REPEATS
from craps_core.bets.catalogue import ODDS
from craps_core.bets.evenings import MAX_EVENINGS, SYSTEMS
from craps_core.bets.plan import LINES, MAX_EVENING_GAMES, cents
from craps_core.checks import exact_number, number_text, one_of, refusal, whole_number
from craps_core.dice import Dice, Weights, die_weights
from craps_core.hand import MAX_HAND_THROWS
from craps_core.result_check import Claim
from craps_core.rules import CASINO, RULE_NAMES, totals_set
from craps_core.simulation.streams import MAX_GAMES, game_count, seed_number
from craps_core.simulation.tally import MAX_THROWS

T = TypeVar("T")

CUSTOM = "custom"
NONE = "none"


@dataclass(frozen=True, eq=False)
class Parameter(Generic[T]):
    """One setting: its name in a link, its default, and how it is read and written."""

    name: str
    default: T
    read: Callable[[str], T]
    write: Callable[[T], str] = str


def percentage(text: str, title: str, low: str, high: str) -> Fraction:
    """A percentage written with or without its sign, as a share of 1."""
    number = exact_number(text.strip().removesuffix("%"))
    if number is None or not Fraction(low) <= number <= Fraction(high) or (number * 10**12) % 1:
        raise refusal(f"{title} must be from {low}% to {high}%, to 12 decimal places at most", text)
    return number / 100


def _percent(name: str, default: int, title: str, low: str, high: str) -> Parameter[Fraction]:
    return Parameter(
        name,
        Fraction(default, 100),
        lambda text: percentage(text, title, low, high),
        lambda share: number_text(share * 100),
    )


def _whole(name: str, default: int, title: str, low: int, high: int) -> Parameter[int]:
    return Parameter(name, default, lambda text: whole_number(text, title, low, high))


def _choice(name: str, title: str, choices: tuple[str, ...]) -> Parameter[str]:
    return Parameter(name, choices[0], lambda text: one_of(text, title, choices))


def _money(name: str, default: int, title: str) -> Parameter[int]:
    return Parameter(name, default, lambda text: cents(text, title), _write_money)


def _write_money(amount: int | None) -> str:
    return "" if amount is None else number_text(Fraction(amount, 100))


def _items(text: str) -> list[str]:
    return [] if text.strip() in ("", NONE) else text.split(",")


def _write_set(numbers: Iterable[int]) -> str:
    return ",".join(map(str, sorted(numbers))) or NONE


def _totals(name: str, default: frozenset[int]) -> Parameter[frozenset[int]]:
    return Parameter(name, default, lambda text: totals_set(_items(text)), _write_set)


def _read_faces(text: str) -> frozenset[int]:
    return frozenset(whole_number(face, "A face", 1, 6) for face in _items(text))


def _read_die(text: str) -> Weights:
    # With semicolons or spaces alone between the weights, no comma is taken for a separator.
    if ";" in text:
        return die_weights(text.replace(",", ".").split(";"))
    return die_weights(text.split(",") if "," in text else text.split())


def _write_die(weights: Weights | None) -> str:
    return "the same as die1" if weights is None else ",".join(map(number_text, weights))


def _read_rate(text: str) -> str:
    Claim.from_rate(1, text)
    return text.strip()  # Kept as text, because its digits say how far it was rounded.


GAMES = Parameter("games", 100_000, game_count)
SEED = Parameter("seed", 1, seed_number)
RULES = _choice("rules", "The rules", (*RULE_NAMES, CUSTOM))
FIRST_WINS = _totals("first_wins", CASINO.first_wins)
FIRST_LOSES = _totals("first_loses", CASINO.first_loses)
POINT_LOSES = _totals("point_loses", CASINO.point_loses)
DIE1: Parameter[Weights] = Parameter("die1", Dice().first, _read_die, _write_die)
DIE2: Parameter[Weights | None] = Parameter("die2", None, _read_die, _write_die)
TAIL = _whole("tail", 10, "The number of throws", 1, MAX_THROWS)

FACES = Parameter("faces", frozenset({1, 6}), _read_faces, _write_set)

SCALE = _choice("scale", "The scale", ("linear", "log"))
HAND = _whole("hand", 20, "The number of throws", 1, MAX_HAND_THROWS)

MEASURE = _choice("measure", "The figure to measure", ("win", "tail"))
ERROR_KIND = _choice("error_kind", "The kind of error", ("relative", "absolute"))
ERROR = _percent("error", 1, "The error", "0.00000001", "99")
CONFIDENCE = _percent("confidence", 95, "The confidence", "50", "99.9999")
POWER = _percent("power", 80, "The power", "50", "99.9999")
REPEATS = _whole("repeats", MAX_REPEATS, "The number of repeats", 1, MAX_REPEATS)
GIVEN = _choice("given", "The kind of result", ("wins", "rate"))
MY_GAMES = Parameter("my_games", 10_000, game_count)
MY_WINS = _whole("my_wins", 4_950, "The number of wins", 0, MAX_GAMES)
MY_RATE = Parameter("my_rate", "0.4950", _read_rate)

BANKROLL = _money("bankroll", 200_00, "The bankroll")
STAKE = _money("stake", 10_00, "The stake")
TABLE_MAX = _money("table_max", 500_00, "The table maximum")
GOAL: Parameter[int | None] = Parameter(
    "goal",
    400_00,
    lambda text: None if text.strip() in ("", NONE) else cents(text, "The goal"),
    lambda amount: _write_money(amount) or NONE,
)
LINE = _choice("bet", "The bet", LINES)
BET_ODDS = _choice("odds", "The odds", tuple(ODDS))
SYSTEM = _choice("system", "The system", SYSTEMS)
ROUNDS = _whole("rounds", 100, "The number of games in an evening", 1, MAX_EVENING_GAMES)
EVENINGS = _whole("evenings", 2_000, "The number of evenings", 10, MAX_EVENINGS)

CUSTOM_RULES = (FIRST_WINS, FIRST_LOSES, POINT_LOSES)
ALL: tuple[Parameter[Any], ...] = tuple(
    value for value in list(globals().values()) if isinstance(value, Parameter)
)
