"""Play by hand."""

from typing import cast

import streamlit as st

from craps_core.estimates import proportion
from craps_core.play import MOST_THROWS_AT_ONCE, Table
from craps_core.wording import counted
from craps_ui import drawings, results
from craps_ui.formats import Figure, percent
from craps_ui.layout import Tile, tiles
from craps_ui.link import Settings
from craps_ui.sections.settings import roll_again
from craps_ui.words import throw_in_words

_TABLE = "_table"
_CUT_SHORT = "_cut_short"


def _current_table(settings: Settings) -> Table:
    """The visitor's table. Other dice, rules or a new seed start a fresh tally."""
    game = (settings.dice, settings.rules, settings.seed)
    table = cast(Table | None, st.session_state.get(_TABLE))
    if table is None or (table.dice, table.rules, table.seed) != game:
        table = st.session_state[_TABLE] = Table(*game)
    return table


def _play(games: int, most_throws: int = MOST_THROWS_AT_ONCE) -> None:
    before: Table = st.session_state[_TABLE]
    after = st.session_state[_TABLE] = before.play(games, most_throws)
    st.session_state[_CUT_SHORT] = most_throws > 1 and after.games < before.games + games


def play(settings: Settings) -> None:
    """The buttons, the dice, what the throws meant and the running tally."""
    table, exact = _current_table(settings), results.exact(settings.dice, settings.rules)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Throw once", key="throw_once", on_click=_play, args=(1, 1), type="primary")
        st.button("Finish this game", key="finish_game", on_click=_play, args=(1,))
        st.button("Play 100", key="play_100", on_click=_play, args=(100,))
        st.button("Start again", key="start_again", on_click=roll_again)
    with st.container(horizontal=True, vertical_alignment="center"):
        if table.latest:
            faces = table.latest[-1].faces
            st.image(drawings.dice(faces), width=130, alt=f"Dice showing {faces[0]} and {faces[1]}")
            st.markdown(f"**{throw_in_words(table.latest[-1])}**")
        else:
            st.markdown("The dice are yours. Press **Throw once**.")
    tally = f"Exact chance: {percent(exact.win)}"
    if table.games:
        won = Figure(proportion(table.wins, table.games), exact.win)
        tally = f"{won.value} won, likely range {won.range}\n{tally}"
    tiles(
        Tile("Point", str(table.point or "None"), f"{counted(table.throws, 'throw')} so far"),
        Tile(
            "Win chance from here",
            percent(exact.win_from(table.point)),
            "Exact, for this game" if table.point else "Exact, for the next game",
        ),
        Tile("Won – lost", f"{table.wins:,} – {table.losses:,}", tally),
    )
    if st.session_state.pop(_CUT_SHORT, False):
        st.info(f"Stopped after {MOST_THROWS_AT_ONCE:,} throws. Press again to go on.")
    if earlier := table.latest[:-1]:
        st.caption("Earlier in this game:  \n" + "  \n".join(map(throw_in_words, earlier)))
