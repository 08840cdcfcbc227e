"""A kept run in a link: games~seed~rules~die1~die2~srr~name."""

from typing import Any, NamedTuple

from craps_core import Dice, InputError, Rules
from craps_core.checks import number_text
from craps_core.dice import seven_rate
from craps_core.simulation.streams import game_count, seed_number
from craps_ui.link.parameters.kinds import NONE, Parameter, items, write_set
from craps_ui.link.settings import NAMES_OF_RULES, Settings

LETTERS = "ABCDEF"
LONGEST_NAME = 30
PARTS = ("games", "seed", "rules", "die1", "die2", "srr", "name")


class KeptRun(NamedTuple):
    """Settings that the visitor has pinned, under a name of their choice."""

    settings: Settings
    name: str


def read_name(text: str) -> str:
    """One short line of the visitor's text."""
    name = " ".join(text.encode(errors="replace").decode().split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A name has 1 to {LONGEST_NAME} characters, and this has {len(name):,}.")
    return name


def write_settings(settings: Settings) -> str:
    """All parts but the name. Equal settings give equal text."""
    dice, rules = settings.dice, settings.rules
    totals = (rules.first_wins, rules.first_loses, rules.point_loses)
    parts = (
        settings.games,
        settings.seed,
        NAMES_OF_RULES.get(rules) or ".".join(map(write_set, totals)),
        ",".join(map(number_text, dice.first)),
        "" if dice.second == dice.first else ",".join(map(number_text, dice.second)),
        number_text(dice.throws_per_seven) if dice.throws_per_seven else "",
    )
    return "~".join(map(str, parts))


def _read(text: str) -> KeptRun | None:
    if text.strip() in ("", NONE):
        return None
    parts = text.split("~", len(PARTS) - 1)
    if len(parts) < len(PARTS):
        raise InputError(f"A kept run is written {'~'.join(PARTS)}.")
    return KeptRun(read_settings("~".join(parts[:-1])), read_name(parts[-1]))


def read_settings(text: str) -> Settings:
    """The opposite of `write_settings`."""
    games, seed, rules, first, second, rate = text.split("~")
    dice = Dice(
        items(first), items(second) or None, throws_per_seven=seven_rate(rate) if rate else None
    )
    return Settings(dice, _read_rules(rules), game_count(games), seed_number(seed))


def _read_rules(text: str) -> Rules:
    # Rules reads the totals, and names a bad one.
    totals: list[Any] = [items(each) for each in text.split(".")]
    return Rules(*totals) if len(totals) == 3 else Rules.named(text)


def _write(kept: KeptRun | None) -> str:
    return NONE if kept is None else f"{write_settings(kept.settings)}~{kept.name}"


def slots() -> dict[str, Parameter[KeptRun | None]]:
    """Declare a parameter for each letter."""
    return {letter: Parameter(f"kept_{letter.lower()}", None, _read, _write) for letter in LETTERS}
