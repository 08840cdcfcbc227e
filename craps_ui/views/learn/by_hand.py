"""Play by hand."""

import secrets
from functools import partial
from typing import cast

import streamlit as st

from craps_core.estimates import proportion
from craps_core.play import MOST_THROWS_AT_ONCE, Scoreboard
from craps_core.simulation.streams import MAX_SEED
from craps_core.wording import counted
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.actions import action
from craps_ui.shell.layout import Tile, tiles
from craps_ui.shell.state import current_link
from craps_ui.text.formats import Measurement, percent
from craps_ui.text.words import throw_in_words
from craps_ui.views.learn import drawings

_BOARD = "_board"
_CUT_SHORT = "_cut_short"


@action
def _start_again() -> None:
    settings = current_link().settings
    # Not the run's seed: a class that shares one link must not all throw the same dice.
    st.session_state[_BOARD] = Scoreboard(
        settings.dice, settings.rules, secrets.randbelow(MAX_SEED)
    )


def _current_board() -> Scoreboard:
    """The visitor's board. Other dice or rules start a fresh tally."""
    settings, board = current_link().settings, st.session_state.get(_BOARD)
    if board is None or (board.dice, board.rules) != (settings.dice, settings.rules):
        _start_again()
    return cast(Scoreboard, st.session_state[_BOARD])


@action
def _play(games: int, most_throws: int = MOST_THROWS_AT_ONCE) -> None:
    before = _current_board()
    after = st.session_state[_BOARD] = before.play(games, most_throws)
    st.session_state[_CUT_SHORT] = most_throws > 1 and after.games < before.games + games


def play() -> None:
    """The buttons, the dice, what the throws meant and the running tally."""
    board = _current_board()
    with controls.together("throwing"):
        controls.button("throw_once", "Throw once", partial(_play, 1, 1), primary=True)
        controls.button("finish_game", "Finish this game", partial(_play, 1))
        controls.button("play_100", "Play 100", partial(_play, 100))
        controls.button("start_again", "Start again", _start_again)
    with st.container(horizontal=True, vertical_alignment="center"):
        if board.latest:
            faces = board.latest[-1].faces
            st.image(drawings.dice(faces), width=130, alt=f"Dice showing {faces[0]} and {faces[1]}")
            st.markdown(f"**{throw_in_words(board.latest[-1])}**")
        else:
            st.markdown("The dice are yours. Press **Throw once**.")
    _tally(board)
    if st.session_state.pop(_CUT_SHORT, False):
        st.info(f"Stopped after {MOST_THROWS_AT_ONCE:,} throws. Press again to go on.")
    if earlier := board.latest[:-1]:
        lines = list(map(throw_in_words, earlier))
        if left_out := board.latest[1].number - 2:
            lines.insert(1, f"Then {counted(left_out, 'throw')} that settled nothing.")
        st.caption("  \n".join(["Earlier in this game:", *lines]))


def _tally(board: Scoreboard) -> None:
    exact = results.exact(board.dice, board.rules)
    note = f"Exact chance: {percent(exact.win)}"
    if board.games:
        won = Measurement(proportion(board.wins, board.games), exact.win)
        note = f"{won.value} won\n{note}\n{won.range_note}"
    so_far = "The next throw starts a game"
    if board.point:
        so_far = f"{counted(board.latest[-1].number, 'throw')} so far in this game"
    tiles(
        Tile("Point", str(board.point or "None"), so_far),
        Tile(
            "Win chance from here",
            percent(exact.win_from(board.point)),
            "Exact, for this game" if board.point else "Exact, for the next game",
        ),
        Tile("Won – lost", f"{board.wins:,} – {board.losses:,}", note),
    )
