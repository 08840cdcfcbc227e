"""A student's screen."""

from functools import partial
from math import inf

import streamlit as st

from craps_core import InputError
from craps_core.classroom.live import Round
from craps_core.classroom.mystery import Says
from craps_core.wording import counted
from craps_ui.charts import live as charts
from craps_ui.edits.actions import action
from craps_ui.link.parameters import live
from craps_ui.link.parameters.kinds import percentage
from craps_ui.runtime import class_store
from craps_ui.runtime.class_store import LiveClass
from craps_ui.runtime.class_watch import redraw_on_change
from craps_ui.shared.stage import rules_line
from craps_ui.shell import controls, layout
from craps_ui.shell.state import Field, is_refused, setting
from craps_ui.views.live import entrance, identity, mystery, own_felt, words

# However large the class, its phones follow the others' dots with about this many redraws a second.
REDRAWS_A_SECOND, SHORTEST_PATIENCE = 5, 2


def show(found: LiveClass) -> None:
    """A guess if one is asked for, then the felt, then the player's dot among the others."""
    now, own = found.rounds[-1], found.own(found.rounds[-1])
    with st.container(key="phone", gap="small"):
        words.title(now)
        rules_line(now.rules)
        if now.asks_first and own.guess is None and not now.is_revealed and own.wins is None:
            _ask_for_a_guess(found.code, now.number)
        else:
            _play(found)
        if found.is_teacher:
            controls.button("to_board", "Back to the board", setting({live.AS_STUDENT: False}))
        entrance.exit_link("Leave this class")
    patience = max(found.players / REDRAWS_A_SECOND, SHORTEST_PATIENCE)
    redraw_on_change(found, inf if own.wins is None else patience)


def _ask_for_a_guess(code: str, number: int) -> None:
    layout.answer("**First, a guess.** What share of games does the player win?")
    field = Field(f"guess_{number}", "", partial(_guess, code, number), private=True)
    controls.typed(field, "Your guess, in percent", placeholder="0 to 100", keyboard="decimal")
    controls.button("guessed", "Send my guess", partial(_need_guess, code, number), primary=True)


@action
def _guess(code: str, number: int, text: str) -> None:
    share = percentage(text.replace(",", "."), "A guess", "0", "100")
    class_store.guess(code, identity.token(), number, float(share))


@action
def _need_guess(code: str, number: int) -> None:
    """A press enters what was typed, so all that is left to do is to notice an empty box."""
    found = class_store.look(code, identity.token())
    if found and found.own(found.rounds[-1]).guess is None and not is_refused(f"guess_{number}"):
        raise InputError("Type your guess in the box first.")


def _play(found: LiveClass) -> None:
    code, now, own = found.code, found.rounds[-1], found.own(found.rounds[-1])
    run = partial(class_store.secret_run, code, identity.token(), now.number)
    finish = partial(_finish, code, now.number)
    own_felt.felt(f"{code} {now.number}", now.games, own.wins, run, finish)
    if now.is_mystery and not now.is_revealed:
        mystery.ask(own.says, partial(_say, code, now.number))
    if own.wins is None:
        layout.words("Your dot lands on the board when your last game is done.")
    else:
        layout.answer(f"**You won {own.wins:,} of {counted(now.games, 'game')}.**")
    if now.is_revealed:
        _revealed(now, found.own(found.guessed).guess, own.says)
    if own.wins is not None:
        charts.rounds([now], found.own_places[now.number])
        layout.words(words.progress(now))
        if now.is_mystery:
            layout.words(mystery.tail_sentence(own.wins, now.games))


def _revealed(now: Round, guess: float | None, said: Says | None) -> None:
    if now.is_mystery and now.dice:
        mystery.solution(now.dice, mystery.own_verdict(said, now.dice))
    else:
        guessed = "" if guess is None else f" You guessed **{words.as_guessed(guess)}**."
        layout.words(words.exact_chance(now) + guessed, "finding")


@action
def _finish(code: str, number: int) -> None:
    class_store.finish(code, identity.token(), number)


@action
def _say(code: str, number: int, text: str) -> None:
    class_store.say(code, identity.token(), number, Says(text))
