"""How many games?"""

import streamlit as st

from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.shared import prediction, result_check
from craps_ui.shared.stage import set_stage
from craps_ui.shell.layout import answer, fold, to_try
from craps_ui.shell.navigation import link_to
from craps_ui.views.accuracy import repeats, working
from craps_ui.views.accuracy.target import Target, answer_in_words, tools


def show() -> None:
    """Draw the page."""
    link, stage = set_stage("accuracy", "How many games are enough?")
    target = Target.of(link)
    if target.tail and prediction.hides_tail(link):
        with stage.lead:
            prediction.ask_tail()
        return
    with stage.lead:
        answer(answer_in_words(target, link.settings))
    with stage.picture:
        repeats.picture(link, target)
    with stage.tools:
        tools(target)
    with stage.details:
        repeats.figures(link, target)
        if target.exists and not target.can_be_run:
            st.warning("That is above the limit of a trillion games. Allow a larger error.")
        # Links that carry a result to check keep their verdict here.
        if result_check.was_asked(link):
            result_check.check_my_result(link)
        to_try("Slide **Games** down and up, and watch how far the runs stray.")
        _folds(link, target)
        link_to("check", "Check your own program's result")


def _folds(link: Link, target: Target) -> None:
    fold("show_working", "Show the working", lambda: working.formula(target))
    fold("error_falls", "How the error falls", lambda: working.error_against_games(link, target))
    fold(
        "repeat_run_times",
        "How often a run's own range misses",
        lambda: repeats.ranges(link, target),
        opened=link.has(p.accuracy.REPEATS),
    )
    fold(
        "games_difference_shows",
        "How many games before a difference shows?",
        lambda: working.detection(link),
        opened=link.has(p.accuracy.POWER),
    )
