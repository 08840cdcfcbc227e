"""Strategies."""

from functools import partial

import streamlit as st

from craps_ui.shared import settings
from craps_ui.shell.layout import fold
from craps_ui.shell.navigation import page
from craps_ui.views.strategies import costs, evenings, limits, replays, results
from craps_ui.views.strategies.lineup import table_settings

QUESTION = "What does your way of playing cost?"


def show() -> None:
    """Draw the page."""
    with page("strategies", QUESTION, ("dice", "rules", "seed"), table_settings) as link:
        everyone, solved = results.solve_all(link)
        costs.side_by_side(link, everyone, solved)
        settings.folded_panel()
        with st.container():
            if playing := [each for each in everyone if each.lines]:
                with st.container():
                    evenings.an_evening_with_each(link, playing)
                fold(
                    "follow_your_own",
                    "Follow your own rolls",
                    partial(replays.own_rolls, playing, link),
                )
        fold(
            "tables_rules_pages",
            "The table's rules and this page's limits",
            limits.rules_and_limits,
        )
