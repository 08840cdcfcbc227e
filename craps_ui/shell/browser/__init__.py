"""Controls that run in the browser, alone or together in one element."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from craps_ui.shell.browser.scripts import mount

AS_WIDE_AS_THEIR_TEXT = ("button", "download", "link")


_group: ContextVar[list[dict[str, Any]] | None] = ContextVar("group", default=None)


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
    mount(key=key, data={"key": key, "controls": tuple(controls)}, width=width)
