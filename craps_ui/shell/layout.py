"""The pieces that give every page the same shape."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from craps_ui.text.formats import Measurement
from craps_ui.text.words import LIKELY_RANGE


class Tile(NamedTuple):
    """A headline figure with a note under it."""

    label: str
    value: str
    note: str
    help: str | None = None


class Stage(NamedTuple):
    """Where a page's parts go. browser/stage.css places them."""

    lead: DeltaGenerator  # The question and the answer.
    picture: DeltaGenerator  # One chart. A phone keeps it in view while the controls scroll by.
    tools: DeltaGenerator  # Controls that lie under the picture.
    panel: DeltaGenerator  # Controls that lie beside it, where there is room.
    details: DeltaGenerator


def stage() -> Stage:
    """The shape of a page whose controls move a picture."""
    whole = st.container(key="stage")
    lead, bench = whole.container(key="lead", gap="xsmall"), whole.container(key="bench")
    picture, tools, panel = (bench.container(key=key) for key in ("picture", "tools", "panel"))
    return Stage(lead, picture, tools, panel, whole.container(key="details"))


def measured_tile(label: str, figure: Measurement, *, with_exact: bool = False) -> Tile:
    """A measured figure with its likely range."""
    exact = f"Exact: {figure.exact_text}\n" if with_exact else ""
    return Tile(label, figure.value, f"{exact}{figure.range_note}", LIKELY_RANGE)


def tiles(*figures: Tile) -> None:
    """A few figures in a row, or two by two on a phone."""
    # One element: the browser draws it in a fraction of the time that a dozen would take.
    st.html(f'<div class="tiles">{"".join(map(_tile, figures))}</div>')


def _tile(tile: Tile) -> str:
    label = f'<span class="label">{escape(tile.label)}</span>'
    if tile.help:
        label = f"<details><summary>{label}</summary><small>{escape(tile.help)}</small></details>"
    value = f'<b class="value">{escape(tile.value)}</b>'
    return f'<div class="tile">{label}{value}<small>{escape(tile.note)}</small></div>'


def answer(sentence: str) -> None:
    """The page's answer."""
    st.container(key="answer").markdown(sentence)


def heading(text: str, anchor: str | None = None) -> None:
    """The title of a section or a chart."""
    st.header(text, anchor=anchor or False)


def to_try(sentence: str) -> None:
    """One thing to try next."""
    st.container(key="to_try").markdown(f"**Try this.** {sentence}")


def fold(key: str, label: str, content: Callable[[], object], *, opened: bool = False) -> None:
    """A folded section. Its content costs nothing until it is opened."""
    expander = st.expander(label, opened, key=f"fold_{key}", on_change="rerun")
    if expander.open:
        with expander:
            content()
