"""Controls and text that the browser's scripts draw. Neighbours travel as one element."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from craps_ui.runtime import hooks
from craps_ui.runtime.neighbours import gathered

_MOUNT = (Path(__file__).parent / "mount.js").read_text(encoding="utf-8")
_row: ContextVar[list[dict[str, Any]] | None] = ContextVar("row", default=None)


def show(kind: str, key: str = "", **data: Any) -> None:
    """Draw a control of one of the kinds in kinds.js. Without a key, its place names it."""
    _neighbours().append({"kind": kind, "key": key, **data})


def _neighbours() -> list[dict[str, Any]]:
    row = _row.get()
    return gathered(_draw) if row is None else row


@contextmanager
def together(key: str) -> Iterator[None]:
    """Lay this block's controls out in wrapping rows. The styles know it as `.st-key-KEY`."""
    controls: list[dict[str, Any]] = []
    outer = _row.set(controls)
    try:
        with inside(f"{key}_row"):
            yield
    finally:
        _row.reset(outer)
    gathered(_draw).extend([{"kind": "row", "key": f"{key}_row", "name": key}, *controls])


@contextmanager
def in_a_row(width: str, *, stretch: bool = True) -> Iterator[None]:
    """Within `together`, put this block's controls side by side, as far as this CSS width lets."""
    with _marked(flex=f"{int(stretch)} 1 {width}"):
        yield


@contextmanager
def inside(key: str) -> Iterator[None]:
    """Put this block's controls into the earlier control that has this key."""
    with _marked(inside=key):
        yield


@contextmanager
def _marked(**marks: str) -> Iterator[None]:
    row = _neighbours()
    first = len(row)
    yield
    for control in row[first:]:
        control.update(marks | control)  # An inner block's marks stand.


def _draw(place: str, controls: list[dict[str, Any]]) -> None:
    key = f"flow_{place}"
    for number, control in enumerate(controls):
        control["key"] = control["key"] or f"text_{place}_{number}"
    data = json.dumps({"key": key, "controls": controls})
    hooks.draw_component("craps_controls", _MOUNT, key, data)
