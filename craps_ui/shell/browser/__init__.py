"""The controls that run in the browser, and the components that carry them.

The scripts and styles install themselves in the page, so that after the first edit they need not
be sent again. A control then costs only its own data.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

HERE = Path(__file__).parent
# Each may import from those before it.
SCRIPTS = (
    "dom",
    "edits",
    "focus",
    "slider",
    "fields",
    "preview",
    "weights",
    "dice",
    "frame",
    "main",
)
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
_STYLE = "".join(_read(f"{name}.css") for name in STYLES)
_install = st.components.v2.component("craps_install", js=_SCRIPT, isolate_styles=False)
_mount = st.components.v2.component("craps_controls", js=_read("mount.js"), isolate_styles=False)
_group: ContextVar[list[dict[str, Any]] | None] = ContextVar("group", default=None)


def connect() -> list[Edit]:
    """Install the scripts and styles. Returns the edits that the browser is still waiting on."""
    edits = _mount(key=LOG_KEY, on_edits_change=lambda: None).get("edits") or ()
    if edits:
        st.empty()
    else:
        _install(key="install", data={"style": _STYLE})
    return [Edit(*edit) for edit in edits]


def show(kind: str, key: str, **data: Any) -> None:
    """Draw a control of one of the kinds in main.js."""
    control, group = {"kind": kind, "key": key, **data}, _group.get()
    if group is None:
        width = "content" if kind in AS_WIDE_AS_THEIR_TEXT else "stretch"
        _draw(key, [control], width)
    else:
        group.append(control)


@contextmanager
def together(key: str) -> Iterator[None]:
    """Draw the controls of this block as one element, which is far cheaper than one for each."""
    controls: list[dict[str, Any]] = []
    outer = _group.set(controls)
    try:
        yield
    finally:
        _group.reset(outer)
    _draw(key, controls)


@contextmanager
def in_a_row(width: str, *, stretch: bool = True) -> Iterator[None]:
    """Within `together`, put this block's controls side by side, as far as this CSS width lets."""
    group = _group.get()
    assert group is not None
    first = len(group)
    yield
    for control in group[first:]:
        control["flex"] = f"{int(stretch)} 1 {width}"


def _draw(key: str, controls: Sequence[dict[str, Any]], width: Any = "stretch") -> None:
    # Streamlit would test a list for being each of thirty kinds of table.
    _mount(key=key, data={"key": key, "controls": tuple(controls)}, width=width)
