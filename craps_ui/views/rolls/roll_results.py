"""What the dice in a log would do at craps, and the games that its rolls make."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from craps_core import Dice, InputError, Rules
from craps_core.checks import number_text
from craps_core.inference.counted_dice import (
    CountedDice,
    controlled_as_counted,
    mean_throws,
    weighted_as_counted,
)
from craps_core.inference.fairness import Findings
from craps_core.simulation.play import replay
from craps_core.wording import counted
from craps_ui.charts import lengths as length_charts
from craps_ui.charts.base import FAIR_EXACT
from craps_ui.edits.actions import action
from craps_ui.link.routes import dice_changes
from craps_ui.runtime import results
from craps_ui.shared.readers import SlimLog
from craps_ui.shared.roll_entries import confirmed_rolls
from craps_ui.shell import controls
from craps_ui.shell.layout import Tile, fold, heading, measured_tile, tiles
from craps_ui.shell.state import current_link, remembered, update
from craps_ui.text.formats import NUMBER, Measurement

LENGTH_BINS = 12

Model = Callable[[Findings, Rules], CountedDice | None]


def win_chance(findings: Findings, rules: Rules) -> None:
    """What dice like the counted ones would do, and the buttons that adopt them."""
    heading("What would they do at craps?")
    weighted, controlled = remembered(
        "_counted_dice", (findings, rules), lambda: _both_models(findings, rules)
    )
    with st.container():
        if weighted:
            which = "Dice weighted as counted"
            if len(findings.dice) == 1:
                which = "Two dice like this one"
            elif weighted.dice.throws_per_seven:
                which += f", with {_rate(weighted.dice)},"
            _offer(which, weighted, rules)
            _adopt("use_dice", "Use these dice", weighted_as_counted, weighted.dice)
        else:
            st.markdown(
                f"{'Totals' if findings.totals else 'Sevens'} alone do not determine the weights "
                "of the faces. To play with those here, record both faces of each roll."
            )
    with st.container():
        if controlled:
            _offer(f"A shooter with fair dice and {_rate(controlled.dice)}", controlled, rules)
            _adopt("use_sevens", "Use this rate of sevens", controlled_as_counted, controlled.dice)
        elif findings.sevens:
            st.markdown("There are too few sevens to give a rate for dice control.")


def _both_models(findings: Findings, rules: Rules) -> list[CountedDice | None]:
    return [model(findings, rules) for model in (weighted_as_counted, controlled_as_counted)]


def _rate(dice: Dice) -> str:
    rate = dice.throws_per_seven
    return f"one 7 in {number_text(rate)} throws" if rate and rate > 1 else "a 7 on every throw"


def _offer(which: str, offered: CountedDice, rules: Rules) -> None:
    win = Measurement(offered.win, results.exact(Dice(), rules).win, exact_is_own=False)
    st.markdown(
        f"{which} would win **{win.value}** of games (likely range {win.range}), against "
        f"{win.exact_text} for fair dice."
    )


@action
def _use_dice(weighted: bool) -> None:
    # The rolls may have been changed since the button was drawn.
    rolls, model = confirmed_rolls(), weighted_as_counted if weighted else controlled_as_counted
    offered = model(rolls.findings, current_link().settings.rules) if rolls else None
    if offered is None:
        raise InputError("The rolls that are entered now give no such dice.")
    update(dice_changes(offered.dice))


def _adopt(name: str, label: str, model: Model, shown: Dice) -> None:
    weighted = model is weighted_as_counted
    controls.button(name, label, partial(_use_dice, weighted), primary=weighted)
    if current_link().settings.dice == shown:
        st.success("Every page and the link now use these dice.")


def games_played(rolls: SlimLog, rules: Rules) -> None:
    """The games that the rolls make, in the order they were thrown. They are played on opening."""
    fold("games_rolls", "The games in these rolls", lambda: _games(rolls, rules))


def _games(rolls: SlimLog, rules: Rules) -> None:
    totals, counts = rolls.totals, rolls.findings.totals
    if totals is None or counts is None:
        st.markdown("Games need the rolls of two dice in order, which this input does not give.")
        return
    games = remembered("_replay", (hash(totals), rules), lambda: replay(totals, rules))
    fair = results.exact(Dice(), rules)
    unfinished = ""
    if games.unfinished_throws:
        unfinished = (
            f" The last game is unfinished after {counted(games.unfinished_throws, 'throw')}, "
            f"with a point of {games.unfinished_point}, and is not counted."
        )
    st.markdown(
        f"In order, they make **{counted(games.games, 'game')}**: {games.wins:,} won and "
        f"{games.games - games.wins:,} lost.{unfinished}"
    )
    if games.games:
        win = Measurement(games.win, fair.win, exact_is_own=False)
        mean = Measurement(
            mean_throws(games, counts, rules), fair.mean_throws, NUMBER, exact_is_own=False
        )
        length = measured_tile("Mean throws", mean)
        if not mean.has_range:
            length = length._replace(note="No range: too few games, or too uneven dice")
        tiles(
            measured_tile("Share won", win),
            Tile("Fair dice would win", win.exact_text, "Exact"),
            length,
            Tile("Fair dice would take", mean.exact_text, "Exact mean throws"),
        )
        lengths, chances = games.length_counts(LENGTH_BINS), fair.length_chances(LENGTH_BINS)
        length_charts.histogram(lengths, chances, known=FAIR_EXACT)
