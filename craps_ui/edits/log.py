"""What the browser sends."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Call = list[Any]  # An action's name, and its arguments.


class Edit(NamedTuple):
    """One use of a control. Later edits have higher numbers."""

    number: int
    control: str
    call: Call


class Log(NamedTuple):
    """The edits after the one numbered `since`, which left the visitor at the address `start`.

    The calls of the `backup` rebuild what no address holds. They come only when a receipt has shown
    that the server lacks this `revision` of them.
    """

    start: str
    since: int = 0
    edits: Sequence[Edit] = ()
    is_dragging: bool = False
    revision: int = 0
    backup: Mapping[str, Call] | None = None


def read_log(sent: Mapping[str, Any]) -> Log:
    """The log in a message from protocol.js."""
    return Log(
        sent["start"],
        sent["since"],
        [Edit(*edit) for edit in sent["edits"]],
        sent.get("dragging", False),
        sent.get("revision", 0),
        sent.get("backup"),
    )
