"""Check my result: the boxes for one result, and its verdict once they are filled."""

from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.solver import Solution
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import result_verdict
from craps_ui.shared.typed_result import BOXES, blank_boxes, typed_claim, was_asked
from craps_ui.shell import controls
from craps_ui.shell.actions import action
from craps_ui.shell.layout import fold, heading
from craps_ui.shell.state import current_link, is_refused, update
from craps_ui.text.formats import plain

__all__ = ["check_my_result", "one_result", "was_asked"]

LABELS = {"games": "Games it played", "wins": "Games it won", "rate": "Win rate"}
HELP = {"rate": "As it was printed: 0.4931, 49.31% or the whole line."}


def check_my_result(link: Link) -> None:
    """The check as a section of another page."""
    heading("Check my result", anchor="check")
    one_result(link)


def one_result(link: Link) -> None:
    """Hold a student's own result against the exact chance."""
    boxes = ("games", link[p.check.GIVEN])
    with controls.together("my_result"):
        controls.choice(p.check.GIVEN, "My program printed", {"wins": "Wins", "rate": "A rate"})
        with controls.in_a_row("min(45%, 18rem)", stretch=False):
            for name in boxes:
                _box(name, link)
    exact = results.exact(link.settings.dice, link.settings.rules)
    with st.container():
        if any(is_refused(BOXES[name].name) for name in boxes):
            st.caption("There is no verdict until the entry above is put right.")
        else:
            _judge(link, exact)
    fold("all_common_slips", "All common slips", lambda: result_verdict.all_slips(exact))


def _judge(link: Link, exact: Solution) -> None:
    try:
        claim = typed_claim(link)
    except InputError as error:
        st.error(plain(str(error)))
        return
    if claim:
        result_verdict.verdict(claim, exact)
    else:
        st.markdown("Fill in both boxes to see whether a correct program could give your result.")


def _box(name: str, link: Link) -> None:
    value = link[BOXES[name]]
    shown = "" if name in blank_boxes(link) else f"{value:,}" if isinstance(value, int) else value
    box = controls.Field(BOXES[name].name, shown, partial(_enter, name))
    controls.typed(box, LABELS[name], help=HELP.get(name))


@action
def _enter(name: str, text: str) -> None:
    box, blank = BOXES[name], blank_boxes(current_link())
    if text.strip():
        update({box: box.read(text), p.check.MY_BLANK: blank - {name}})
    elif name not in blank:
        update({box: box.default, p.check.MY_BLANK: blank | {name}})
