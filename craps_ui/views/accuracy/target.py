"""The games that a target needs, the error's fall, and detecting a difference."""

from dataclasses import dataclass
from fractions import Fraction

import streamlit as st

from craps_core import Dice, InputError, games_needed
from craps_core.accuracy import (
    RUNS_PER_SIZE,
    SIZES,
    chance_within,
    games_to_detect,
    normal_is_poor,
)
from craps_core.estimates import proportion, z_score
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import counted
from craps_ui.charts import accuracy as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.actions import action
from craps_ui.shell.layout import Tile, answer, heading, tiles
from craps_ui.shell.state import current_link, update
from craps_ui.text.formats import (
    Measurement,
    decimal,
    in_points,
    percent,
    percents_apart,
    rough,
    significant,
    typed_percent,
)

ERROR_STOPS = [Fraction(digit, 10**power) for power in range(1, 8) for digit in (1, 2, 5)]
LEVEL_STOPS = [Fraction(level) / 100 for level in ("50", "80", "90", "95", "99", "99.9")]
EVEN = Fraction(1, 2)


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


def _games(count: int) -> str:
    return counted(count, "game") if count <= MAX_GAMES else f"about {rough(count)} games"


def games_for_target(link: Link, target: Target) -> None:
    """The answer, its controls, and the run at the current size."""
    size = typed_percent(target.size)
    within = f"{size} of its exact value" if target.relative else f"±{in_points(size)}"
    try:
        answer(
            f"It takes **{_games(target.games)}** to get the {target.name} within {within}, "
            f"{typed_percent(target.confidence)} of the time."
        )
    except InputError as error:
        answer(str(error))
    with st.container():
        if target.exists:
            _run_that_many(target)
    _target_controls(target)
    st.markdown(_how_the_run_did(link, target))


def _how_the_run_did(link: Link, target: Target) -> str:
    run = results.run(link.settings)
    hits = run.games_of_at_least(target.tail) if target.tail else run.wins
    figure = Measurement(proportion(hits, run.games), target.chance)
    met = abs(Fraction(hits, run.games) - target.chance) <= target.error
    verdict = f", so it {'met' if met else 'missed'} the target" if target.exists else ""
    return (
        f"Your run of {counted(run.games, 'game')} gave **{figure.value}** against the exact "
        f"**{figure.exact_text}**{verdict}. {figure.range_note}."
    )


def _run_that_many(target: Target) -> None:
    needed = target.games
    if target.chance in (0, 1):
        st.info("The outcome is certain, so a single game gives the exact value.")
    elif normal_is_poor(target.chance, needed):
        st.warning(
            "This is only a rough guide. It uses a bell curve (the normal approximation), which "
            "fits poorly when an outcome is expected fewer than 10 times."
        )
    if needed > MAX_GAMES:
        st.warning("That is above the limit of a trillion games. Allow a larger error.")
    else:
        controls.button("run_needed", f"Run {counted(needed, 'game')}", _run_needed, primary=True)


@action
def _run_needed() -> None:
    target = Target.of(current_link())
    if target.exists and target.games <= MAX_GAMES:
        update({p.GAMES: target.games})


def _target_controls(target: Target) -> None:
    with controls.together("target"), controls.in_a_row("165px"):
        controls.slider(p.accuracy.ERROR, "Error allowed", ERROR_STOPS, typed_percent)
        controls.slider(p.accuracy.CONFIDENCE, "Confidence", LEVEL_STOPS, typed_percent)
        controls.choice(
            p.accuracy.ERROR_KIND,
            "Kind of error",
            {"relative": "Relative", "absolute": "Absolute"},
            "With an exact chance of 50%, a relative error of 1% allows 49.5% to 50.5%. An "
            "absolute error of 1% (0.01) allows 49% to 51%.",
        )
        controls.choice(p.accuracy.MEASURE, "Chance of", {"win": "A win", "tail": "A long game"})
        if target.tail:
            controls.typed_count(p.TAIL, "Throws in a long game")


def formula(target: Target) -> None:
    """The formula for the games needed, with the visitor's numbers in it."""
    st.markdown("**games = z² × p × (1 − p) / e²**, rounded up")
    if not target.exists:
        st.markdown("Here p is 0, so a relative error makes e 0 too, and nothing divides by 0.")
        return
    needed, z = target.games, significant(z_score(float(target.confidence)), 7)
    chance = decimal(target.chance) if target.chance > EVEN else significant(target.chance)
    rest, error = significant(1 - target.chance), significant(target.error)
    size = typed_percent(target.size)
    allowed = f"{size} of p" if target.relative else in_points(size)
    squared = f"({error})²" if "×" in error else f"{error}²"
    st.markdown(
        f"- p = {chance}, the exact {target.name}\n"
        f"- e = {error}, the error allowed: {allowed}\n"
        f"- z = {z}, since {typed_percent(target.confidence)} of a bell curve lies within that "
        "many standard deviations of its middle"
    )
    if target.chance in (0, 1):
        st.markdown("That gives 0, because the outcome is certain. One game shows it.")
        return
    st.markdown(f"{z}² × {chance} × {rest} / {squared} gives **{_games(needed)}**.")
    caption = "The numbers are rounded here, but not in the calculation."
    if needed <= MAX_GAMES:
        met = percent(chance_within(needed, target.chance, target.error))
        caption += f" A run of that size meets the target with an exact chance of {met}."
    st.caption(caption)


def error_against_games(link: Link, target: Target) -> None:
    """The measured error beside the expected one."""
    if not 0 < float(target.chance) < 1:
        st.markdown("This outcome is certain, or too nearly so to draw: runs have no error.")
        return
    heading("100 times the games buys one more digit")
    s = link.settings
    measured = results.typical_errors(s.dice, s.rules, s.seed, target.chance, target.tail)
    charts.errors(measured, target.chance, target.relative)
    caption = f"Each dot is the typical (root-mean-square) error of {RUNS_PER_SIZE} fresh runs."
    if SIZES[0] * RUNS_PER_SIZE * min(target.chance, 1 - target.chance) < 1:
        caption += " Dots fall below the line where no run meets the rare outcome."
    st.caption(caption)


def detection(link: Link) -> None:
    """The games it takes to notice the edge, and to notice loaded dice."""
    dice, rules = link.settings.dice, link.settings.rules
    confidence, power = link[p.accuracy.CONFIDENCE], link[p.accuracy.POWER]
    win, fair = (results.exact(each, rules).win for each in (dice, Dice()))
    edge = "the house edge" if win < EVEN else "the player's edge" if win > EVEN else "an edge"
    figures = []
    for label, assumed, same in (
        (f"To detect {edge}", EVEN, "The game is exactly even"),
        ("To tell these dice from fair", fair, "They win exactly as often as fair dice"),
    ):
        games = games_to_detect(assumed, win, float(confidence), float(power))
        if games is None:
            figures.append(Tile(label, "Never", same))
        else:
            figures.append(Tile(label, _games(games), _telling(win, assumed, games)))
    tiles(*figures)
    st.markdown(
        f"Where there is a difference, a test of the wins at {typed_percent(confidence)} "
        f"confidence then finds it about {typed_percent(power)} of the time. That share is called "
        "its power."
    )
    controls.slider(p.accuracy.POWER, "Power", LEVEL_STOPS, typed_percent)


def _telling(win: Fraction, assumed: Fraction, games: int) -> str:
    if apart := percents_apart(win, assumed):
        note = f"Telling {apart[0]} from {apart[1]}"
    else:
        note = f"The chances are {in_points(percent(abs(win - assumed)))} apart"
    if games > MAX_GAMES:
        return f"{note}. Above the game limit"
    if normal_is_poor(assumed, games) or normal_is_poor(win, games):
        return f"{note}. Rough, with so few games"
    return note
