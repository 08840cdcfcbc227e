"""Predict first: a guess before the results, and the guess beside them."""

from fractions import Fraction

import streamlit as st

from craps_core.checks import number_text
from craps_ui import controls
from craps_ui import parameters as p
from craps_ui.formats import number, percent
from craps_ui.link import Link
from craps_ui.parameters.kinds import Parameter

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
        # A press enters what was typed, which is all there is to do.
        controls.button("reveal", "Show the results", lambda: None, primary=True)


def beside(link: Link, guess: Guess, exact: Fraction) -> str:
    """A sentence to follow the page's answer, if there was a guess."""
    guessed = link[guess]
    if guessed is None:
        return ""
    gap = guessed - 100 * exact
    side = "above" if gap > 0 else "below"
    verdict = f"{number(abs(gap))} percentage points {side}" if round(gap, 2) else "right on"
    return f" You guessed **{number_text(guessed)}%**, {verdict} the exact {percent(exact)}."
