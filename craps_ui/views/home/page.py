"""Set up a run."""

import streamlit as st

from craps_ui.link import parameters as p
from craps_ui.shared import prediction, settings
from craps_ui.shell.navigation import page
from craps_ui.views.home import one_run


def show() -> None:
    """Draw the page."""
    with page("home", "How often do you win at craps?") as link:
        waiting = prediction.waits_for(link, p.GUESS_WIN)
        if waiting:
            prediction.ask(p.GUESS_WIN, "What share of games does the player win with these dice?")
        else:
            one_run.answer(link)
        controls, figures = st.columns([1, 2], gap="medium")
        with controls:
            settings.panel()
        if not waiting:
            with figures:
                one_run.figures(link)
