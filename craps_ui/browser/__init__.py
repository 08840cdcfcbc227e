"""The controls that run in the browser, and the two components that carry them.

The scripts and styles travel in messages that never change, which the browser caches. So each
control on a page costs only its own data.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

HERE = Path(__file__).parent
# Each may import from those before it.
SCRIPTS = ("dom", "edits", "slider", "fields", "preview", "weights", "dice", "frame", "main")
STYLES = ("page", "controls", "print")
AS_WIDE_AS_THEIR_TEXT = ("button", "link", "print")
LOG_KEY = "edit_log"


class Edit(NamedTuple):
    """One use of a control. Later edits have higher numbers."""

    number: int
    control: str
    text: str


def _read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


# A component is one module, so the files are joined and their imports of each other dropped.
_SCRIPT = re.sub(r"(?m)^import [^;]*;", "", "".join(_read(f"{name}.js") for name in SCRIPTS))
_STYLE = f"<style>{''.join(_read(f'{name}.css') for name in STYLES)}</style>"
_log = st.components.v2.component("craps_log", js=_SCRIPT, isolate_styles=False)
_control = st.components.v2.component("craps_control", js=_read("mount.js"), isolate_styles=False)


def connect() -> list[Edit]:
    """Load the scripts and styles. Returns the edits that the browser is still waiting on."""
    st.html(_STYLE)
    log = _log(key=LOG_KEY, on_edits_change=lambda: None)
    return [Edit(*edit) for edit in log.get("edits") or ()]


def show(kind: str, key: str, **data: Any) -> None:
    """Draw a control of one of the kinds in main.js."""
    width: Any = "content" if kind in AS_WIDE_AS_THEIR_TEXT else "stretch"
    _control(key=key, data={"kind": kind, "key": key, **data}, width=width)
