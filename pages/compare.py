"""Fair vs loaded."""

import streamlit as st

import craps_ui.process  # noqa: F401
from craps_ui import parameters as p
from craps_ui.navigation import page
from craps_ui.sections import comparison, prediction, settings
from craps_ui.sections.dice_editor import loaded_link

QUESTION = "Do loaded dice change the game?"

with page("compare", QUESTION, settings=lambda link: loaded_link(link).settings) as link:
    waiting = prediction.waits_for(link, p.GUESS_LOADED)
    if waiting:
        prediction.ask(p.GUESS_LOADED, "What share of games do the dice below win?")
    else:
        comparison.answer(link)
    controls, figures = st.columns([1, 2], gap="medium")
    with controls:
        settings.panel(comparing=True, preview=not waiting)
    if not waiting:
        with figures:
            comparison.figures(link)
