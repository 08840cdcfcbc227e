"""What the browser sends."""

from collections.abc import Sequence
from typing import Any, NamedTuple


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
