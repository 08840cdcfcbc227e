"""How the money of many evenings spreads out, for betting systems and strategies alike."""

import streamlit as st

from craps_core.bets.summary import SAMPLE_PATHS, Evenings
from craps_ui.charts import bets as charts


def fan_and_finals(evenings: Evenings) -> None:
    """The money as the evenings go on, beside the money at their end."""
    left, right = st.columns(2)
    with left:
        charts.fan(evenings)
        st.caption(
            "The thick line is the middle evening. The bands hold 50% and 90% of evenings. The "
            f"thin lines are evenings 1 to {SAMPLE_PATHS}."
        )
    with right:
        charts.finals(evenings)
        st.caption("The dashed line is where every evening began.")
