"""The games that a target needs, the error's fall, repeated runs, and detecting a difference."""

from dataclasses import dataclass
from fractions import Fraction

import streamlit as st

from craps_core import Dice, InputError, games_needed
from craps_core.accuracy import (
    RUNS_PER_SIZE,
    Repeats,
    chance_ahead,
    chance_within,
    games_to_detect,
    normal_is_poor,
)
from craps_core.estimates import proportion
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import counted
from craps_ui import controls, results
from craps_ui import parameters as p
from craps_ui.charts import accuracy as charts
from craps_ui.formats import Figure, percent, rough, typed_percent
from craps_ui.layout import Tile, answer, fold, heading, measured_tile, tiles
from craps_ui.link import Link
from craps_ui.state import update
from craps_ui.tables import Row, exactly, table

ERROR_STOPS = [Fraction(digit, 10**power) for power in range(1, 8) for digit in (1, 2, 5)]
LEVEL_STOPS = [Fraction(level) / 100 for level in ("50", "80", "90", "95", "99", "99.9")]
REPEAT_STOPS = [10, 20, 50, 100, 200, 500, 1000]
INTERVALS_SHOWN = 100


@dataclass(frozen=True)
class Target:
    """The figure being measured, and how close the measurement has to come."""

    name: str
    tail: int | None
    chance: Fraction
    relative: bool
    size: Fraction

    @classmethod
    def of(cls, link: Link) -> "Target":
        """The target that the link describes."""
        exact = results.exact(link.settings.dice, link.settings.rules)
        tail = link[p.TAIL] if link[p.accuracy.MEASURE] == "tail" else None
        name = f"chance of {tail:,} or more throws" if tail else "win chance"
        chance = results.long_game(exact, tail) if tail else exact.win
        return cls(
            name, tail, chance, link[p.accuracy.ERROR_KIND] == "relative", link[p.accuracy.ERROR]
        )

    @property
    def error(self) -> Fraction:
        """The distance from the exact chance that is allowed."""
        return self.size * self.chance if self.relative else self.size

    def games(self, confidence: Fraction) -> int:
        """The games needed. It raises `InputError` if no number of games will do."""
        if self.relative:
            return games_needed(self.chance, self.size, confidence)
        return games_needed(self.chance, absolute_error=self.size, confidence=confidence)


def _games(count: int) -> str:
    return counted(count, "game") if count <= MAX_GAMES else f"about {rough(count)} games"


def games_for_target(link: Link, target: Target) -> None:
    """The answer, its controls, and the run at the current size."""
    confidence = link[p.accuracy.CONFIDENCE]
    needed = None
    try:
        needed = target.games(confidence)
    except InputError as error:
        answer(str(error))
    else:
        size = typed_percent(target.size)
        within = (
            f"{size} of its exact value" if target.relative else f"±{size[:-1]} percentage points"
        )
        answer(
            f"It takes **{_games(needed)}** to get the {target.name} within {within}, "
            f"{typed_percent(confidence)} of the time."
        )
    with st.container():
        if needed:
            _run_that_many(needed, target)
    _target_controls(target)
    run = results.run(link.settings)
    figure = Figure(run.at_least(target.tail) if target.tail else run.win, target.chance)
    gap = abs(Fraction(figure.estimate.value) - target.chance)
    st.markdown(
        f"Your run of {counted(run.games, 'game')} gave **{figure.value}** (likely range "
        f"{figure.range}) against the exact **{figure.exact_text}**, so it "
        f"{'met' if gap <= target.error else 'missed'} the target."
    )


def _run_that_many(needed: int, target: Target) -> None:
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
        label = f"Run {counted(needed, 'game')}"
        st.button(
            label, key="run_needed", type="primary", on_click=update, args=({p.GAMES: needed},)
        )


def _target_controls(target: Target) -> None:
    grid = st.grid(4, min_column_width=165, gap=("small", "medium"))
    with grid:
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


def error_against_games(link: Link, target: Target) -> None:
    """The measured error beside the expected one."""
    heading("100 times the games buys one more digit")
    if not 0 < float(target.chance) < 1:
        st.markdown("This outcome is certain, or too nearly so to draw: runs have no error.")
        return
    s = link.settings
    measured = results.typical_errors(s.dice, s.rules, s.seed, target.chance, target.tail)
    charts.errors(measured, target.chance, target.relative)
    st.caption(f"Each dot is the typical (root-mean-square) error of {RUNS_PER_SIZE} fresh runs.")


def repeated_runs(link: Link, target: Target) -> None:
    """The whole experiment, many times over."""
    s, count, confidence = (
        link.settings,
        link[p.accuracy.REPEATS],
        float(link[p.accuracy.CONFIDENCE]),
    )
    heading(f"Repeat the run of {counted(s.games, 'game')}")
    controls.slider(p.accuracy.REPEATS, "Repeats", REPEAT_STOPS)
    repeats = results.repeat(s.dice, s.rules, s.games, s.seed, count, target.tail)
    wins = results.repeat(s.dice, s.rules, s.games, s.seed, count, None)
    win = results.exact(s.dice, s.rules).win
    shown = Repeats(s.games, repeats.hits[:INTERVALS_SHOWN]).intervals(confidence)
    met = repeats.within(target.chance, target.error)
    on_target = Figure(proportion(met, count), chance_within(s.games, target.chance, target.error))
    ahead = Figure(proportion(wins.ahead, count), chance_ahead(s.games, win))
    by_luck = " by luck" if win <= Fraction(1, 2) else ""
    tiles(
        measured_tile(f"{met:,} of {count:,} met the target", on_target, with_exact=True),
        measured_tile(f"Player ahead{by_luck}", ahead, with_exact=True),
        Tile(
            "Ranges that miss",
            f"{sum(not estimate.covers(target.chance) for estimate in shown)} of {len(shown)}",
            f"Expect about {typed_percent(1 - link[p.accuracy.CONFIDENCE])} of them to miss",
        ),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        charts.spread(repeats, target.chance)
    with right:
        charts.intervals(shown, target.chance)
    fold("Every repeat", lambda: _repeats_table(repeats, target, confidence))


def _repeats_table(repeats: Repeats, target: Target, confidence: float) -> None:
    digits = Figure(proportion(repeats.hits[0], repeats.games), None).decimals
    rows: list[Row] = [
        {
            "Run": run,
            "Simulated": exactly(estimate.value, decimals=digits),
            "From": exactly(estimate.low, decimals=digits),
            "To": exactly(estimate.high, decimals=digits),
            "Exact": exactly(float(target.chance), decimals=digits),
        }
        for run, estimate in enumerate(repeats.intervals(confidence), start=1)
    ]
    table("repeats", rows, "The estimate and range of every repeated run")


def detection(link: Link) -> None:
    """The games it takes to notice the edge, and to notice loaded dice."""
    heading("How many games before a difference shows?")
    rules, confidence, power = (
        link.settings.rules,
        link[p.accuracy.CONFIDENCE],
        link[p.accuracy.POWER],
    )
    win, fair = (results.exact(dice, rules).win for dice in (link.settings.dice, Dice()))
    edge = "house" if win <= Fraction(1, 2) else "player's"
    figures = []
    for label, assumed, same in (
        (f"To detect the {edge} edge", Fraction(1, 2), "The game is exactly even"),
        ("To tell these dice from fair", fair, "They win exactly as often as fair dice"),
    ):
        games = games_to_detect(assumed, win, float(confidence), float(power))
        if games is None:
            figures.append(Tile(label, "Never", same))
            continue
        note = f"Telling {percent(win)} from {percent(assumed)}"
        if games > MAX_GAMES:
            note += ". Above the game limit"
        elif normal_is_poor(assumed, games) or normal_is_poor(win, games):
            note += ". Rough, with so few games"
        figures.append(Tile(label, _games(games), note))
    tiles(*figures)
    st.markdown(
        f"Counting wins alone, a test at {typed_percent(confidence)} confidence then finds the "
        f"difference {typed_percent(power)} of the time. That share is called its power."
    )
    controls.slider(p.accuracy.POWER, "Power", LEVEL_STOPS, typed_percent)
