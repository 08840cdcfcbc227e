"""A class's guesses beside the exact answers, which is the point of Predict first."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from statistics import median

import streamlit as st

from craps_core.classroom.pooling import Checked
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.charts import check as charts
from craps_ui.runtime import results
from craps_ui.shared.result_verdict import game_in_words
from craps_ui.shell.layout import heading
from craps_ui.text.formats import percent, plain
from craps_ui.views.check.class_table import name_of

MOST_QUESTIONS = 3

Question = tuple[Solution, int | None]  # A game, and the throws of a long one or else None.
Guesses = list[tuple[str, Fraction]]


def by_question(checked: Sequence[Checked]) -> list[tuple[Question, Guesses]]:
    """The named guesses at each question, the commonest question first."""
    found = defaultdict(list)
    for each in checked:
        for guess in each.result.guesses:
            game = results.exact(guess.dice or each.exact.dice, guess.rules or each.exact.rules)
            found[game, guess.tail].append((name_of(each.result), guess.chance))
    return sorted(found.items(), key=lambda item: -len(item[1]))


def show(questions: Sequence[tuple[Question, Guesses]]) -> None:
    """A sentence and a dot plot for each question."""
    if questions:
        heading("What the class guessed")
    for (game, tail), guesses in questions[:MOST_QUESTIONS]:
        exact = game.win if tail is None else results.long_game(game, tail)
        event = "winning" if tail is None else f"{tail:,} or more throws"
        chances = [chance for _, chance in guesses]
        above, below = sum(each > exact for each in chances), sum(each < exact for each in chances)
        st.markdown(
            f"The chance of {event} with {plain(game_in_words(game))} is **{percent(exact)}**. "
            f"The middle guess was **{percent(median(chances), 1)}**, with {above:,} too high and "
            f"{below:,} too low."
        )
        charts.guess_dots(guesses, exact)
    if others := len(questions[MOST_QUESTIONS:]):
        st.caption(f"Not shown: the guesses for {counted(others, 'other setting')}.")
