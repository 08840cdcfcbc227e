"""Game lengths, and the shooter's hand."""

import streamlit as st

from craps_core import solve_hand
from craps_core.simulation.tally import MAX_THROWS, OVERFLOW
from craps_core.wording import counted
from craps_ui import controls, results
from craps_ui import parameters as p
from craps_ui.charts import lengths as charts
from craps_ui.formats import NUMBER, Figure, number, one_in, percent, rough
from craps_ui.layout import Tile, answer, fold, heading, measured_tile, tiles, to_try
from craps_ui.navigation import page
from craps_ui.sections import run_tables, settings

TAIL_STOPS = [*range(1, 41), 50, 75, 100, 200, 500, MAX_THROWS]
HAND_STOPS = [*range(2, 41), 50, 60, 80, 100, 154, 200, 500, 1000]
FEWEST_BINS = 21
BINS_PAST_THE_TAIL = 6
HAND_BINS = 42

with page("lengths", "How long does a game last?") as link:
    run, exact = results.run_and_exact(link.settings)
    tail, log = link[p.TAIL], link[p.SCALE] == "log"
    chance = results.long_game(exact, tail)
    long_games = Figure(run.at_least(tail), chance)
    bins = min(max(FEWEST_BINS, tail + BINS_PAST_THE_TAIL), OVERFLOW)

    answer(
        f"**{one_in(chance, 'game').capitalize()}** takes {tail:,} or more throws: "
        f"**{long_games.value}** in this run, against an exact **{long_games.exact_text}**. "
        "The first throw counts."
    )
    threshold, switch = st.columns([3, 1], gap="medium", vertical_alignment="center")
    with threshold:
        controls.slider(p.TAIL, "A long game has at least this many throws", TAIL_STOPS)
    with switch:
        controls.toggle(p.SCALE, "Log scale, to see rare games", "log", "linear")
    mean = Figure(run.mean_throws, exact.mean_throws, NUMBER)
    tiles(
        measured_tile(f"{tail:,} or more throws", long_games, with_exact=True),
        measured_tile("Mean throws", mean, with_exact=True),
        Tile(
            "Median and mode",
            f"{run.median_throws:,} and {run.mode_throws:,}",
            f"Exact: {exact.median_throws} and {exact.mode_throws}",
            "Half of all games end within the median. The mode is the most common length.",
        ),
        Tile("Longest game", f"{run.longest:,}", "Throws in the longest game of this run"),
    )
    charts.histogram(run.length_counts(bins), exact.length_chances(bins), tail, log)
    st.caption("Long games are shaded. The last bar holds every longer game too.")
    to_try("Switch on the log scale to see the rare long games.")
    settings.folded_panel()
    heading("The chance of this many throws or more")
    charts.tail_curve(run, exact, bins, log)
    fold("Wins and losses by throw", lambda: run_tables.by_length(run, exact, bins))

    heading("A shooter's hand is longer than a game")
    hand = solve_hand(exact.dice, exact.rules)
    if hand.mean_throws is None:
        st.markdown(
            "With these dice and rules a hand never ends: it takes a game lost after a point is "
            "set, and that cannot happen."
        )
    else:
        hand_mean = number(hand.mean_throws) if hand.mean_throws < 1e6 else rough(hand.mean_throws)
        hand_chance = results.long_hand(hand, link[p.HAND])
        st.markdown(
            "The shooter keeps the dice, game after game, until a game is lost with a point set "
            f"(the seven-out). A game averages **{number(exact.mean_throws)}** throws and a hand "
            f"**{hand_mean}**. **{one_in(hand_chance, 'hand').capitalize()}** lasts "
            f"{counted(link[p.HAND], 'throw')} or more (an exact chance of {percent(hand_chance)})."
        )
        controls.slider(p.HAND, "A long hand has at least this many throws", HAND_STOPS)
        charts.hand(hand.length_chances(HAND_BINS), link[p.HAND], log)
        st.caption("Long hands are shaded. The last mark holds every longer hand too.")
