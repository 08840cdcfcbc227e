"""Strategies."""

from functools import partial

import streamlit as st

from craps_ui.link.parameters.strategies import EDITING
from craps_ui.shell import layout, navigation
from craps_ui.shell.layout import fold
from craps_ui.views.strategies import costs, evenings, limits, replays, results
from craps_ui.views.strategies.editor import editor
from craps_ui.views.strategies.lineup import table_settings
from craps_ui.views.strategies.panel import panel


def show() -> None:
    """Draw the page."""
    link = navigation.begin("strategies", ("dice", "rules", "seed"), table_settings)
    stage = layout.stage()
    with stage.lead:
        navigation.title("What does your way of playing cost?")
        everyone, solved = results.solve_all(link)
        costs.hourly(link, everyone, solved)
    playing = [each for each in everyone if each.lines]
    with stage.panel:
        panel(link, everyone)
    with stage.tools:
        for each in everyone:
            if each.slot == link[EDITING]:
                editor(link, each, solved.get(each.slot))
    with stage.picture:
        played = evenings.picture(link, playing)
    with stage.details:
        with st.container():
            evenings.under_the_picture(link, played)
            costs.descriptions(link, everyone, solved)
        with st.container():
            if played:
                evenings.figures(link, playing, played)
        with st.container():
            if playing:
                by_line = partial(costs.by_line, link, playing, solved)
                fold("which_line_costs", "Which line costs what", by_line)
                own_rolls = partial(replays.own_rolls, playing, link)
                fold("follow_your_own", "Follow your own rolls", own_rolls)
            fold("limits", "The table's rules and this page's limits", limits.rules_and_limits)
