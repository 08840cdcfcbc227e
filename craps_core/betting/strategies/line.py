"""A line of bets as data: its steps, and the way it moves between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from craps_core.betting.bet import Bet, Family, Timing
from craps_core.betting.catalogue import EVERY_BET, ODDS, bet_name, find_bet, line_name
from craps_core.betting.money import cents
from craps_core.checks import Number, one_of, refusal, whole_number
from craps_core.errors import InputError
from craps_core.rules import Rules
from craps_core.wording import listed

# Enough to double from a cent to the largest stake.
MAX_STEPS = 28
MAX_STEP_BETS = 12
MAX_COME_BETS = 6
MOVES = ("next", "back", "back-2", "restart", "stay")
ENDS = ("stay", "restart", "down")
WHENS = ("always", "point", "come-out")
OPTIONS = ("on_win", "on_loss", "at_end", "when", "skip_point", "odds", "most")
OFF_ON_COME_OUT = ("place", "buy", "hard")
SKIPS_POINT = ("place", "buy")

# Each bet's name and its stake in cents.
Stakes = tuple[tuple[str, int], ...]


@dataclass(frozen=True, init=False, repr=False)
class Line:
    """Steps, each a mapping from bets' names to dollars. docs/bets.md explains the options."""

    stakes: tuple[Stakes, ...]
    on_win: str
    on_loss: str
    at_end: str
    when: str
    skip_point: bool
    odds: str
    most: int

    def __init__(
        self,
        *steps: Mapping[str, Number],
        on_win: str = "next",
        on_loss: str = "restart",
        at_end: str = "stay",
        when: str = "always",
        skip_point: bool = False,
        odds: str = "none",
        most: int = 1,
    ) -> None:
        if not 1 <= len(steps) <= MAX_STEPS:
            raise InputError(f"A line needs 1 to {MAX_STEPS} steps, but it has {len(steps)}.")
        if not isinstance(skip_point, bool):
            raise refusal("Skipping the point must be True or False", skip_point)
        stakes, odds = _odds_apart(tuple(map(_stakes, steps)), one_of(odds, "The odds", (*ODDS,)))
        for name, value in {
            "stakes": stakes,
            "on_win": one_of(on_win, "The move after a win", MOVES),
            "on_loss": one_of(on_loss, "The move after a loss", MOVES),
            "at_end": one_of(at_end, "The move past the last step", ENDS),
            "when": one_of(when, "The time for a line's bets", WHENS),
            "skip_point": skip_point,
            "odds": odds,
            "most": whole_number(most, "The most come bets at once", 1, MAX_COME_BETS),
        }.items():
            object.__setattr__(self, name, value)
        if contradiction := _in_the_bets(self) or _in_the_options(self):
            raise InputError(contradiction)

    def __repr__(self) -> str:
        plain = Line.__init__.__kwdefaults__ or {}
        steps = [{name: c / 100 if c % 100 else c // 100 for name, c in s} for s in self.stakes]
        changed = (f"{name}={v!r}" for name, v in self.options.items() if v != plain[name])
        return f"Line({', '.join([*map(repr, steps), *changed])})"

    @property
    def steps(self) -> tuple[dict[str, Fraction], ...]:
        """The steps in dollars. `Line(*line.steps, **line.options)` gives the line back."""
        return tuple({name: Fraction(c, 100) for name, c in step} for step in self.stakes)

    @property
    def options(self) -> dict[str, Any]:
        """Every option by its name."""
        return {name: getattr(self, name) for name in OPTIONS}

    @property
    def bets(self) -> tuple[Bet, ...]:
        """The different bets in all the steps, without their odds."""
        names = dict.fromkeys(name for step in self.stakes for name, _ in step)
        return tuple(EVERY_BET[name] for name in names)

    def capped(self, most: int) -> "Line":
        """The line at a table that takes this many cents on a bet at most. Odds come on top."""
        steps = ({name: Fraction(min(c, most), 100) for name, c in step} for step in self.stakes)
        return Line(*steps, **self.options)

    def bets_at(self, rules: Rules) -> dict[str, Bet]:
        """Each bet with its odds as these rules settle it. Refuses one that the table lacks."""
        for bet in self.bets:
            find_bet(bet.name, rules)
        return {bet.name: find_bet(line_name(bet.name, self.odds), rules) for bet in self.bets}


def _stakes(step: object) -> Stakes:
    if not isinstance(step, Mapping):
        raise refusal("A step must give each bet its dollars, as in {'pass': 10}", step)
    if not 1 <= len(step) <= MAX_STEP_BETS:
        raise InputError(f"A step needs 1 to {MAX_STEP_BETS} bets, but it has {len(step)}.")
    return tuple(
        (name, cents(amount, f"The stake on {EVERY_BET[bet_name(name)].title}"))
        for name, amount in step.items()
    )


def _odds_apart(steps: tuple[Stakes, ...], odds: str) -> tuple[tuple[Stakes, ...], str]:
    """Reads pass-odds-2x as pass with the option of 2x odds."""
    parts = {name: name.partition("-odds-") for step in steps for name, _ in step}
    named = {odds, *(part[2] for part in parts.values())} - {"", "none"}
    if len(named) > 1:
        raise InputError(f"A line takes one size of odds, but it has {listed(sorted(named))}.")
    plain = tuple(tuple((parts[name][0], stake) for name, stake in step) for step in steps)
    return plain, named.pop() if named else "none"


def _in_the_bets(line: Line) -> str | None:
    """What contradicts a bet that rides until it is settled, if anything does."""
    bet = next((bet for bet in line.bets if bet.rides), None)
    if bet is None:
        return None
    if len(line.bets) > 1 and max(map(len, line.stakes)) == 1:
        mixed = listed(each.title for each in line.bets)
        return f"{mixed} cannot take turns in one line. Choose the same bet for every step."
    if len(line.bets) > 1 or max(map(len, line.stakes)) > 1:
        others = listed(other.title for other in line.bets if other is not bet) or "the other"
        return f"{bet.title} must stand alone in its line. Give {others} a line of its own."
    if len(line.stakes) > 1 and bet.timing is not Timing.COME_OUT:
        return f"{bet.title} takes one step only, but this line has {len(line.stakes)}."
    goes_up, allowed = {
        Timing.COME_OUT: ("on the come-out", "come-out"),
        Timing.POINT_ON: ("while a point is on", "point"),
        Timing.NEW_SHOOTER: ("for each new shooter", "always"),
        Timing.AFTER_SEVEN: ("after every 7", "always"),
    }[bet.timing]
    if line.when not in ("always", allowed):
        only = "while a point is on" if line.when == "point" else "on the come-out"
        return f"{bet.title} goes up {goes_up} and stays, so it cannot be up only {only}."
    if bet.family is Family.RUN and line.at_end == "down":
        return f"{bet.title} goes up {goes_up}, so it cannot come down after its last step."
    return None


def _in_the_options(line: Line) -> str | None:
    """An option that none of the line's bets can follow, if there is one."""
    first, titles = line.bets[0], listed(bet.title for bet in line.bets)
    if line.odds != "none" and first.family is not Family.LINE:
        return f"Odds go behind pass, come and their don'ts only, not behind {titles}."
    if line.most > 1 and first.timing is not Timing.POINT_ON:
        return f"Only come and don't come can have several bets up at once, not {titles}."
    if line.skip_point and not any(bet.kind in SKIPS_POINT for bet in line.bets):
        return f"Only place and buy bets can skip the point, not {titles}."
    resting = [bet.title for bet in line.bets if bet.kind in OFF_ON_COME_OUT]
    if line.when == "come-out" and resting:
        return f"{resting[0]} is off on the come-out, so it would never play if up only then."
    return None
