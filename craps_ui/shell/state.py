"""One visitor's state, and the edits that change it.

The server holds the link. The browser sends a log of edits, each of which is applied once and in
order before a page runs. The address bar, the controls and the figures all follow from that.
"""

import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import streamlit as st

from craps_core import InputError
from craps_ui.link import Changes, Link, parse_query, read_link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.shell.browser import Edit

T = TypeVar("T")

_VISIT = "_visit"
TYPED = "_typed"
OWN_SEEDS = 10**9


class Field(NamedTuple):
    """What a control shows, and what to do with the text that it sends.

    `apply` runs after all earlier edits, so it must work from `current_link()`. It may refuse with
    an `InputError`.
    """

    name: str
    shown: str
    apply: Callable[[str], object]


@dataclass
class _Refusal:
    entered: str
    message: str
    # What the control would have shown when the refusal was first drawn.
    in_force: str | None = None


@dataclass
class Visit:
    """Everything that the server knows of one open tab."""

    link: Link = field(default_factory=Link)
    own_seed: int = field(default_factory=lambda: secrets.randbelow(OWN_SEEDS))
    # None while the address bar holds what the visitor opened, however that was spelled.
    address: dict[str, str] | None = None
    root: str = ""
    route: str = ""
    # Which of the games, dice, rules and seed this page uses, and those in words.
    uses: Sequence[str] = ()
    settings_line: str = ""
    # The number of the last edit applied: of all, of those that set everything, of each control.
    applied: int = 0
    restarted: int = 0
    seen: dict[str, int] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    refusals: dict[str, _Refusal] = field(default_factory=dict)
    # Downloads as (edit number, name, text), kept until the browser has them.
    files: list[tuple[int, str, str]] = field(default_factory=list)
    applying: int = 0

    def open(self, query: dict[str, str], kept: Changes) -> None:
        """Take every setting from an address."""
        opened = read_link(query, self.own_seed)
        self.link = Link({**opened.values, **kept}, opened.warnings)
        self.restarted = self.applying
        self.seen.clear()
        self.refusals.clear()


def visit() -> Visit:
    """This visitor's state."""
    return cast(Visit, st.session_state[_VISIT])


def current_link() -> Link:
    """The settings in force."""
    return visit().link


def catch_up(log: Sequence[Edit]) -> None:
    """Apply the edits that are new, and bring the address bar into line."""
    if _VISIT not in st.session_state:
        st.session_state[_VISIT] = _first_visit(log)
    now = visit()
    now.files = [file for file in now.files if log and file[0] >= log[0].number]
    for edit in log:
        if edit.number > now.applied:
            now.applying = edit.number
            _apply(now, edit, is_alone=len(log) == 1)
            now.applied = now.seen[edit.control] = edit.number
    if now.address is not None:
        # On every run: the browser's copy of the query may be older than a reply on its way.
        st.query_params.from_dict(now.address)


def _first_visit(log: Sequence[Edit]) -> Visit:
    # After a restart of the server, the browser's log starts in the middle.
    new = Visit(applying=log[0].number - 1 if log else 0)
    query = st.query_params.to_dict()
    new.open(query, {})
    if new.link[p.SEED] == new.own_seed:
        new.address = new.link.query
    return new


def _apply(now: Visit, edit: Edit, is_alone: bool) -> None:
    if edit.control == "root":
        now.root = edit.text
    elif edit.control == "address":  # Back or Forward.
        # Streamlit keeps its own "embed" parameters in the address, and refuses to be given them.
        query = {
            k: v for k, v in parse_query(edit.text).items() if not k.lower().startswith("embed")
        }
        now.open(query, now.link.private)
        # Writing an address adds to the history, so only one that a late reply may undo is written.
        now.address = None if is_alone else query
    elif target := now.fields.get(edit.control) or _parameter_field(edit.control):
        try:
            target.apply(edit.text)
            now.refusals.pop(edit.control, None)
        except InputError as error:
            now.refusals[edit.control] = _Refusal(edit.text, str(error))


def _parameter_field(key: str) -> Field | None:
    parameter = p.BY_NAME.get(key.removesuffix(TYPED))
    return field_of(parameter) if parameter else None


def field_of(parameter: Parameter[T], write: Callable[[T], str] | None = None) -> Field:
    """The field that shows and sets one parameter."""
    shown = (write or parameter.write)(current_link()[parameter])
    return Field(parameter.name, shown, partial(_set, parameter))


def _set(parameter: Parameter[Any], text: str) -> None:
    update({parameter: parameter.read(text)})


def attach(key: str, target: Field) -> dict[str, Any]:
    """Send a control's edits to this field. Returns what the control is to show."""
    now = visit()
    now.fields[key] = target
    data = {"value": target.shown, "seen": now.seen.get(key, now.restarted)}
    refusal = now.refusals.get(key)
    if refusal and refusal.in_force in (None, target.shown):
        refusal.in_force = target.shown
        return data | {"value": refusal.entered, "problem": refusal.message}
    now.refusals.pop(key, None)  # The setting has been changed some other way since.
    return data


def is_refused(name: str) -> bool:
    """Whether the text box of this name, already drawn, holds an entry that was refused."""
    return name + TYPED in visit().refusals


def update(changes: Changes) -> None:
    """Change settings. Call it from a control's action."""
    now = visit()
    now.link = now.link.changed(changes)
    now.address = now.link.query


def reset() -> None:
    """Return the link to its defaults. A teacher's "Predict first" and pasted text stay."""
    now = visit()
    now.open({}, {**now.link.private, p.PREDICT: now.link[p.PREDICT]})
    now.address = now.link.query


def remembered(name: str, key: Hashable, compute: Callable[[], T]) -> T:
    """The latest result of `compute`, kept for this visitor alone while `key` stays the same."""
    if name not in st.session_state or st.session_state[name][0] != key:
        st.session_state[name] = key, compute()
    return cast(T, st.session_state[name][1])
