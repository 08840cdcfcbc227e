"""Check my result: the boxes for one result, and its verdict once they are filled."""

from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.inference.printed import printed_rates
from craps_core.inference.result_check import Claim, wins_and_games
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import result_verdict
from craps_ui.shared.typed_result import BOXES, blank_boxes, typed_claim, was_asked
from craps_ui.shell import controls
from craps_ui.shell.layout import Stage, answer, fold, heading
from craps_ui.shell.navigation import link_to
from craps_ui.shell.state import current_link, is_refused, update
from craps_ui.text.formats import plain

__all__ = ["check_my_result", "one_result", "was_asked"]

LABELS = {"games": "Games it played", "wins": "Games it won", "rate": "Win rate"}
INVITATION = "Enter your program's games and wins, to see whether a correct one could give them."


def check_my_result(link: Link) -> None:
    """The verdict as a section of another page, where the links of release 1.0.0 look for it."""
    heading("Check my result", anchor="check")
    claim, exact = _claim(link), results.exact(link.settings.dice, link.settings.rules)
    st.markdown(claim if isinstance(claim, str) else result_verdict.in_words(claim, exact))
    if isinstance(claim, Claim):
        result_verdict.details(claim, exact)
    link_to("check", "Change it under Check results", name="go_my_result")


def one_result(link: Link, stage: Stage) -> None:
    """Hold a student's own result against the exact chance."""
    boxes = ("games", link[p.check.GIVEN])
    with stage.panel:
        with controls.together("my_result"):
            kinds = {"wins": "Wins", "rate": "A rate"}
            controls.choice(p.check.GIVEN, "My program printed", kinds)
            with controls.in_a_row("40%"):
                for name in boxes:
                    _box(name, link)
        st.caption("Or paste its line into either box, as in “Won 2468 out of 5000”.")
    exact = results.exact(link.settings.dice, link.settings.rules)
    claim = _claim(link)
    if any(is_refused(BOXES[name].name) for name in boxes):
        claim = "There is no verdict until your entry is put right."
    with stage.lead:
        answer(claim if isinstance(claim, str) else result_verdict.in_words(claim, exact))
    judged = None if isinstance(claim, str) else claim
    result_verdict.picture(stage, link[p.check.MY_GAMES], exact, judged)
    with stage.details:
        with st.container():
            if judged:
                result_verdict.details(judged, exact)
        fold("all_mistakes", "All common mistakes", lambda: result_verdict.all_mistakes(exact))


def _claim(link: Link) -> Claim | str:
    """The result, or what to say in its place."""
    try:
        return typed_claim(link) or INVITATION
    except InputError as error:
        return plain(str(error))


def _box(name: str, link: Link) -> None:
    value = link[BOXES[name]]
    shown = "" if name in blank_boxes(link) else f"{value:,}" if isinstance(value, int) else value
    box = controls.Field(BOXES[name].name, shown, partial(_enter, name))
    controls.typed(box, LABELS[name], placeholder="As printed" * (name == "rate"))


@action
def _enter(name: str, text: str) -> None:
    blank = blank_boxes(current_link())
    if text.strip():
        found = _entries(name, text)
        given = next((kind for kind in found if kind != "games"), current_link()[p.check.GIVEN])
        filled = {BOXES[each]: value for each, value in found.items()}
        update({**filled, p.check.GIVEN: given, p.check.MY_BLANK: blank - {*found}})
    elif name not in blank:
        update({BOXES[name]: BOXES[name].default, p.check.MY_BLANK: blank | {name}})


def _entries(name: str, text: str) -> dict[str, int | str]:
    """What a text typed into one box puts into each: a program's line may fill both."""
    wins, games = wins_and_games(text)
    found: dict[str, int | str] = {} if games is None else {"games": games}
    if printed_rates(text) and (name == "rate" or (found and wins is None)):
        return found | {"rate": p.check.MY_RATE.read(text)}
    return found | ({} if wins is None else {"wins": wins}) or {name: BOXES[name].read(text)}
