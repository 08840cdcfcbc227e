"""The teacher's screen."""

from functools import partial
from html import escape

import streamlit as st

from craps_core.classroom.live import Round
from craps_ui.charts import live as charts
from craps_ui.edits.actions import action
from craps_ui.link.parameters import live
from craps_ui.runtime import class_store
from craps_ui.runtime.class_file import KEPT_DAYS
from craps_ui.runtime.class_store import LiveClass
from craps_ui.runtime.class_watch import redraw_on_change
from craps_ui.shell import browser, controls, downloads, layout, sharing
from craps_ui.shell.state import Field, attach, current_link, setting, update
from craps_ui.views.live import entrance, identity, mystery, next_round, results, words

_PLANNING = "class_planning"
ABOUT_THE_KEY = (
    "This browser stays the teacher, also after a reload. To teach from another device, open Live "
    "class there and paste the key under “I have a teacher’s key”. Whoever has the key can reveal "
    "and end the class, so it is never shown."
)


def show(found: LiveClass) -> None:
    """The board, which redraws itself as the dots land."""
    now, stage = found.rounds[-1], layout.stage()
    with stage.lead:
        words.title(now)
        layout.answer(words.progress(now))
        _orders(found)
    with stage.panel:
        _invitation(found)
    with stage.picture:
        charts.rounds(found.rounds)
        if now.is_mystery and now.wins:
            mystery.among_fair_dice(sum(now.wins), now.all_games, "The class")
        elif now.is_revealed and found.guessed.guesses:
            charts.guesses(found.guessed)
    with stage.tools:
        _findings(now, found.guessed)
    with stage.details:
        results.table(found)
        layout.fold("teacher", "Teacher’s key, and a student’s view", partial(_key, found.code))
        layout.fold("end", "End the class", partial(_ending, found.code))
        entrance.guide_link()
        redraw_on_change(found, patience=0)


def _orders(found: LiveClass) -> None:
    code, now = found.code, found.rounds[-1]
    following = now.number + 1
    is_planning = st.session_state.get(_PLANNING) == (code, following)
    with controls.together("orders"):
        # It stays once pressed, or a second tap would land on its neighbour.
        reveal = partial(_reveal, code, now.number)
        _order("reveal", "Reveal", reveal, "spent" if now.is_revealed else "primary")
        _order("new_round", "New round", partial(_plan, code, following))
        door = "Close the door" if found.is_open else "Open the door"
        _order("door", door, partial(_set_door, code, not found.is_open))
    if is_planning:
        with st.container(key="planning"):
            next_round.choices()
            with controls.together("starting"):
                start = partial(_start_round, code, following)
                _order("start_round", f"Start round {following}", start, "primary")
                _order("cancel", "Cancel", partial(_plan, code, 0))
            next_round.other_settings()


def _order(name: str, label: str, press: partial[None], look: str = "") -> None:
    """A button that changes the class and not the link, and so is no step for Back."""
    data = attach(name, Field(name, "", press, private=True))
    browser.show("button", name, title=label, look=look, **data)


@action
def _reveal(code: str, number: int) -> None:
    class_store.reveal(code, identity.token(), number)


@action
def _plan(code: str, number: int) -> None:
    st.session_state[_PLANNING] = code, number


@action
def _start_round(code: str, number: int) -> None:
    class_store.add_round(code, identity.token(), next_round.chosen(number))
    update({live.ASK_FIRST: False})


@action
def _set_door(code: str, is_open: bool) -> None:
    class_store.set_door(code, identity.token(), is_open)


def _invitation(found: LiveClass) -> None:
    url = sharing.share_url({live.CODE.name: live.grouped(found.code)})
    joined = f"{words.have(found.players)} joined{'' if found.is_open else '. The door is closed'}."
    browser.show(
        "invitation",
        "invitation",
        url=url,
        picture=sharing.qr_code(url),
        code=live.grouped(found.code),
        joined=joined,
        isOpen=found.is_open,
    )
    if notice := sharing.only_here(url):
        layout.markup(f'<p class="problem">{escape(notice)}</p>')


def _findings(now: Round, guessed: Round) -> None:
    if now.is_revealed and now.is_mystery and now.dice:
        mystery.solution(now.dice, words.who_was_right(now))
    elif now.is_revealed:
        layout.words(f"{words.exact_chance(now)} {words.about_the_guesses(guessed)}", "finding")
    elif now.is_mystery and now.wins:
        layout.words(f"{words.have(now.answers.total())} said what they think.", "finding")
    if now.is_mystery and now.wins:
        layout.words(mystery.tail_sentence(sum(now.wins), now.all_games), "finding")


def _key(code: str) -> None:
    key = live.grouped(class_store.key_of(code, identity.token()))
    layout.words(ABOUT_THE_KEY)
    with controls.together("key_ways"), controls.in_a_row("auto", stretch=False):
        browser.show("copySecret", "copy_key", title="Copy the key", look="small", secret=key)
        downloads.offer("key", "Save the key as a file", lambda: ("craps-teachers-key.txt", key))
        controls.button(
            "as_student", "Play as a student", setting({live.AS_STUDENT: True}), small=True
        )


def _ending(code: str) -> None:
    layout.words(
        f"This deletes the class and its results, as the server does {KEPT_DAYS} days after its "
        "start. Print or download them first."
    )
    controls.button("end", "Delete the class", partial(_end, code))


@action
def _end(code: str) -> None:
    if current_link()[live.CODE] == code:  # Or this is a second tap.
        class_store.end(code, identity.token())
        update({live.CODE: ""})
        st.session_state["fold_end"] = False
