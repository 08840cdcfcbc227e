"""Predict first: a guess before the results, and the guess beside them."""

from fractions import Fraction
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.checks import number_text
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.shell import controls
from craps_ui.shell.actions import action
from craps_ui.shell.state import current_link, is_refused
from craps_ui.text.formats import number, percent

Guess = Parameter[Fraction | None]


def waits_for(link: Link, guess: Guess) -> bool:
    """Whether the page must keep its results back."""
    return link[p.PREDICT] and link[guess] is None


def ask(guess: Guess, question: str) -> None:
    """The question, in place of the page's answer."""
    label = "Your guess, in percent"
    with st.container(gap="xsmall"):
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
