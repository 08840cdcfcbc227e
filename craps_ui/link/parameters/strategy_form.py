"""A strategy as a link spells it: "pass 10 odds 2x, come 10 odds 2x most 2".

Users store links, so no word here may change its meaning. A line is kept as a draft even if it
cannot be read or played, so that a fault costs only that line and can be mended.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from craps_core import InputError
from craps_core.betting.catalogue import EVERY_BET, ODDS
from craps_core.betting.money import cents
from craps_core.betting.strategies import PRESETS, Line, Strategy
from craps_core.betting.strategies.line import ENDS, MAX_COME_BETS, MOVES, WHENS
from craps_core.betting.strategies.strategy import MAX_LINES
from craps_core.checks import one_of
from craps_core.errors import quote
from craps_ui.link.parameters.bets import write_money
from craps_ui.link.parameters.kinds import NONE

# Four of these fit the 8 kB that proxies allow for an address.
MAX_CHARACTERS = 1_500
THEN = "then"


class Option(NamedTuple):
    """One of `Line`'s options: its name there, its default in a link, and each word's value."""

    name: str
    default: str
    values: dict[str, Any]


def _as_they_are(words: Iterable[str]) -> dict[str, str]:
    return {word: word for word in words}


OPTIONS = {
    "odds": Option("odds", "none", _as_they_are(ODDS)),
    "most": Option("most", "1", {str(most): most for most in range(1, MAX_COME_BETS + 1)}),
    "when": Option("when", "always", _as_they_are(WHENS)),
    "skip": Option("skip_point", "none", {"none": False, "point": True}),
    "win": Option("on_win", "next", _as_they_are(MOVES)),
    "loss": Option("on_loss", "restart", _as_they_are(MOVES)),
    "end": Option("at_end", "stay", _as_they_are(ENDS)),
}


@dataclass
class Stake:
    """A bet's name and the cents on it."""

    bet: str
    cents: int


# Stakes, steps and lines are held by keys that stay put when a neighbour is removed, so an edit
# that was made before the page could be redrawn still finds its place.
Step = dict[int, Stake]


@dataclass
class LineDraft:
    """A line that may contradict itself. `options` holds those that are not at their default."""

    steps: dict[int, Step]
    options: dict[str, str] = field(default_factory=dict)

    @property
    def stakes(self) -> list[Stake]:
        """Those of all the steps, in order."""
        return [stake for step in self.steps.values() for stake in step.values()]

    def choose(self, word: str, value: str) -> None:
        """Set one of the OPTIONS."""
        self.options[word] = one_of(value, f"The word after “{word}”", (*OPTIONS[word].values,))
        if value == OPTIONS[word].default:
            del self.options[word]

    def line(self) -> Line:
        """The line to play. It raises `InputError` for a contradiction."""
        steps = []
        for step in self.steps.values():
            names = [stake.bet for stake in step.values()]
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise InputError(f"{EVERY_BET[twice].title} stands twice in one step.")
            steps.append({stake.bet: Fraction(stake.cents, 100) for stake in step.values()})
        chosen = ((OPTIONS[word], value) for word, value in self.options.items())
        return Line(*steps, **{option.name: option.values[value] for option, value in chosen})


class Unread(NamedTuple):
    """Text that is no line, and why."""

    text: str
    problem: str


Lines = dict[int, LineDraft | Unread]
# A preset's name, or lines. With no lines, there is no strategy.
PresetOrLines = str | Lines


def read_strategy(text: str) -> PresetOrLines:
    """The strategy in a link. Only one past the limits is refused as a whole."""
    _check_length(text)
    # A link that was encoded twice still has its plus signs.
    parts = (" ".join(part.split()) for part in text.lower().replace("+", " ").split(","))
    lines = [part for part in parts if part]
    if len(lines) == 1 and lines[0] in (*PRESETS, NONE):
        return {} if lines[0] == NONE else lines[0]
    return checked({key: _draft_or_unread(line) for key, line in enumerate(lines, 1)})


def checked(lines: Lines) -> Lines:
    """The lines, if a link can hold them."""
    if len(lines) > MAX_LINES:
        raise InputError(f"A strategy can have {MAX_LINES} lines at most.")
    _check_length(write_strategy(lines))
    return lines


def _check_length(text: str) -> None:
    # A letter beyond ASCII takes the room of several.
    if len(text.encode(errors="replace")) > MAX_CHARACTERS:
        raise InputError(f"A strategy can take {MAX_CHARACTERS:,} characters of a link at most.")


def _draft_or_unread(text: str) -> LineDraft | Unread:
    try:
        return read_line(text)
    except InputError as error:
        return Unread(text, str(error))


def read_line(text: str) -> LineDraft:
    """One line: each word but "then" is followed by its value."""
    steps: list[list[Stake]] = [[]]
    options: dict[str, str] = {}
    words = iter(text.lower().split())
    for word in words:
        if word == THEN:
            steps.append([])
        elif word in EVERY_BET:
            amount = cents(next(words, ""), f"The stake on {EVERY_BET[word].title}")
            steps[-1].append(Stake(word, amount))
        elif word in options:
            raise InputError(f"“{word}” is given twice.")
        elif word in OPTIONS:
            options[word] = next(words, "")
        else:
            raise InputError(
                f"{quote(word)} is neither a bet nor an option. "
                "A line reads like “place-6 12 place-8 12” or “pass 10 odds 2x”."
            )
    if not all(steps):
        raise InputError("Every step needs a bet and its stake, such as “pass 10”.")
    draft = _numbered(steps)
    for word, value in options.items():
        draft.choose(word, value)
    return draft


def _numbered(steps: Iterable[Iterable[Stake]]) -> LineDraft:
    return LineDraft({key: dict(enumerate(step, 1)) for key, step in enumerate(steps, 1)})


def write_strategy(strategy: PresetOrLines) -> str:
    """The text that `read_strategy` reads back."""
    if isinstance(strategy, str):
        return strategy
    return ",".join(map(_write_line, strategy.values())) or NONE


def _write_line(line: LineDraft | Unread) -> str:
    if isinstance(line, Unread):
        return line.text
    steps = (
        " ".join(f"{stake.bet} {write_money(stake.cents)}" for stake in step.values())
        for step in line.steps.values()
    )
    options = (f"{word} {line.options[word]}" for word in OPTIONS if word in line.options)
    return " ".join([f" {THEN} ".join(steps), *options])


def draft_of(line: Line) -> LineDraft:
    """The draft that gives this line."""
    draft = _numbered([Stake(*stake) for stake in step] for step in line.stakes)
    for word, option in OPTIONS.items():
        spelling = {value: text for text, value in option.values.items()}
        draft.choose(word, spelling[line.options[option.name]])
    return draft


def lines_of(strategy: PresetOrLines, unit: int) -> Lines:
    """A strategy's lines. A preset's stakes follow the unit, in cents."""
    if not isinstance(strategy, str):
        return strategy
    preset = Strategy.named(strategy, Fraction(unit, 100))
    return {key: draft_of(line) for key, line in enumerate(preset.lines, 1)}
