"""Everything that a link can hold. These names and defaults are version 1 of the link format.

The first three pages' parameters are here, and each other page has a module of its own.
"""

from typing import Any

from craps_core.checks import number_text, whole_number
from craps_core.dice import Dice, Weights, die_weights
from craps_core.hand import MAX_HAND_THROWS
from craps_core.rules import CASINO, RULE_NAMES, totals_set
from craps_core.simulation.streams import game_count, seed_number
from craps_core.simulation.tally import MAX_THROWS
from craps_ui.parameters import accuracy, bets, check, rolls, strategies
from craps_ui.parameters.kinds import Parameter, choice, items, whole, write_set

CUSTOM = "custom"


def _totals(name: str, default: frozenset[int]) -> Parameter[frozenset[int]]:
    return Parameter(name, default, lambda text: totals_set(items(text)), write_set)


def _read_faces(text: str) -> frozenset[int]:
    return frozenset(whole_number(face, "A face", 1, 6) for face in items(text))


def _read_die(text: str) -> Weights:
    # With semicolons or spaces alone between the weights, no comma is taken for a separator.
    if ";" in text:
        return die_weights(text.replace(",", ".").split(";"))
    return die_weights(text.split(",") if "," in text else text.split())


def _write_die(weights: Weights | None) -> str:
    return "the same as die1" if weights is None else ",".join(map(number_text, weights))


GAMES = Parameter("games", 100_000, game_count)
SEED = Parameter("seed", 1, seed_number)
RULES = choice("rules", "The rules", (*RULE_NAMES, CUSTOM))
FIRST_WINS = _totals("first_wins", CASINO.first_wins)
FIRST_LOSES = _totals("first_loses", CASINO.first_loses)
POINT_LOSES = _totals("point_loses", CASINO.point_loses)
DIE1: Parameter[Weights] = Parameter("die1", Dice().first, _read_die, _write_die)
DIE2: Parameter[Weights | None] = Parameter("die2", None, _read_die, _write_die)
TAIL = whole("tail", 10, "The number of throws", 1, MAX_THROWS)

FACES = Parameter("faces", frozenset({1, 6}), _read_faces, write_set)

SCALE = choice("scale", "The scale", ("linear", "log"))
HAND = whole("hand", 20, "The number of throws", 1, MAX_HAND_THROWS)

CUSTOM_RULES = (FIRST_WINS, FIRST_LOSES, POINT_LOSES)
_DECLARED = [dict(globals()), *map(vars, (accuracy, check, rolls, bets, strategies))]
ALL: tuple[Parameter[Any], ...] = tuple(
    dict.fromkeys(
        value for names in _DECLARED for value in names.values() if isinstance(value, Parameter)
    )
)
