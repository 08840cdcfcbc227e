"""What the pages say and show of many evenings, for betting systems and strategies alike."""

import streamlit as st

from craps_core.betting.luck import rests_on_rare_evenings
from craps_core.betting.summary import SAMPLE_PATHS, Evenings
from craps_core.wording import counted
from craps_ui.charts import bets as charts
from craps_ui.text.formats import money

EVENING_STOPS = [100, 200, 500, 1_000, 2_000, 5_000, 10_000]


def fan(evenings: Evenings) -> None:
    """The money as the evenings go on."""
    charts.fan(evenings)
    st.caption(
        "The thick line is the middle evening. The bands hold 50% and 90% of evenings. The thin "
        f"lines are evenings 1 to {SAMPLE_PATHS}."
    )


def luck_in_words(title: str, evenings: Evenings, other_cause: str = "") -> str:
    """Why a mean has the opposite sign to the exact one.

    An `other_cause` is something that the exact value leaves out, and that could turn its sign.
    """
    gained, count = evenings.net.mean() > 0, counted(evenings.net.size, "evening")
    seen, expected = ("gain", "loss") if gained else ("loss", "gain")
    if rests_on_rare_evenings(evenings):
        fewer, more = ("losses", "wins") if gained else ("wins", "losses")
        why = (
            f"its mean hangs on rare, very large results, and these {count} met fewer such "
            f"{fewer}, or more such {more}, than usual"
        )
    else:
        why = (
            f"one evening typically ends {money(evenings.deviation)} from the mean, and {count} "
            "are too few to even that out"
        )
    said = f"{title} shows a mean {seen} here, where the exact expectation is a {expected}."
    if other_cause:
        return f"{said} That can be luck: {why}. It can also come from {other_cause}."
    return f"{said} That is luck: {why}."
