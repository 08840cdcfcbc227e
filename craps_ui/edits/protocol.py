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
class Ledger:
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


def step(ledger: Ledger, event: Event) -> tuple[Ledger, list[Order]]:
    """The ledger after an event, and what the server is to do next."""
    match event:
        case Log():
            return _hear(ledger, event)
        case Restored():
            assert ledger.log is not None
            return _go_on(replace(ledger, revision=ledger.log.revision + bool(ledger.changes)))
        case Performed(address):
            number, control, _ = ledger.due
            seen, trail = {**ledger.seen, control: number}, {**ledger.trail, number: address}
            return _go_on(replace(ledger, applied=number, seen=seen, trail=trail))
        case StartedAfresh():
            return replace(ledger, afresh=ledger.due.number, seen={}), []
        case Request():
            return replace(ledger, request=event), []
        case BackedUp(name, call):
            revision = ledger.revision + (not ledger.lacks_backup)
            return replace(ledger, changes={**ledger.changes, name: call}, revision=revision), []


def _hear(ledger: Ledger, log: Log) -> tuple[Ledger, list[Order]]:
    opening: list[Order] = []
    if ledger.log is None or log.since > ledger.applied or log.revision > ledger.revision:
        if ledger.log is None or log.since != ledger.applied:
            opening = [Open(log.start)]
        ledger = Ledger(applied=log.since, afresh=log.since, changes=ledger.changes)
    elif log.revision == ledger.revision:
        ledger = replace(ledger, changes={})
    trail = {number: address for number, address in ledger.trail.items() if number > log.since}
    request = ledger.request if ledger.request and ledger.request.number > log.since else None
    ledger, orders = _go_on(replace(ledger, log=log, trail=trail, request=request))
    return ledger, opening + orders


def _go_on(ledger: Ledger) -> tuple[Ledger, list[Order]]:
    log = ledger.log
    assert log is not None
    waiting = [edit for edit in log.edits if edit.number > ledger.applied]
    ledger = replace(ledger, log=log._replace(edits=waiting, backup=None))
    if ledger.lacks_backup:
        return ledger, [] if log.backup is None else [Restore(log.backup)]
    # A request is answered from the state in which it was made. The rest is sent again.
    return ledger, [] if ledger.request else [*waiting[:1]]


def last_seen(ledger: Ledger, control: str) -> int:
    """The number of the last edit that has set this control."""
    return ledger.seen.get(control, ledger.afresh)


def address_after(ledger: Ledger, number: int, otherwise: str) -> str:
    """For Back and Forward. The browser may not know yet where an edit led."""
    return ledger.trail.get(number, otherwise)


def receipt(ledger: Ledger, address: str) -> dict[str, Any]:
    """What confirms the edits to protocol.js."""
    return {
        "applied": ledger.applied,
        "address": address,
        "trail": list(ledger.trail.items()),
        "reply": ledger.request and (ledger.request.number, ledger.request.reply),
        "revision": ledger.revision,
        "changes": dict(ledger.changes),
    }
