"""The way in: start a class, join one, or take one over with the teacher's key."""

from contextlib import suppress

import streamlit as st

from craps_core import InputError
from craps_ui.edits.actions import action
from craps_ui.link.parameters import live
from craps_ui.runtime import class_store
from craps_ui.runtime.class_limits import WRONG_CODES
from craps_ui.shell import browser, controls, layout, navigation
from craps_ui.shell.state import Field, attach, current_link, is_refused, setting, update
from craps_ui.views.live import identity, next_round
from craps_ui.views.live.words import ROUTE, settings_of


def show(*, is_known: bool) -> None:
    """The page without a code."""
    line = settings_of(next_round.chosen(1))
    with navigation.page(ROUTE, "What can a whole class find out?", line=line):
        layout.answer(
            "Everybody throws on a phone, and **each result lands on your screen as a dot**. "
            "There are no names and no accounts."
        )
        doors = st.container(key="doors", horizontal=True, gap="medium")
        with doors.container(key="teaching"):
            layout.heading("Teach")
            next_round.choices()
            with controls.together("starting"):
                controls.button("start_class", "Start a class", _start, primary=True)
                guide_link()
            next_round.other_settings()
            if is_known:
                _own_classes()
            layout.fold("use_key", "I have a teacher’s key", _key_box)
        with doors.container(key="joining"):
            layout.heading("Join")
            _code_box()
            layout.heading("No class?")
            layout.words("The server deals you a pair of dice. Are they fair, or loaded?")
            controls.button("alone", "Play mystery dice alone", setting({live.PAGE: "alone"}))


def turn_away(reason: str) -> None:
    """The page for a code that leads nowhere."""
    with navigation.page(ROUTE, "Live class"), st.container(key="phone"):
        layout.answer(reason)
        _code_box()
        exit_link("Start a class of your own")


def guide_link() -> None:
    """To docs/teachers.md."""
    navigation.link_to(ROUTE, "The 50-minute lesson plan", {live.PAGE: "guide"}, name="guide")


def exit_link(label: str) -> None:
    """To the page without a code."""
    navigation.link_to(ROUTE, label, {live.CODE: "", live.PAGE: "class"}, name="entrance")


def _code_box() -> None:
    with controls.together("code_box"):
        controls.typed(live.CODE, "The code on the board", placeholder="K7M-4QX-2PD")
        controls.button("join", "Join", _need_code)


@action
def _need_code() -> None:
    """A press enters what was typed, so all that is left to do is to notice an empty box."""
    if not current_link()[live.CODE] and not is_refused(live.CODE.name):
        raise InputError("Type the code in the box first.")


def _own_classes() -> None:
    with suppress(InputError), controls.together("own_classes"):  # Start a class says why.
        for code in class_store.taught_by(identity.token()):
            reopen = setting({live.CODE: code, live.AS_STUDENT: False})
            controls.button(f"reopen_{code}", f"Reopen {live.grouped(code)}", reopen, small=True)


@action
def _start() -> None:
    if not current_link()[live.CODE]:  # Or this is a second tap.
        code = class_store.start(identity.token(), next_round.chosen(1))
        update({live.CODE: code, live.AS_STUDENT: False, live.ASK_FIRST: False})


def _key_box() -> None:
    data = attach("key", Field("key", "", _use_key))
    browser.show("secret", "key", label="Paste the key, and press Enter", **data)


@action
def _use_key(text: str) -> None:
    if not (key := live.tidied(text)):
        return
    WRONG_CODES.refuse_past_limit(identity.asker())
    if not class_store.use_key(key, identity.token()):
        WRONG_CODES.count(identity.asker(), key)
        raise InputError("This key opens no class. It is mistyped, or its class is gone.")
    update({live.CODE: key[: live.CODE_LENGTH], live.AS_STUDENT: False})
