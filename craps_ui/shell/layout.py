"""The pieces that give every page the same shape.

Their text takes three of Markdown's marks: **bold**, `code` and the backslash. Unlike Streamlit's
own text it costs no element of its own, which counts on a page that follows a drag.
"""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from craps_ui.edits.actions import action
from craps_ui.shell import browser
from craps_ui.shell.state import Field, attach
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
    markup(f'<div class="tiles">{"".join(map(_tile, figures))}</div>')


def _tile(tile: Tile) -> str:
    label = f'<span class="label">{escape(tile.label)}</span>'
    if tile.help:
        label = f"<details><summary>{label}</summary><small>{escape(tile.help)}</small></details>"
    value = f'<b class="value">{escape(tile.value)}</b>'
    return f'<div class="tile">{label}{value}<small>{escape(tile.note)}</small></div>'


def markup(html: str) -> None:
    """HTML as it stands, so the caller escapes all text in it."""
    browser.show("markup", html=html)


def words(text: str, look: str = "plain") -> None:
    """A paragraph. `look` is its class in the styles."""
    browser.show("words", text=text, look=look)


def caption(text: str) -> None:
    """A paragraph in small print."""
    words(text, "caption")


def answer(sentence: str) -> None:
    """The page's answer."""
    words(sentence, "answer")


def heading(text: str, anchor: str | None = None) -> None:
    """The title of a section or a chart."""
    browser.show("words", text=text, look="heading", anchor=anchor)


def to_try(sentence: str) -> None:
    """One thing to try next."""
    words(f"**Try this.** {sentence}", "to-try")


def fold(key: str, label: str, content: Callable[[], object], *, opened: bool = False) -> None:
    """A folded section, whose content costs nothing until it is opened. `opened` opens it once."""
    key, state = f"fold_{key}", st.session_state
    is_open = state.get(key)
    is_new = is_open is None
    if is_new or (opened and f"opened_{key}" not in state):
        state[key] = is_open = opened
        if opened:
            state[f"opened_{key}"] = True
    switch = Field(key, "1" if is_open else "0", partial(_set_fold, key), private=True)
    printed = label if is_open else None
    browser.show("fold", key, title=label, isNew=is_new, printed=printed, **attach(key, switch))
    if is_open:
        content()


@action
def _set_fold(key: str, text: str) -> None:
    st.session_state[key] = text == "1"
