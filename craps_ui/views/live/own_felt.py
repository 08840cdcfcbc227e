"""A felt for one player's own games. Their dice and seed stay here: only throws are sent."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import streamlit as st

from craps_core.checks import whole_number
from craps_core.rules import Outcome
from craps_core.simulation.play import with_faces
from craps_core.simulation.playback import Moment
from craps_core.simulation.run import Run
from craps_core.wording import counted
from craps_ui.edits.actions import Action, action, call_of
from craps_ui.shared.playback import Shown, shown
from craps_ui.shell import browser
from craps_ui.shell.state import Field, attach

# The browser holds a few throws ahead, so that a tap never waits for a slow link.
BATCH = 40
# After so many taps on Throw, the next one plays the rest.
MOST_BY_HAND = 10_000
KEY = "own_felt"


def felt(name: str, games: int, wins: int | None, run: Callable[[], Run], finish: Action) -> None:
    """`name` tells the browser one run from another. `wins` is None until it is finished."""
    named, start = st.session_state.get(KEY, (name, 0))
    start *= named == name
    played = f"{counted(games, 'game')} played"
    browser.show(
        "ownFelt",
        KEY,
        run=name,
        games=games,
        start=start,
        throws=[] if wins is not None else throws_from(run(), start),
        result=None if wins is None else Shown(games, (wins, games - wins), played),
        more=call_of(partial(_send_from, name)),
        **attach(KEY, Field(KEY, "", finish, private=True)),
    )


def throws_from(run: Run, start: int) -> list[Shown]:
    """The next batch."""
    stop = min(start + BATCH, MOST_BY_HAND)
    return list(map(shown, islice(_moments(run, stop), start, stop)))


def _moments(run: Run, games: int) -> Iterator[Moment]:
    wins = 0
    for game, throw in with_faces(run, games):
        wins += throw.outcome is Outcome.WON
        yield Moment(game - (throw.outcome is Outcome.CONTINUES), wins, throw)


@action
def _send_from(name: str, start: int) -> None:
    st.session_state[KEY] = name, whole_number(start, "The throw", 0, 100 * MOST_BY_HAND)
