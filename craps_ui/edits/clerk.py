"""Carries out the protocol's orders for one tab, and keeps what its controls were refused."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from craps_ui.edits import protocol
from craps_ui.edits.actions import Action, UnknownAction, call_of, perform
from craps_ui.edits.log import Call, Edit, Log
from craps_ui.edits.protocol import Progress


class Addressed(Protocol):
    """What the edits change."""

    @property
    def address(self) -> str:
        """Where it is now."""

    def open(self, address: str) -> None:
        """Go to an address."""


class RefusedEntry(NamedTuple):
    """What was entered into a control, and why it was not used."""

    entered: str
    message: str
    # What the control would have shown when the refusal was first drawn.
    in_force: str | None = None


@dataclass
class Clerk:
    """An action refuses by raising a `refusal`. Any other exception is a fault."""

    subject: Addressed
    refusal: type[Exception]
    progress: Progress = field(default_factory=Progress)
    refusals: dict[str, RefusedEntry] = field(default_factory=dict)
    fault: Exception | None = None

    def _note(self, event: protocol.Event) -> list[protocol.Order]:
        self.progress, orders = protocol.step(self.progress, event)
        return orders

    def catch_up(self, log: Log) -> None:
        """Perform the edits that are new."""
        orders = self._note(log)
        while orders:
            match orders.pop(0):
                case protocol.Open(address):
                    self.refusals.clear()
                    self.subject.open(address)
                case protocol.Restore(backup):
                    for name, call in backup.items():
                        self._restore(name, call)
                    orders += self._note(protocol.Restored())
                case Edit() as edit:
                    self._perform(edit)
                    orders += self._note(protocol.Performed(self.subject.address))

    def _restore(self, name: str, call: Call) -> None:
        try:
            perform(call)
        except Exception as error:
            self.back_up(name, None)
            if not isinstance(error, self.refusal | UnknownAction):  # As from another release.
                self.fault = error

    def _perform(self, edit: Edit) -> None:
        try:
            perform(edit.call)
            self.refusals.pop(edit.control, None)
        except self.refusal as error:
            self.refusals[edit.control] = RefusedEntry(str(edit.call[-1]), str(error))
        except Exception as fault:
            self.fault = fault

    def raise_fault(self) -> None:
        """Show a fault once. It has blocked neither the later edits nor the page."""
        fault, self.fault = self.fault, None
        if fault:
            raise fault

    def start_afresh(self) -> None:
        """From an action: forget what was refused, and let every control show its setting."""
        self._note(protocol.StartedAfresh())
        self.refusals.clear()

    def return_to(self, address: str, after: int) -> None:
        """From an action: go to where the edit numbered `after` led, or else to the address."""
        self.subject.open(protocol.address_after(self.progress, after, address))
        self.start_afresh()

    def ask(self) -> None:
        """From an action: hold later edits back until the page has answered."""
        self._note(protocol.Request(self.progress.due.number, self.progress.due.control))

    def answer(self, control: str, make: Callable[[], object]) -> None:
        """Send what `make` gives to this control, if it has asked."""
        request = self.progress.request
        if request and request.control == control and request.reply is None:
            self._note(request._replace(reply=make()))

    def back_up(self, name: str, rebuild: Action | None) -> None:
        """Have the tab keep this action, for any new session to perform. None forgets it."""
        self._note(protocol.BackedUp(name, call_of(rebuild) if rebuild else None))

    def standing(self, control: str, shown: str) -> dict[str, Any]:
        """For a control that is to show this value: how current that is, and any refusal."""
        data = {"seen": protocol.last_seen(self.progress, control)}
        refused = self.refusals.pop(control, None)
        if not refused or refused.in_force not in (None, shown):
            return data  # A refusal ends when the setting is changed some other way.
        self.refusals[control] = refused._replace(in_force=shown)
        return {**data, "entered": refused.entered, "problem": refused.message}
