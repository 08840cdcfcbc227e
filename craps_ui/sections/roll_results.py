"""What a log of real rolls says about the dice."""

import streamlit as st

from craps_core import Dice, Rules
from craps_core.dice import FACES
from craps_core.fairness import MONTE_CARLO_TRIALS, FairnessTest, fairness_tests, win_chance_range
from craps_core.play import replay
from craps_core.rolls import RollLog
from craps_core.wording import counted, listed
from craps_ui import results
from craps_ui.charts import lengths as length_charts
from craps_ui.charts import run as charts
from craps_ui.charts.base import FAIR_EXACT, OBSERVED
from craps_ui.formats import NUMBER, Figure, percent
from craps_ui.layout import Tile, answer, fold, heading, measured_tile, tiles
from craps_ui.link import Settings
from craps_ui.sections.roll_input import Rolls
from craps_ui.sections.settings import dice_changes
from craps_ui.state import remembered, update
from craps_ui.tables import Row, beside, table

LENGTH_BINS = 12
SMALLEST_P_SHOWN = 0.0001


def fairness(log: RollLog, seed: int) -> None:
    """The verdict, then each die and the totals against what fair dice would give."""
    counts = (log.face_counts, log.total_counts, seed)
    tests = remembered("_fairness", counts, lambda: fairness_tests(*counts))
    dice = [[], ["the die"], ["die 1", "die 2"]][len(log.face_counts)]
    named = dict(zip([*dice, "the totals"], tests, strict=False))
    heading("The verdict")
    if suspects := [name for name, test in named.items() if test.suspicious]:
        answer(f"**There are signs of bias** in {listed(suspects)}: luck rarely strays this far.")
    else:
        answer(
            f"**No sign of bias** in {counted(log.rolls, 'roll')}. That does not prove fairness: "
            f"{_could_miss(tests[0])}"
        )
    for column, (name, test) in zip(st.columns(len(tests)), named.items(), strict=True):
        with column:
            _one_test(name.capitalize(), test)
    fold("The counts and the test", lambda: _working(named))


def _could_miss(test: FairnessTest) -> str:
    if test.could_miss == 1:
        return "so few rolls could miss almost any bias."
    subject = "a face" if test.values == FACES else "a 7"
    return (
        f"this many rolls could miss {subject} that comes up as often as "
        f"{percent(test.could_miss, 1)} of the time, in place of {percent(max(test.expected), 1)}."
    )


def _one_test(name: str, test: FairnessTest) -> None:
    st.subheader(name, anchor=False)
    titles = ("Face" if test.values == FACES else "Total", "Share of rolls", OBSERVED, FAIR_EXACT)
    alt_text = f"{name}: observed shares beside those of fair dice."
    charts.shares(test.values, test.observed, test.expected, titles, alt_text)
    tiny = test.p_value < SMALLEST_P_SHOWN
    often = f"less than {percent(SMALLEST_P_SHOWN)}" if tiny else percent(test.p_value, 1)
    verdict = "That points to a bias." if test.suspicious else f"But {_could_miss(test)}"
    st.caption(f"Fair dice stray this far {often} of the time (the p-value). {verdict}")


def _working(tests: dict[str, FairnessTest]) -> None:
    rows: list[Row] = [
        {
            "Of": name.capitalize(),
            "Value": value,
            "Rolls": count,
            **beside(Figure(observed, expected), OBSERVED, FAIR_EXACT),
        }
        for name, test in tests.items()
        for value, count, observed, expected in zip(
            test.values, test.counts, test.observed, test.expected, strict=True
        )
    ]
    table("rolls", rows, "How often each face and total came up")
    for name, test in tests.items():
        method = "the chi-square distribution"
        if test.monte_carlo:
            method = f"{MONTE_CARLO_TRIALS:,} simulated fair logs, as the counts are small"
        st.caption(
            f"{name.capitalize()}: chi-square {test.statistic:,.2f}, with its p-value from "
            f"{method}. Below {percent(test.threshold)} counts as a sign of bias."
        )
    st.caption(
        "The tests share one 5% chance of a false alarm. A bias “could be missed” if it would be "
        "caught less than four times in five; with few rolls that size is approximate."
    )


def win_chance(log: RollLog, settings: Settings) -> None:
    """What dice weighted as counted would do, and the button that adopts them."""
    heading("What would they do at craps?")
    if not log.face_counts:
        st.markdown(
            "Totals alone do not determine the weights of the faces: different dice can give the "
            "same totals. To play with your dice here, record both faces of each roll."
        )
        return
    dice = Dice(*log.face_counts)
    fair = results.exact(Dice(), settings.rules).win
    win = Figure(win_chance_range(log.face_counts, settings.rules, settings.seed), fair)
    which = "Two dice like this one" if len(log.face_counts) == 1 else "Dice weighted as counted"
    st.markdown(
        f"{which} would win **{win.value}** of games, against {win.exact_text} for fair dice. "
        f"From {counted(log.rolls, 'roll')}, the likely range is **{win.range}**."
    )
    changes = dice_changes(dice)
    st.button("Use these dice", key="use_dice", type="primary", on_click=update, args=(changes,))
    with st.container():
        if settings.dice == dice:
            st.success("Every page and the link now use these counts as the dice's weights.")


def games_played(rolls: Rolls, rules: Rules) -> None:
    """The games that the rolls make, in the order they were thrown."""
    heading("The games in these rolls")
    totals = rolls.totals
    if totals is None:
        st.markdown("Games need the rolls of two dice in order, which this input does not give.")
        return
    games = remembered("_replay", (totals, rules), lambda: replay(totals, rules))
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
        win, mean = Figure(games.win, fair.win), Figure(games.mean_throws, fair.mean_throws, NUMBER)
        tiles(
            measured_tile("Share won", win),
            Tile("Fair dice would win", win.exact_text, "Exact"),
            measured_tile("Mean throws", mean),
            Tile("Fair dice would take", mean.exact_text, "Exact mean throws"),
        )
        counts, chances = games.length_counts(LENGTH_BINS), fair.length_chances(LENGTH_BINS)
        length_charts.histogram(counts, chances, None, known=FAIR_EXACT)
