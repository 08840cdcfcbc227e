"""Check my result: the boxes for one result, and its verdict once they are filled."""

from contextlib import suppress
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.errors import quote
from craps_core.inference.printed import Meaning
from craps_core.inference.printout import Printout, read_printout
from craps_core.inference.result_check import Claim
from craps_core.solver import Solution
from craps_core.tabular.numbers import count_in, is_number
from craps_ui.edits.actions import action
from craps_ui.link import Changes, Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import result_verdict
from craps_ui.shared.typed_result import BOXES, blank_boxes, has_program, typed_claim, was_asked
from craps_ui.shell import controls
from craps_ui.shell.layout import Stage, answer, caption, fold, heading, words
from craps_ui.shell.navigation import link_to
from craps_ui.shell.state import current_link, field_of, is_refused, update
from craps_ui.text.formats import plain

__all__ = ["check_my_result", "one_result", "was_asked"]

LABELS = {"games": "Games played", "wins": "Games won", "rate": "Win rate"}
ASKED = {"games": Meaning.GAMES, "wins": Meaning.WINS, "rate": Meaning.WIN_RATE}
INVITATION = "Enter the games and the wins, real or a program's, to see if luck could give them."


def check_my_result(link: Link) -> None:
    """The verdict as a section of another page, where the links of release 1.0.0 look for it."""
    heading("Check my result", anchor="check")
    claim, exact = _claim(link), results.exact(link.settings.dice, link.settings.rules)
    words(_in_words(claim, exact, link))
    if isinstance(claim, Claim):
        result_verdict.details(claim, exact, has_program(link))
    link_to("check", "Change it under Check results", name="go_my_result")


def one_result(link: Link, stage: Stage) -> None:
    """Hold a visitor's own result against the exact chance."""
    boxes = ("games", link[p.check.GIVEN])
    with stage.panel, controls.together("my_result"):
        controls.choice(p.check.GIVEN, "I have", {"wins": "The wins", "rate": "A rate"})
        with controls.in_a_row("40%"):
            for name in boxes:
                _box(name, link)
        _line(link)
        program = field_of(p.check.PROGRAM)._replace(shown=str(int(has_program(link))))
        controls.toggle(program, "A program played them")
    exact = results.exact(link.settings.dice, link.settings.rules)
    claim = _claim(link)
    if any(is_refused(BOXES[name].name) for name in boxes):
        claim = "There is no verdict until your entry is put right."
    elif link[p.check.MY_LINE_WAITS]:
        claim = "There is no verdict until you confirm how your line was read."
    judged = None if isinstance(claim, str) else claim
    with stage.lead:
        answer(_in_words(claim, exact, link))
    result_verdict.picture(stage, link[p.check.MY_GAMES], exact, judged, has_program(link))
    with stage.details:
        with st.container():
            if judged:
                result_verdict.details(judged, exact, has_program(link))
        fold("all_mistakes", "Common mistakes in programs", partial(result_verdict.common, exact))


def _in_words(claim: Claim | str, exact: Solution, link: Link) -> str:
    if isinstance(claim, str):
        return claim
    return result_verdict.in_words(claim, exact, has_program(link))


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


def _line(link: Link) -> None:
    """How the last pasted line was read, for as long as the boxes hold that reading."""
    box, _, text = link[p.check.MY_LINE].partition(":")
    reading = read_printout(text, ASKED[box]) if box else None
    if reading and link[p.check.MY_LINE_WAITS]:
        words(f"`{text.replace('`', ' ')}`")
        words(f"**Is this {plain(reading.account)}?** {plain(reading.confirm or '')}")
        controls.button("confirm_line", "Yes, check that", _confirm, primary=True)
        caption("If not, type the numbers in the boxes.")
    elif reading and all(link[BOXES[name]] == n for name, n in _entries(reading).items()):
        words(f"Read {plain(quote(text))} as **{plain(reading.account)}**.")
    else:
        caption("Or paste a line into either box, as in “Won 2468 out of 5000”.")


@action
def _enter(name: str, text: str) -> None:
    """A plain number is what its box asks for. Anything else is read as a printout."""
    blank = blank_boxes(current_link())
    no_line: Changes = {p.check.MY_LINE: "", p.check.MY_LINE_WAITS: False}
    if not text.strip():
        emptied = {BOXES[name]: BOXES[name].default, p.check.MY_BLANK: blank | {name}}
        update({**no_line, **(emptied if name not in blank else {})})
    elif _is_plain(name, text):
        update({**no_line, **_filled({name: BOXES[name].read(text)})})
    else:
        reading = read_printout(text, ASKED[name])
        waits = reading.confirm is not None
        line: Changes = {p.check.MY_LINE: f"{name}:{text.strip()}", p.check.MY_LINE_WAITS: waits}
        update(line if waits else {**line, **_filled(_entries(reading))})


def _is_plain(box: str, text: str) -> bool:
    """Text with no number is left to its box to refuse. A rate in the box for wins is not."""
    if count_in(text, points_group=True) is not None or not any(map(str.isdecimal, text)):
        return True
    with suppress(InputError):
        if box == "wins" and Claim.from_rate(1, text):
            return False
    return is_number(text)


@action
def _confirm() -> None:
    box, _, text = current_link()[p.check.MY_LINE].partition(":")
    if current_link()[p.check.MY_LINE_WAITS]:
        update({p.check.MY_LINE_WAITS: False, **_filled(_entries(read_printout(text, ASKED[box])))})


def _entries(reading: Printout) -> dict[str, int | str]:
    found = {"games": reading.games, "wins": reading.wins, "rate": reading.rate}
    return {name: value for name, value in found.items() if value is not None}


def _filled(entries: dict[str, int | str]) -> Changes:
    link = current_link()
    given = next((name for name in entries if name != "games"), link[p.check.GIVEN])
    filled = {BOXES[name]: value for name, value in entries.items()}
    return {**filled, p.check.GIVEN: given, p.check.MY_BLANK: blank_boxes(link) - {*entries}}
