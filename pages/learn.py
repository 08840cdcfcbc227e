"""Learn."""

import streamlit as st

import craps_ui.process  # noqa: F401
from craps_ui import drawings
from craps_ui.layout import answer, heading
from craps_ui.navigation import page
from craps_ui.sections import by_hand, exercises, settings
from craps_ui.words import rules_in_a_line, rules_in_sentences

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
