"""The pieces that give every page the same shape."""

import re
from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from craps_ui.formats import Figure, plain
from craps_ui.words import LIKELY_RANGE


class Tile(NamedTuple):
    """A headline figure with a note under it."""

    label: str
    value: str
    note: str
    help: str | None = None


def measured_tile(label: str, figure: Figure, *, with_exact: bool = False) -> Tile:
    """A measured figure with its likely range."""
    exact = f"Exact: {figure.exact_text}\n" if with_exact else ""
    return Tile(label, figure.value, f"{exact}Likely range {figure.range}", LIKELY_RANGE)


def tiles(*figures: Tile) -> None:
    """Up to four figures in a row, or two by two on a phone."""
    grid = st.grid(len(figures), min_column_width=150)
    for figure in figures:
        with grid.container(gap=None):
            st.metric(figure.label, plain(figure.value), help=figure.help)
            st.caption(plain(figure.note).replace("\n", "  \n"))


def answer(sentence: str) -> None:
    """The page's answer."""
    st.container(key="answer").markdown(sentence)


def heading(text: str, anchor: str | None = None) -> None:
    """The title of a section or a chart."""
    st.header(text, anchor=anchor or False)


def to_try(sentence: str) -> None:
    """One thing to try next."""
    st.markdown(f"**Try this.** {sentence}")


def fold(label: str, content: Callable[[], object]) -> None:
    """A folded section. Its content costs nothing until it is opened."""
    key = "fold_" + re.sub(r"\W+", "_", label.lower()).strip("_")
    expander = st.expander(label, key=key, on_change="rerun")
    if expander.open:
        with expander:
            content()
