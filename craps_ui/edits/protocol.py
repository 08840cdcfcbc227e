"""The server's half of the protocol, as a pure function. The browser's half is protocol.js.

Each edit is performed once and in order, however late or often its log arrives. A server that has
missed the start of a visit takes it up from the log's address and backup.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from craps_ui.edits.log import Call, Edit, Log


class Request(NamedTuple):
    """A control's wish for something that the page makes, such as a file, and the reply."""

    number: int
    control: str
    reply: object = None


@dataclass(frozen=True)
class Progress:
    """How far the server has got with one tab's edits."""

    log: Log | None = None  # The latest, less the edits that have been applied.
    # The number of the last edit applied: of all, of those that set everything, of each control.
    applied: int = 0
    afresh: int = 0
    seen: Mapping[str, int] = field(default_factory=dict)
    # The address after each edit that the browser is still waiting on.
    trail: Mapping[int, str] = field(default_factory=dict)
    request: Request | None = None
    # Of the browser's backup, with the changes to it that the browser has not acknowledged.
    revision: int = 0
    changes: Mapping[str, Call | None] = field(default_factory=dict)

    @property
    def lacks_backup(self) -> bool:
        """Whether the browser holds one that is newer. Until it is restored, the edits wait."""
        return self.log is not None and self.log.revision > self.revision

    @property
    def due(self) -> Edit:
        """The edit that is being performed, or is next."""
        assert self.log is not None
        return self.log.edits[0]


class Restored(NamedTuple):
    """The backup's calls have been performed."""


class Performed(NamedTuple):
    """The edit that was due is done, refused or failed, and has led to this address."""

    address: str


class StartedAfresh(NamedTuple):
    """The edit that is due sets every control."""


class BackedUp(NamedTuple):
    """This call now rebuilds what has this name. None says that it is gone."""

    name: str
    call: Call | None


class Open(NamedTuple):
    """Take every setting from this address."""

    address: str


class Restore(NamedTuple):
    """Perform the calls of the browser's backup."""

    backup: Mapping[str, Call]


Event = Log | Restored | Performed | StartedAfresh | Request | BackedUp
Order = Open | Restore | Edit


def step(progress: Progress, event: Event) -> tuple[Progress, list[Order]]:
    """The progress after an event, and what the server is to do next."""
    match event:
        case Log():
            return _hear(progress, event)
        case Restored():
            assert progress.log is not None
            revision = progress.log.revision + bool(progress.changes)
            return _go_on(replace(progress, revision=revision))
        case Performed(address):
            number, control, _ = progress.due
            seen, trail = {**progress.seen, control: number}, {**progress.trail, number: address}
            return _go_on(replace(progress, applied=number, seen=seen, trail=trail))
        case StartedAfresh():
            return replace(progress, afresh=progress.due.number, seen={}), []
        case Request():
            return replace(progress, request=event), []
        case BackedUp(name, call):
            revision = progress.revision + (not progress.lacks_backup)
            changes = {**progress.changes, name: call}
            return replace(progress, changes=changes, revision=revision), []


def _hear(progress: Progress, log: Log) -> tuple[Progress, list[Order]]:
    opening: list[Order] = []
    if progress.log is None or log.since > progress.applied or log.revision > progress.revision:
        if progress.log is None or log.since != progress.applied:
            opening = [Open(log.start)]
        progress = Progress(applied=log.since, afresh=log.since, changes=progress.changes)
    elif log.revision == progress.revision:
        progress = replace(progress, changes={})
    trail = {number: address for number, address in progress.trail.items() if number > log.since}
    request = progress.request if progress.request and progress.request.number > log.since else None
    progress, orders = _go_on(replace(progress, log=log, trail=trail, request=request))
    return progress, opening + orders


def _go_on(progress: Progress) -> tuple[Progress, list[Order]]:
    log = progress.log
    assert log is not None
    waiting = [edit for edit in log.edits if edit.number > progress.applied]
    progress = replace(progress, log=log._replace(edits=waiting, backup=None))
    if progress.lacks_backup:
        return progress, [] if log.backup is None else [Restore(log.backup)]
    # A request is answered from the state in which it was made. The rest is sent again.
    return progress, [] if progress.request else [*waiting[:1]]


def last_seen(progress: Progress, control: str) -> int:
    """The number of the last edit that has set this control."""
    return progress.seen.get(control, progress.afresh)


def address_after(progress: Progress, number: int, otherwise: str) -> str:
    """For Back and Forward. The browser may not know yet where an edit led."""
    return progress.trail.get(number, otherwise)


def receipt(progress: Progress, address: str) -> dict[str, Any]:
    """What confirms the edits to protocol.js."""
    return {
        "applied": progress.applied,
        "address": address,
        "trail": list(progress.trail.items()),
        "reply": progress.request and (progress.request.number, progress.request.reply),
        "revision": progress.revision,
        "changes": dict(progress.changes),
    }
