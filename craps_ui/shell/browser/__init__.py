"""The controls that run in the browser, and the components that carry them.

The scripts and styles install themselves in the page, so that after the first edit they need not
be sent again. A control then costs only its own data.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

HERE = Path(__file__).parent
AS_WIDE_AS_THEIR_TEXT = ("button", "download", "link")
LOG_KEY = "edit_log"


class Edit(NamedTuple):
    """One use of a control: an action's name and arguments. Later edits have higher numbers."""

    number: int
    control: str
    call: list[Any]


class Log(NamedTuple):
    """The edits after the one numbered `since`, which left the visitor at the address `start`."""

    start: str
    since: int = 0
    edits: Sequence[Edit] = ()
    is_dragging: bool = False


def _read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def _bundle() -> str:
    """A component is one module, so each script becomes a function that returns its exports."""
    scripts = {path.name: _read(path.name) for path in sorted(HERE.glob("*.js"))}
    del scripts["mount.js"]
    needs = {name: re.findall(r'from "\./(.+)";', text) for name, text in scripts.items()}
    parts = []
    for name in TopologicalSorter(needs).static_order():
        exports = ", ".join(re.findall(r"(?m)^export (?:async )?\w+ (\w+)", scripts[name]))
        body = re.sub(r"(?m)^import [^;]*;|^export ", "", scripts[name])
        parts.append(f"const {{{exports}}} = (() => {{\n{body}return {{{exports}}};\n}})();\n")
    return "".join(parts) + "export default install;"


_SCRIPT = _bundle()
_STYLE = "".join(_read(path.name) for path in sorted(HERE.glob("*.css")))
_install = st.components.v2.component("craps_install", js=_SCRIPT, isolate_styles=False)
_mount = st.components.v2.component("craps_controls", js=_read("mount.js"), isolate_styles=False)
_group: ContextVar[list[dict[str, Any]] | None] = ContextVar("group", default=None)


def connect() -> Log | None:
    """Install the scripts and styles. Returns the browser's log, once it has sent one."""
    log = _mount(key=LOG_KEY, on_log_change=lambda: None).get("log")
    if not log:
        _install(key="install", data={"style": _STYLE})
        return None
    st.empty()
    edits = [Edit(*edit) for edit in log["edits"]]
    return Log(log["start"], log["since"], edits, log.get("dragging", False))


def show(kind: str, key: str, **data: Any) -> None:
    """Draw a control of one of the kinds in kinds.js."""
    control, group = {"kind": kind, "key": key, **data}, _group.get()
    if group is None:
        width = "content" if kind in AS_WIDE_AS_THEIR_TEXT else "stretch"
        _draw(key, [control], width)
    else:
        group.append(control)


@contextmanager
def together(key: str) -> Iterator[None]:
    """Draw the controls of this block as one element. Each element costs about 1 ms a move."""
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
    with _marked(flex=f"{int(stretch)} 1 {width}"):
        yield


@contextmanager
def inside(key: str) -> Iterator[None]:
    """Within `together`, put this block's controls into the earlier control that has this key."""
    with _marked(inside=key):
        yield


@contextmanager
def _marked(**marks: str) -> Iterator[None]:
    group = _group.get()
    assert group is not None
    first = len(group)
    yield
    for control in group[first:]:
        control.update(marks | control)  # An inner block's marks stand.


def _draw(key: str, controls: Sequence[dict[str, Any]], width: Any = "stretch") -> None:
    # Streamlit would test a list for being each of thirty kinds of table.
    _mount(key=key, data={"key": key, "controls": tuple(controls)}, width=width)
