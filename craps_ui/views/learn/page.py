"""Learn."""

import streamlit as st

from craps_ui.shared import settings
from craps_ui.shell.layout import answer, heading
from craps_ui.shell.navigation import page
from craps_ui.text.words import rules_in_a_line, rules_in_sentences
from craps_ui.views.learn import by_hand, drawings, exercises


def show() -> None:
    """Draw the page."""
    with page("learn", "How is craps played?", uses=("dice", "rules", "seed")) as link:
        rules = link.settings.rules
        answer(rules_in_sentences(rules))
        table, diagram = st.columns([3, 2], gap="medium")
        with table:
            heading("Play by hand")
            by_hand.play()
        with diagram:
            heading("The rules at a glance")
            st.image(drawings.rules_diagram(rules), width=380, alt=rules_in_a_line(rules))
        settings.folded_panel()
        heading("Three classroom exercises")
        exercises.worked_examples(link.settings.seed)
