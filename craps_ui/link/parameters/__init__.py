"""Everything that a link can hold. These names and defaults are version 1 of the link format.

The first three pages' parameters are here, and each other page has a module of its own.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from craps_core.checks import exact_number, number_text
from craps_core.dice import Dice, Weights, die_weights, seven_rate
from craps_core.hand import MAX_HAND_THROWS
from craps_core.rules import CASINO, RULE_NAMES, totals_set
from craps_core.simulation.streams import game_count, seed_number
from craps_core.simulation.tally import MAX_THROWS
from craps_ui.link.parameters import (
    accuracy,
    bets,
    check,
    explore,
    kept,
    live,
    rolls,
    strategies,
    student,
)
from craps_ui.link.parameters.kinds import (
    BY_NAME,
    NONE,
    Parameter,
    choice,
    faces,
    items,
    percentage,
    switch,
    whole,
    write_set,
)

CUSTOM = "custom"
RANDOM_SEED = "random"


def _totals(name: str, default: frozenset[int]) -> Parameter[frozenset[int]]:
    return Parameter(name, default, lambda text: totals_set(items(text)), write_set)


def _read_die(text: str) -> Weights:
    line = text.replace(" %", "%").rstrip(",; \t\n")
    # With semicolons or spaces alone between the weights, no comma is taken for a separator.
    if ";" in line:
        return die_weights(map(_weight, line.replace(",", ".").split(";")))
    return die_weights(map(_weight, line.split(",") if "," in line else line.split()))


def _weight(text: str) -> str:
    number = exact_number(text.strip()[:-1]) if text.strip().endswith("%") else None
    return text if number is None or number < 0 else number_text(number / 100)


def _optional(name: str, read: Callable[[str], Fraction]) -> Parameter[Fraction | None]:
    return Parameter(
        name,
        None,
        lambda text: None if text.strip() in ("", NONE) else read(text),
        lambda number: NONE if number is None else number_text(number),
    )


def _guess(name: str) -> Parameter[Fraction | None]:
    """A guess at a chance, in percent."""
    return _optional(
        name, lambda text: 100 * percentage(text.replace(",", "."), "A guess", "0", "100")
    )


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
# The second die, while the visitor has switched back to two alike.
SPARE_DIE = Parameter("spare_die", None, _read_die, _write_die, private=True)
SRR = _optional("srr", seven_rate)
TAIL = whole("tail", 10, "The number of throws", 1, MAX_THROWS)

FACES = faces("faces")
# What /compare loads when the dice are fair: an example, or those very dice. See `as_shown`.
LOADED = choice("loaded", "The loaded pair", ("example", "fair", "lent"))

SCALE = choice("scale", "The scale", ("linear", "log"))
HAND = whole("hand", 20, "The number of throws", 1, MAX_HAND_THROWS)

PREDICT = switch("predict", "Predict first")
GUESS_WIN, GUESS_LOADED, GUESS_LONG = GUESSES = tuple(
    map(_guess, ("guess_win", "guess_loaded", "guess_long"))
)
# Where each guess waits while an exercise asks for its own.
EARLIER_GUESSES = {each: _guess(f"earlier_{each.name}") for each in GUESSES}
EXERCISE = student.exercise()
SAW = student.saw()
KEPT = kept.slots()
CLASS_SEEDS = switch("class_seeds", "Own throws", on=True, private=True)
CLASS_PREDICT = switch("class_predict", "Predict first", private=True)

CUSTOM_RULES = (FIRST_WINS, FIRST_LOSES, POINT_LOSES)
RESETTABLE: tuple[Parameter[Any], ...] = (
    *(GAMES, SEED, RULES, *CUSTOM_RULES, DIE1, DIE2, SRR),
    *(TAIL, LOADED, SCALE, HAND),
)
RUN = "run"
# What a task can set: the run, and the settings of a page that has its own.
TASK_PARTS = {RUN: (*RESETTABLE, FACES, PREDICT)} | {
    page.__name__.rpartition(".")[2]: tuple(
        each for each in vars(page).values() if isinstance(each, Parameter) and not each.private
    )
    for page in (explore, accuracy, bets, strategies)
}
TASK = student.task(TASK_PARTS)
# The first three pages' parameters lead a link, although the others were imported first.
_LEADING = list(BY_NAME).index(GAMES.name)
_DECLARED = tuple(BY_NAME.values())
ALL = tuple(each for each in _DECLARED[_LEADING:] + _DECLARED[:_LEADING] if not each.private)

__all__ = ["BY_NAME", "accuracy", "bets", "check", "explore", "live", "rolls", "strategies"]
