"""Check results."""

import streamlit as st

from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import result_check, result_verdict, settings
from craps_ui.shell import controls, layout, navigation
from craps_ui.shell.layout import Stage
from craps_ui.text.formats import plain
from craps_ui.views.check import class_input, class_results


def show() -> None:
    """Draw the page."""
    link, stage = navigation.begin("check", uses=("dice", "rules")), layout.stage()
    with stage.lead:
        navigation.title("Could these results be right?")
    with stage.panel:
        controls.choice(p.check.WHOSE, "Check", {"mine": "My result", "class": "A whole class"})
    if link[p.check.WHOSE] == "mine":
        result_check.one_result(link, stage)
    else:
        _whole_class(link, stage)
    with stage.panel:
        settings.folded_panel()


def _whole_class(link: Link, stage: Stage) -> None:
    exact = results.exact(link.settings.dice, link.settings.rules)
    with stage.panel, st.container():
        reading = class_input.ask_for_list(link)
    if reading.results:
        class_results.show(reading, exact, stage)
        return
    with stage.lead:
        layout.answer(plain(reading.problem))
    if reading.read and not class_input.INPUT.is_settled():
        with stage.picture:
            class_input.INPUT.obstacle(reading.read, class_input.described(reading.read))
    else:
        games = link[p.check.CLASS_GAMES] or class_input.EXAMPLE_GAMES
        result_verdict.picture(stage, games, exact)
    with stage.details:
        class_input.show_reading(reading)
