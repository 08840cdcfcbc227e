"""Predict first: a guess before the results, and the guess beside them."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.checks import number_text
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.shell import controls
from craps_ui.shell.navigation import enter_through_app, page
from craps_ui.shell.state import current_link, is_refused
from craps_ui.text.formats import number, percent

Guess = Parameter[Fraction | None]


def hides_win(link: Link) -> bool:
    """Whether the win chance waits for a guess. Fair vs loaded tells it too, after its own."""
    return link[p.PREDICT] and link[p.GUESS_WIN] is None and link[p.GUESS_LOADED] is None


def hides_loaded(link: Link) -> bool:
    """The same for the loaded pair. Unless it is lent, the first page shows those very dice."""
    is_lent = link[p.LOADED] == "lent"
    return link[p.PREDICT] and link[p.GUESS_LOADED] is None if is_lent else hides_win(link)


def hides_tail(link: Link) -> bool:
    """The same for the chance of a long game."""
    return link[p.PREDICT] and link[p.GUESS_LONG] is None


def ask_win() -> None:
    """The first page's question."""
    _ask(p.GUESS_WIN, "What share of games does the player win with these dice?")


def ask_loaded() -> None:
    """The question of Fair vs loaded."""
    _ask(p.GUESS_LOADED, "What share of games does the player win with the loaded dice?")


def ask_tail() -> None:
    """The question of Game lengths."""
    _ask(p.GUESS_LONG, f"What share of games take {current_link()[p.TAIL]:,} or more throws?")


def after_the_guess(route: str, show: Callable[[], None]) -> None:
    """Show a page that would give the win chance away, or until the guess the question."""
    enter_through_app()
    if hides_win(current_link()):
        with page(route, "First, a guess", ("dice", "rules")):
            ask_win()
    else:
        show()


def _ask(guess: Guess, question: str) -> None:
    label = "Your guess, in percent"
    with st.container(gap="xsmall", key="prediction"):
        st.markdown(f"**Predict first.** {question}")
        controls.typed(guess, label, lambda _: "", placeholder="0 to 100", keyboard="decimal")
        controls.button("reveal", "Show the results", partial(_need, guess.name), primary=True)


@action
def _need(name: str) -> None:
    """A press enters what was typed, so all that is left to do is to notice an empty box."""
    if current_link()[p.BY_NAME[name]] is None and not is_refused(name):
        raise InputError("Type your guess in the box first.")


def beside(link: Link, guess: Guess, exact: Fraction) -> str:
    """A sentence to follow the page's answer, if there was a guess."""
    guessed = link[guess]
    if guessed is None:
        return ""
    gap = guessed - 100 * exact
    side = "above" if gap > 0 else "below"
    verdict = f"{number(abs(gap))} percentage points {side}" if round(gap, 2) else "right on"
    return f" You guessed **{number_text(guessed)}%**, {verdict} the exact {percent(exact)}."
