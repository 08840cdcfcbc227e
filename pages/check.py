"""Check results."""

import streamlit as st

import craps_ui.process  # noqa: F401
from craps_ui import controls, results
from craps_ui import parameters as p
from craps_ui.navigation import page
from craps_ui.sections import class_input, class_results, result_check, settings

with page("check", "Could these results be right?", uses=("dice", "rules")) as link:
    controls.choice(p.check.WHOSE, "Check", {"mine": "My result", "class": "A whole class"})
    with st.container():
        if link[p.check.WHOSE] == "mine":
            result_check.one_result(link)
        elif read := class_input.ask_for_list(link):
            class_results.show(*read, results.exact(link.settings.dice, link.settings.rules))
    settings.folded_panel()
