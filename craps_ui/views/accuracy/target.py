"""How close a run has to come, the games that this takes, and its controls."""

from dataclasses import dataclass, replace
from fractions import Fraction

from craps_core import InputError, games_needed
from craps_core.inference.accuracy import chance_within, normal_is_poor
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import counted
from craps_ui.edits.actions import action
from craps_ui.link import Link, Settings
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.state import current_link, update
from craps_ui.text.formats import MOST_DECIMALS, in_points, percent, typed_percent
from craps_ui.text.words import dice_in_words, games_in_words

RARE = 0.001
ERROR_STOPS = [Fraction(digit, 10**power) for power in range(1, 8) for digit in (1, 2, 5)]
LEVEL_STOPS = [Fraction(level) / 100 for level in ("50", "80", "90", "95", "99", "99.9")]
KINDS = {"relative": "Relative", "absolute": "Absolute"}
KINDS_EXPLAINED = (
    "With an exact chance of 50%, a relative error of 1% allows 49.5% to 50.5%. An absolute "
    "error of 1 percentage point allows 49% to 51%."
)


@dataclass(frozen=True)
class Target:
    """The figure being measured, how close the measurement has to come, and how often."""

    name: str
    tail: int | None
    chance: Fraction
    relative: bool
    size: Fraction
    confidence: Fraction

    @classmethod
    def of(cls, link: Link) -> "Target":
        """The target that the link describes."""
        exact = results.exact(link.settings.dice, link.settings.rules)
        tail = link[p.TAIL] if link[p.accuracy.MEASURE] == "tail" else None
        return cls(
            name=f"chance of {tail:,} or more throws" if tail else "win chance",
            tail=tail,
            chance=results.long_game(exact, tail) if tail else exact.win,
            relative=link[p.accuracy.ERROR_KIND] == "relative",
            size=link[p.accuracy.ERROR],
            confidence=link[p.accuracy.CONFIDENCE],
        )

    @property
    def exists(self) -> bool:
        """Whether a run can meet or miss it. No error is relative to a chance of 0."""
        return self.error > 0

    @property
    def error(self) -> Fraction:
        """The distance from the exact chance that is allowed."""
        return self.size * self.chance if self.relative else self.size

    @property
    def games(self) -> int:
        """The games needed. It raises `InputError` unless the target exists."""
        if self.relative:
            return games_needed(self.chance, self.size, self.confidence)
        return games_needed(self.chance, absolute_error=self.size, confidence=self.confidence)

    @property
    def can_be_run(self) -> bool:
        """Whether a run may have the games needed."""
        return self.exists and self.games <= MAX_GAMES

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        """The lowest and the highest share that meet it."""
        zero, one = Fraction(0), Fraction(1)
        return max(self.chance - self.error, zero), min(self.chance + self.error, one)

    def written(self, share: Fraction) -> str:
        """A share, with the decimals that give the error two digits."""
        enough = (n for n in range(2, MOST_DECIMALS) if self.error * 10 ** (n + 1) >= 1)
        return percent(share, next(enough, MOST_DECIMALS) if self.exists else 2)


def answer_in_words(target: Target, settings: Settings) -> str:
    """How runs of the pictured size do, the games needed, and those for the other kind of error."""
    dice = f"With {dice_in_words(settings.dice)}"
    try:
        needed = _needed(target, "**")
    except InputError as error:
        return f"{dice}: {error}"
    if target.chance in (0, 1):
        return f"{dice}, **the outcome is certain**, so a single game gives the exact value."
    rate = f"share of games with {target.tail:,} or more throws" if target.tail else "win rate"
    met = chance_within(settings.games, target.chance, target.error)
    other = replace(target, relative=not target.relative)
    low, high = map(target.written, target.ends)
    ends = f" ({low} to {high})" * (low != high)
    return (
        f"{dice}, a run of **{counted(settings.games, 'game')}** gives a {rate} {_aim(target)}"
        f"{ends} **{_how_often(met)}**. To do so {typed_percent(target.confidence)} of the time "
        f"takes {needed}. Being {_aim(other)} is another aim, which takes {_needed(other)}."
    )


def _how_often(chance: float) -> str:
    """A float cannot tell certainty from its neighbours, so neither end is claimed."""
    if RARE < chance < 1 - RARE:
        return f"{percent(chance, 1)} of the time"
    return "practically always" if chance > RARE else "practically never"


def _needed(target: Target, bold: str = "") -> str:
    # The formula's bell curve fits poorly where one outcome is expected only a few times.
    is_rough = normal_is_poor(target.chance, target.games)
    return f"{bold}{games_in_words(target.games)}{bold}" + " (only a rough guide)" * is_rough


def _aim(target: Target) -> str:
    """Which error is meant."""
    size = typed_percent(target.size)
    if target.relative:
        return f"within {size} of the exact {target.written(target.chance)}"
    return f"within {in_points(size)} either way"


def tools(target: Target) -> None:
    """The controls under the chart."""
    with controls.together("target"):
        with controls.in_a_row("min(45%, 10rem)", stretch=False):
            controls.slider(
                p.accuracy.ERROR, "Error allowed", ERROR_STOPS, typed_percent, live=True
            )
            controls.slider(
                p.accuracy.CONFIDENCE, "Confidence", LEVEL_STOPS, typed_percent, live=True
            )
        with controls.in_a_row("auto", stretch=False):
            controls.choice(p.accuracy.ERROR_KIND, "Kind of error", KINDS, KINDS_EXPLAINED)
            controls.choice(
                p.accuracy.MEASURE, "Chance of", {"win": "A win", "tail": "A long game"}
            )
            if target.tail:
                controls.typed_count(p.TAIL, "Throws in a long game")
        if target.can_be_run:
            label = f"Run {counted(target.games, 'game')}"
            controls.button("run_needed", label, _run_needed, primary=True)


@action
def _run_needed() -> None:
    target = Target.of(current_link())
    if target.can_be_run:
        update({p.GAMES: target.games})
