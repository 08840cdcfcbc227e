"""Predict first: a guess before the results, and the guess beside them."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.checks import number_text
from craps_core.wording import rounded
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.link.tasks import guessed_about
from craps_ui.link.tasks import hides_win as hides_win
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.layout import words
from craps_ui.shell.navigation import enter_through_app, page
from craps_ui.shell.state import current_link, is_refused
from craps_ui.text.formats import number, percent
from craps_ui.text.words import dice_in_words, settings_in_words

Guess = Parameter[Fraction | None]


def hides_loaded(link: Link) -> bool:
    """Whether the loaded pair's win chance waits for a guess. The first page may have asked it."""
    if link[p.PREDICT] and link[p.GUESS_LOADED] is None:
        return link[p.GUESS_WIN] is None or guessed_about(link, p.GUESS_WIN).settings.dice.is_fair
    return False


def hides_tail(link: Link) -> bool:
    """The same for the chance of a long game."""
    return link[p.PREDICT] and link[p.GUESS_LONG] is None


def ask_win() -> None:
    """The first page's question."""
    _ask(p.GUESS_WIN, "does the player win")


def ask_loaded() -> None:
    """The question of Fair vs loaded."""
    _ask(p.GUESS_LOADED, "does the player win")


def ask_tail() -> None:
    """The question of Game lengths."""
    _ask(
        p.GUESS_LONG, f"take {guessed_about(current_link(), p.GUESS_LONG)[p.TAIL]:,} or more throws"
    )


def after_the_guess(route: str, show: Callable[[], None]) -> None:
    """Show a page that would give the win chance away, or until the guess the question."""
    enter_through_app()
    if hides_win(current_link()):
        with page(route, "First, a guess", ("dice", "rules")):
            ask_win()
    else:
        show()


def _ask(guess: Guess, question: str) -> None:
    label, dice = "Your guess, in percent", guessed_about(current_link(), guess).settings.dice
    question = f"With {dice_in_words(dice)}, what share of games {question}?"
    with st.container(gap="xsmall", key="prediction"):
        words(f"**Predict first.** {question}")
        controls.typed(guess, label, lambda _: "", placeholder="0 to 100", keyboard="decimal")
        controls.button("reveal", "Show the results", partial(_need, guess.name), primary=True)


@action
def _need(name: str) -> None:
    """A press enters what was typed, so all that is left to do is to notice an empty box."""
    if current_link()[p.BY_NAME[name]] is None and not is_refused(name):
        raise InputError("Type your guess in the box first.")


def beside(link: Link, guess: Guess, _: object = None) -> str:
    """A sentence to follow the page's answer, if there was a guess."""
    guessed = link[guess]
    if guessed is None:
        return ""
    task = guessed_about(link, guess)
    dice, rules = task.settings.dice, task.settings.rules
    solution, is_tail = results.exact(dice, rules), guess is p.GUESS_LONG
    exact = results.long_game(solution, task[p.TAIL]) if is_tail else solution.win
    changed = (
        f" for {task[p.TAIL]:,} or more throws" * (is_tail and task[p.TAIL] != link[p.TAIL]),
        f" with {dice_in_words(dice)}" * (dice != link.settings.dice),
        f" under {settings_in_words(task.settings, ['rules'])}" * (rules != link.settings.rules),
    )
    about = "".join(changed)
    gap = guessed - 100 * exact
    side = "above" if gap > 0 else "below"
    verdict = f"{number(abs(gap))} percentage points {side}" if rounded(gap, 2) else "right on"
    return f" You guessed **{number_text(guessed)}%**{about}, {verdict} the exact {percent(exact)}."
