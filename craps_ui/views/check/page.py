"""Check results."""

import streamlit as st

from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import result_check, settings
from craps_ui.shell import controls
from craps_ui.shell.navigation import page
from craps_ui.views.check import class_input, class_results


def show() -> None:
    """Draw the page."""
    with page("check", "Could these results be right?", uses=("dice", "rules")) as link:
        controls.choice(p.check.WHOSE, "Check", {"mine": "My result", "class": "A whole class"})
        with st.container():
            if link[p.check.WHOSE] == "mine":
                result_check.one_result(link)
            elif read := class_input.ask_for_list(link):
                class_results.show(*read, results.exact(link.settings.dice, link.settings.rules))
        settings.folded_panel()
